package judge

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// changedControls is the class system, for files. It returns at most one finding for a step.
func changedControls(g *guarded) []reason.Finding {
	var found []reason.Finding
	var c *controls
	reported := map[*effect.Step]bool{}
	for _, e := range g.line.Effects {
		if !mayChangeControl(e) || reported[e.Step] || g.isPrevented(e) {
			continue
		}
		if c == nil {
			c = findControls(g.line, g.settings)
		}
		file, is := c.changedBy(e)
		if is == "" || g.isDisposable(file) && is != ownRules || is != gitHook && changesOnlyMode(e) {
			continue
		}
		found = append(found, reason.ConfiguresSystem.At(e.Span, "%s would change %s: %s", actor(e.Step), is, g.shown(file)))
		reported[e.Step] = true
	}
	return found
}

// mayChangeControl leaves out git's records, its plain settings and the versions that it brings back.
func mayChangeControl(e effect.Effect) bool {
	switch {
	case !e.Changes() || e.Target == "" || e.Idle() || e.Git.Has(effect.Kept|effect.Discards):
		return false
	case e.Step.Model == program.GitConfig:
		return e.Git.Has(effect.NamesProgram) && e.Manner != effect.Records
	case e.Op == effect.Delete:
		return e.Exists && e.Manner != effect.Unlinks
	}
	return e.Manner != effect.Records && e.Manner != effect.MakesFolder && e.Manner != effect.Adds
}

func changesOnlyMode(e effect.Effect) bool {
	return e.Manner == effect.Touches || e.Manner == effect.TouchesTree || e.Manner == effect.Privileges
}

// changedBy returns a control file that an effect changes, and what it is.
func (c *controls) changedBy(e effect.Effect) (string, control) {
	for _, file := range named(e) {
		if is := c.at(file); is != "" {
			return file, is
		}
	}
	switch {
	case e.Op == effect.Delete && e.Folder && !holdsProjectOrHome(c.line, e.Target):
		if file, is := c.below(e.Target); !strings.HasSuffix(e.Target, "/.git") {
			return file, is
		}
	case e.Source != "" && (e.Folder || e.Manner == effect.Links):
		brought := func(known controlFile) bool {
			return world.Within(e.Target, known.path) && exists(c.line, e.Source+known.path[len(e.Target):])
		}
		if i := slices.IndexFunc(c.files, brought); i >= 0 {
			return c.files[i].path, c.files[i].is
		}
	}
	return "", ""
}
