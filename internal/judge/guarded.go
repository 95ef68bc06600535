package judge

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// A guarded line has what the classes share while they look at it.
type guarded struct {
	line     *effect.Line
	settings Settings

	home               string   // real
	temporary, scratch []string // real

	byStep   map[*effect.Step][]effect.Effect
	byRead   map[*effect.Step][]effect.Effect
	copyings []copying // nil until they are needed
	movings  []int     // likewise

	findTests map[*effect.Step][]effect.Flag
}

func newGuarded(line *effect.Line, settings Settings) *guarded {
	g := &guarded{
		line: line, settings: settings, home: realPath(line, line.Env.Home()), temporary: temporaryFolders(line),
		byStep: map[*effect.Step][]effect.Effect{}, byRead: map[*effect.Step][]effect.Effect{}, findTests: map[*effect.Step][]effect.Flag{},
	}
	for _, folder := range settings.Scratch {
		if folder = realPath(line, folder); folder != "" {
			g.scratch = append(g.scratch, folder)
		}
	}
	for _, e := range line.Effects {
		if g.byStep[e.Step] = append(g.byStep[e.Step], e); e.Op == effect.Read && e.Target != "" {
			g.byRead[e.Step] = append(g.byRead[e.Step], e)
		}
	}
	return g
}

// reads returns a step's reads of known files.
func (g *guarded) reads(step *effect.Step) []effect.Effect {
	return g.byRead[step]
}

// isDisposable reports whether a real path lies in a temporary or a scratch folder.
func (g *guarded) isDisposable(file string) bool {
	return isTemporary(g.line, g.temporary, file) ||
		!holdsProjectOrHome(g.line, file) && slices.ContainsFunc(g.scratch, func(folder string) bool { return world.Within(folder, file) })
}

// isGitWrite reports whether a step is one of git's subcommands that do more than read.
func isGitWrite(step *effect.Step) bool {
	return strings.HasPrefix(string(step.Model), "git-")
}
