package launch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// actOnFound judges what find's -exec and -delete do with the files that it finds.
func (w *Walk) actOnFound(call *allowlist.Call, executable string, l Launch) {
	for i, use := range call.Flags {
		if use.Argv == nil && use.Role != program.DeletesFound {
			continue
		}
		site := w.site(executable, l)
		names, findings := reach.Passed(w.Ctx, site, call, i)
		w.InAnyOrder(func() {
			w.relyOnNames(site, call)
			if w.Refuse(findings...) || !w.hidden {
				w.actOn(stream.LooseArgs(names, allowlist.Arg{Span: foundSpan(use)}), use, l)
			}
			if findings != nil {
				w.Hide(func() { w.actOn(w.foundOutside(site, call, i), use, l.hidden()) })
			}
		})
	}
}

// foundSpan is where the names that an action gets would stand.
func foundSpan(action allowlist.Use) reason.Span {
	if action.Argv == nil {
		return action.Span
	}
	return action.Argv[len(action.Argv)-2].Span
}

// foundOutside returns the names that an action gets if find searches where an allowed command may
// not, such as outside the project.
func (w *Walk) foundOutside(site reach.Site, call *allowlist.Call, index int) []allowlist.Arg {
	like := allowlist.Arg{Span: foundSpan(call.Flags[index])}
	site.Project = w.viewFor(site, call)
	names, findings := reach.Passed(w.Ctx, site, call, index)
	if w.Report(findings...) {
		return stream.LooseArgs(names, like)
	}
	// Any file below the folders may be among them.
	roots := reach.Extent(site, call).Roots
	w.step.Doubt(like.Span, "rocheck cannot tell which files %s would find", call.Name)
	for i := range roots {
		roots[i].Text, roots[i].Loose = cmp.Or(roots[i].Text, "."), true
	}
	return roots
}

func (w *Walk) actOn(items []allowlist.Arg, action allowlist.Use, l Launch) {
	for _, item := range items {
		w.noteListed([]string{item.Text})
	}
	if action.Argv != nil {
		l.In = l.In.Shared()
		w.findExec(action.Argv, items, l.inner(nil))
		return
	}
	if len(items) == 0 {
		defer w.Idle()()
		placeholder := allowlist.Arg{Text: stream.Placeholder, Span: action.Span}
		w.InStep(effect.Shell, placeholder, l.Dir, func() { w.step.Delete(w.step.Entry(placeholder)) })
	}
	found := make(map[string]bool, len(items))
	for _, item := range items {
		found[item.Text] = true
	}
	for _, item := range items {
		if place := w.step.Entry(item); place.IsFolder() != world.Yes || w.mayBeEmptied(place, found) {
			w.step.Unlink(place)
		}
	}
}

// mayBeEmptied reports whether a folder may be empty once the found names are deleted.
func (w *Walk) mayBeEmptied(folder effect.Place, found map[string]bool) bool {
	entries, err := w.Project.List(folder.Path)
	if err != nil {
		return true
	}
	for _, entry := range entries {
		if inside := effect.Within(folder.Word, entry.Name); !found[inside.Text] && !w.step.Entry(inside).Changed {
			w.step.Rely(inside)
			return false
		}
	}
	return true
}

// findExec judges the command of a find -exec, which ends in ";" or "{} +".
func (w *Walk) findExec(argv, items []allowlist.Arg, l Launch) {
	last := len(argv) - 1
	if l.Argv = argv[:last]; argv[last].Text == ";" {
		w.launchEach(items, "{}", l)
		return
	}
	l.Argv = argv[:last-1]
	if i := slices.IndexFunc(l.Argv, func(arg allowlist.Arg) bool { return strings.Contains(arg.Text, "{}") }); i >= 0 || last == 1 {
		w.Report(reason.BadArgument.At(argv[max(i, 0)].Span, "with +, {} may only be the last argument of a command"))
	}
	if len(items) == 0 {
		defer w.Idle()()
		items = stream.LooseArgs([]string{stream.Placeholder}, argv[last-1])
	}
	l.Argv = slices.Concat(l.Argv, items)
	w.Launch(l)
}

// foundEnding returns the extension, in lower case, that every file on which find acts must have, as with -name '*.go'.
// It is empty if the call has no such test.
func foundEnding(call *allowlist.Call) string {
	isChoice := func(use allowlist.Use) bool { return slices.Contains([]string{"-o", "-or", ",", "("}, use.Name) }
	if call.Behavior.Model != program.Find || slices.ContainsFunc(call.Flags, isChoice) {
		return ""
	}
	for _, use := range call.Flags {
		switch use.Name {
		case "-type", "-maxdepth", "-mindepth":
			continue
		case "-name", "-iname":
			extension, found := strings.CutPrefix(strings.ToLower(use.Value.Text), "*.")
			if found && !use.Value.Unknown && text.ConsistsOf(extension, text.Lowercase+text.Digits) {
				return "." + extension
			}
		}
		break
	}
	return ""
}
