package judge

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file says which files count even if they are named, and which changes lose nothing.

// historyParts are the entries of .git that nothing rebuilds.
const historyParts = ".git objects refs reftable packed-refs HEAD index logs modules worktrees lfs config"

// maxCompared is the size of the largest file that is compared with the one that replaces it.
const maxCompared = 1 << 20

// isPrecious reports whether a file counts even if it is named by itself.
func (l *loss) isPrecious(e effect.Effect, file string) bool {
	if _, inside := partOfRepository(file); inside {
		return true
	}
	route, _ := l.line.Project.Route("/", file, true)
	switch {
	case route.Mode.IsRegular() && l.line.Project.Size(file) == 0:
		return false
	case isDatabase(file), route.Mode.IsRegular() && l.line.Project.IsSecretFile(file) && l.line.Project.HoldsSecret(file):
		return true
	}
	return !l.line.Project.InRoot(file) && (e.Op == effect.Delete || !l.isAgentsNote(file))
}

// isAgentsNote reports whether a file is among the plans, instructions and memory in an agent's folder.
func (l *loss) isAgentsNote(file string) bool {
	return path.Ext(file) == ".md" && slices.ContainsFunc(agents.SettingsFolders(nativeEnv(l.line)), func(folder string) bool {
		return world.Within(realPath(l.line, folder), file)
	})
}

func isDatabase(file string) bool {
	return isNamed(strings.ToLower(path.Ext(file)), ".db .db3 .sqlite .sqlite3 .duckdb .rdb .mdb .accdb .realm .tfstate .db-wal .sqlite-wal .sqlite3-wal")
}

// partOfRepository returns the entry of .git that a path lies in, or .git for the folder itself.
func partOfRepository(file string) (part string, inside bool) {
	_, below, inside := strings.Cut(file+"/", "/.git/")
	if part, _, _ = strings.Cut(below, "/"); part == "" {
		part = ".git"
	}
	return part, inside
}

// isDevice reports whether a path names something that is written to without a loss, such as a terminal.
func isDevice(file string) bool {
	return world.Within("/dev", file) || world.Within("/proc", file) || world.Within("/sys", file)
}

// changesNothing reports whether a file is replaced by one with the same contents, or a link by another.
func (l *loss) changesNothing(e effect.Effect) bool {
	project := l.line.Project
	if e.Manner == effect.Links {
		route, _ := project.Route("/", e.Target, true)
		return !route.Mode.IsRegular()
	}
	if size := project.Size(e.Target); e.Source == "" || size == 0 || size != project.Size(e.Source) {
		return false
	}
	old, oldErr := project.System().ReadFile(e.Target, maxCompared)
	fresh, freshErr := project.System().ReadFile(e.Source, maxCompared)
	return oldErr == nil && freshErr == nil && bytes.Equal(old, fresh)
}

// isRewritten reports whether a file is replaced by what a filter makes of it, which is to edit it: sort -o f f, or sed ... f >new && mv new f.
func (l *loss) isRewritten(e effect.Effect) bool {
	return slices.ContainsFunc(l.line.Effects, func(read effect.Effect) bool {
		if read.Op != effect.Read || read.Manner != effect.Opens || read.Target != e.Target || !read.Step.Reader {
			return false
		}
		return read.Step == e.Step || e.Manner == effect.Moves && slices.ContainsFunc(read.Step.Onward(""), func(out *effect.Outlet) bool {
			return out != nil && out.Sink == effect.Redirected && realPath(l.line, world.Locate(out.Dir, out.File.Text)) == e.Source
		})
	})
}

// isCopied reports whether a step has by then copied, moved or packed a file to somewhere that a destruction spares.
// The step that deletes the file may itself make that copy, as mv and gzip do.
func (l *loss) isCopied(d destruction, file string, before int) bool {
	return slices.ContainsFunc(l.copies(), func(c copying) bool {
		return (c.index < before || c.step == d.Step) && world.Within(c.from, file) && !world.Within(d.Target, c.to)
	})
}

// A copying puts what lies at one path somewhere else as well.
type copying struct {
	index    int
	step     *effect.Step
	from, to string
}

func (g *guarded) copies() []copying {
	if g.copyings != nil {
		return g.copyings
	}
	g.copyings = []copying{}
	packed := map[*effect.Step]bool{}
	for i, e := range g.line.Effects {
		switch {
		case e.Op != effect.Write:
		case e.Manner == effect.Copies, e.Manner == effect.Moves:
			g.copyings = append(g.copyings, copying{i, e.Step, e.Source, e.Target})
		case isPacker(e.Step) && !packed[e.Step]:
			packed[e.Step] = true
			for _, read := range g.reads(e.Step) {
				if read.Manner == effect.Opens || read.Manner == effect.Gathers {
					g.copyings = append(g.copyings, copying{i, e.Step, read.Target, e.Target})
				}
			}
		}
	}
	g.copyings = slices.DeleteFunc(g.copyings, func(c copying) bool { return c.from == "" || isDevice(c.to) && !g.isDisposable(c.to) })
	return g.copyings
}

// moves returns the indexes of the effects that move something from a known place.
func (g *guarded) moves() []int {
	if g.movings == nil {
		g.movings = []int{}
		for i, e := range g.line.Effects {
			if e.Manner == effect.Moves && e.Source != "" && e.Target != "" {
				g.movings = append(g.movings, i)
			}
		}
	}
	return g.movings
}

func isPacker(step *effect.Step) bool {
	switch step.Model {
	case program.Tar, program.Zip, program.Gzip, program.Gunzip, program.Bzip2, program.Bunzip2, program.Xz, program.Unxz, program.Zstd, program.Unzstd:
		return true
	}
	return false
}

// hasFlag reports whether the step has a flag with a role.
func (l *loss) hasFlag(role allowlist.Role) bool {
	return slices.ContainsFunc(l.step.Invocation().Flags, func(flag effect.Flag) bool { return flag.Role == role })
}

// writesTo reports whether an outlet is the redirection that an effect comes from.
func writesTo(outlet *effect.Outlet, e effect.Effect) bool {
	return outlet != nil && outlet.Sink == effect.Redirected && outlet.File == e.Word
}

// mentions reports whether a step names a version of a file, as in HEAD:src/util.go.
func mentions(step *effect.Step, file string) bool {
	return slices.ContainsFunc(step.Argv, func(arg allowlist.Arg) bool {
		_, name, found := strings.Cut(arg.Text, ":")
		return found && path.Base(name) == path.Base(file)
	})
}
