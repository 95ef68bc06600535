package launch

import (
	"cmp"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/world"
)

// recordReads records the effects of a call of one of the table's programs.
func (w *Walk) recordReads(call *allowlist.Call, executable string, l Launch) {
	step := w.step
	if call.Behavior.Model == program.Git {
		w.recordGitReads(call, l.Dir)
		return
	}
	if call.Behavior.Does.Has(program.ReadsSettings) {
		step.RelyOnSettings()
	}
	if call.Behavior.Model == program.UsesGit && !call.Behavior.Does.Has(program.Reveals) {
		w.recordGitReads(call, l.Dir)
	}
	if step.Matched && call.Behavior.Does.Has(program.Connects) {
		nettools.Contact(step, call)
	}
	for _, word := range step.Argv {
		// A program that is given /dev/stdout opens the file behind it again. That empties a file
		// to which the redirection would only have appended.
		if step.Appending && call.Behavior.Does.Has(program.SomeForms) && (word.Text == "/dev/stdout" || word.Text == "/dev/stderr") {
			step.Write(step.Follow(word), effect.Replaces)
		}
	}
	for _, value := range call.Values() {
		if w.looksAtLink(call, value, l.Dir) {
			step.Read(step.Entry(value.Arg), effect.Lists)
		} else {
			step.Value(call, value)
		}
	}
	scope, manner := reach.Extent(w.site(executable, l), call), effect.Lists
	if scope.Opens {
		manner = effect.Searches
	}
	for _, root := range scope.Roots {
		place := step.Follow(allowlist.Arg{Text: cmp.Or(root.Text, "."), Span: root.Span, Unknown: root.Unknown})
		if root.Text == "" || root.Span == call.Span {
			step.Read(place, manner)
		}
		if scope.FollowsLinks && place.IsFolder() != world.No {
			w.recordLinked(place)
		}
	}
}

// recordLinked records that the links below a folder may lead anywhere that can be read.
func (w *Walk) recordLinked(folder effect.Place) {
	if contents := w.line.Contents(folder.Path); !contents.Special && !contents.Partial && !folder.Changed {
		w.step.Read(folder, effect.Searches)
		return
	}
	for _, dir := range w.Project.Readable() {
		w.step.Read(w.step.Follow(allowlist.Arg{Text: dir, Span: folder.Word.Span}), effect.Searches)
	}
}

// relyOnNames says that the line relies on a search finding only the names that it finds now.
func (w *Walk) relyOnNames(site reach.Site, call *allowlist.Call) {
	if w.step == nil {
		return
	}
	scope := reach.Extent(site, call)
	if scope.FollowsLinks {
		w.step.RelyOnNames("/", "")
	}
	for _, root := range scope.Roots {
		if target, err := w.Project.Resolve(site.Dir, root.Text); err == nil {
			w.step.RelyOnEnding(target.Path, foundEnding(call))
		}
	}
}
