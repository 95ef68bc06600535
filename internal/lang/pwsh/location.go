package pwsh

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// enter returns the folders that Set-Location may leave the shell in. If the folder is missing, both success and
// failure are judged, so that the verdict does not depend on whether the folder has been created yet.
func (s site) enter() []launch.Start {
	stay := []launch.Start{s.Start}
	to, literal, given := s.pathBinding()
	target := s.asText(to.value)
	if !given || s.in.piped || !target.isOne() || slices.ContainsFunc(target.texts, func(name string) bool {
		return name == "" || name == "-" || name == "+" || !literal && hasWildcard(name)
	}) {
		s.Report(reason.UnknownValue.At(s.span, "rocheck cannot tell where this %s leads", s.name).WithHint("name the folder"))
		return stay
	}
	if isOneOfAnyCase("-LP", strings.ReplaceAll(s.typed(s.span), ":", " ")) {
		s.Report(reason.UnknownFlag.At(s.span, "PowerShell 5.1 has no -LP, and would stay where it is").WithHint("write -LiteralPath"))
	}
	var arrivals []launch.Start
	for _, name := range target.texts {
		word, ok := s.spell(name, to.at)
		if !ok {
			return stay
		}
		s.CheckPath(word, s.Dir, effect.Lists)
		folder, err := s.Project.Resolve(s.Dir, word.Text)
		if err != nil {
			return stay
		}
		arrivals = union(arrivals, []launch.Start{{Dir: folder.Path, PWD: path.Clean(world.Locate(s.PWD, word.Text))}})
		if s.Project.System().CanEnter(folder.Path) {
			s.Rely(word)
		} else {
			arrivals = union(arrivals, stay)
		}
	}
	if arrivals == nil {
		return stay
	}
	return arrivals
}

// changeFolder applies Set-Location, Push-Location or Pop-Location.
func (r *runner) changeFolder(c *call, arrivals []launch.Start) {
	next, top := r.state, len(r.pushed)-1
	switch {
	case len(r.pipelines) > 0:
		r.Report(reason.UnsupportedSyntax.At(c.span, "in a pipeline, %s moves the other stages too", c.name))
		return
	case c.job == pops && top < 0:
		r.Report(reason.UnknownValue.At(c.span, "where this Pop-Location leads depends on the shell's history"))
	case c.job == pops:
		arrivals, next.pushed = r.pushed[top], r.pushed[:top]
	case c.job == pushes && slices.ContainsFunc(arrivals, func(folder launch.Start) bool { return !r.Project.System().CanEnter(folder.Dir) }):
		next.pushed = nil // it may fail
	case c.job == pushes:
		next.pushed = append(slices.Clip(r.pushed), r.folders)
	}
	if len(arrivals) > maxFolders {
		r.GiveUp(reason.TooComplex.At(c.span, "the shell could be in more than %d folders here", maxFolders))
	} else if arrivals != nil {
		next.folders = arrivals
		r.moveTo(next)
	}
}
