package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
)

// Glob returns the arguments that a pattern becomes. With no match that is the literal word, as in bash.
func (w *Walk) Glob(literal allowlist.Arg, pattern, dir string) []allowlist.Arg {
	matches, findings := w.Project.Glob(w.Ctx, dir, pattern, literal.Span)
	w.Refuse(findings...)
	if w.line != nil {
		w.InStep(effect.Listing, literal, dir, func() { w.recordGlob(literal, pattern, matches, findings != nil) })
	}
	return globArguments(literal, matches)
}

func globArguments(literal allowlist.Arg, matches world.Matches) []allowlist.Arg {
	switch names := matches.Names; {
	case len(names) == 0:
		return []allowlist.Arg{literal}
	case !matches.Exact:
		return stream.LooseArgs(append(names, literal.Text), literal)
	case len(names) == 1:
		return []allowlist.Arg{{Text: names[0], Span: literal.Span}}
	default:
		return stream.LooseArgs(names, literal)
	}
}

// recordGlob records the listing of the folder in which a glob starts. Where the
// verdict refused to expand it, the matches are found all the same.
func (w *Walk) recordGlob(literal allowlist.Arg, pattern string, matches world.Matches, refused bool) {
	start, _ := path.Split(literal.Text[:strings.IndexAny(literal.Text, "*?[")])
	folder := w.step.Follow(allowlist.Arg{Text: start + ".", Span: literal.Span})
	w.step.Read(folder, effect.Lists)
	name := path.Base(pattern)
	if strings.Contains(literal.Text[len(start):], "/") || strings.Contains(name, "**") {
		name = ""
	}
	w.step.RelyOnNames(folder.Path, name)
	view := w.Project
	if refused {
		if view, matches = w.globOutside(literal, pattern, folder.Path, name == ""); view == nil {
			return
		}
		w.unlisted[literal] = globArguments(literal, matches)
	}
	if w.noteListed(matches.Names); name == "" {
		w.recordFurtherFolders(view, literal, pattern, folder.Path, refused)
	}
	// Check this only on the first visit. On a later one, the changes would include those of the command that gets the glob.
	if !w.step.Described {
		w.step.Described = true
		w.step.RelyOnAny(literal, matches.Names)
	}
}

// globOutside expands a glob that reaches where an allowed command may not. It returns the widened view of the project
// that it used, or nil if the glob cannot be expanded.
func (w *Walk) globOutside(literal allowlist.Arg, pattern, start string, deep bool) (*world.Project, world.Matches) {
	view := w.Project.Widened(start)
	matches, findings := view.Glob(w.Ctx, w.step.Dir, pattern, literal.Span)
	if findings != nil {
		if !w.Project.HoldsHome(start) || deep {
			w.step.Object(findings...)
		}
		view = w.Project.Widened("/")
		matches, findings = view.Glob(w.Ctx, w.step.Dir, pattern, literal.Span)
	}
	if findings != nil {
		w.step.Object(findings...)
		return nil, matches
	}
	return view, matches
}

// recordFurtherFolders records the folders outside start to which a link or a .. leads a glob.
func (w *Walk) recordFurtherFolders(view *world.Project, literal allowlist.Arg, pattern, start string, refused bool) {
	for end := strings.IndexAny(pattern, "*?["); end < len(pattern); end++ {
		if pattern[end] != '/' {
			continue
		}
		folders, _ := view.Glob(w.Ctx, w.step.Dir, pattern[:end], literal.Span) // any fault has been reported for the whole pattern
		for _, name := range folders.Names {
			folder := w.step.Follow(allowlist.Arg{Text: name, Span: literal.Span})
			if folder.IsFolder() == world.No || world.Within(start, folder.Path) {
				continue
			}
			// Unless it was refused, the glob lists no folder outside the project and finds no name there, as with */.
			if refused || w.Project.CheckInside(w.step.Dir, name, literal.Span) == nil {
				w.step.Read(folder, effect.Lists)
			}
			w.step.RelyOnNames(folder.Path, "")
		}
	}
}

// DoubtUnlisted records a doubt for each of the words that is a glob which was not expanded for the verdict. Its text
// is not the name that it really stands for. Call it for words that the shell uses itself.
func (w *Walk) DoubtUnlisted(words []allowlist.Arg) {
	for _, word := range words {
		if _, isGlob := w.unlisted[word]; isGlob {
			w.step.Doubt(word.Span, "rocheck does not follow the matches of %s, which lie outside the project", word.Text)
		}
	}
}

// Listed returns argv with each such unexpanded glob replaced by its matches.
func (w *Walk) Listed(argv []allowlist.Arg) []allowlist.Arg {
	if !slices.ContainsFunc(argv, func(arg allowlist.Arg) bool { return w.unlisted[arg] != nil }) {
		return argv
	}
	var all []allowlist.Arg
	for _, arg := range argv {
		if matches := w.unlisted[arg]; matches != nil {
			all = append(all, matches...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}
