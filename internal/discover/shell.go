package discover

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// scriptFolders hold, beside the root, the scripts that are offered as tasks.
const scriptFolders = "script scripts bin"

type fileKey struct{ path, dir string }

// shellScript returns the script in a file of the project that is started in dir, or nil if it is none.
func (p *Project) shellScript(file, dir string, byShell bool) *script {
	if !world.Holds(p.root, world.RealPath(file)) {
		return nil
	}
	return p.scriptAt(file, dir, byShell)
}

func (p *Project) scriptAt(file, dir string, byShell bool) *script {
	key := fileKey{file, dir}
	if s := p.files[key]; s != nil {
		return s
	}
	content, err := readText(file)
	if err != nil || !byShell && !isShellSource(content) {
		return nil
	}
	p.files[key] = &script{name: filepath.Base(file), file: p.shown(file), dir: dir, commands: []string{content}}
	return p.files[key]
}

// isShellSource goes by the first line. A shell runs a text that names no interpreter.
func isShellSource(content string) bool {
	first, _, _ := strings.Cut(content, "\n")
	interpreter, named := strings.CutPrefix(first, "#!")
	if !named {
		return !strings.ContainsRune(content, 0)
	}
	return slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool { return text.IsOneOf(path.Base(word), shells) })
}

// shellScripts returns those that a folder offers.
func (p *Project) shellScripts(f folder) []*script {
	if f.path != p.root && !text.IsOneOf(p.shown(f.path), scriptFolders) {
		return nil
	}
	var found []*script
	disk := gitprobe.Disk{System: world.Local()}
	for _, name := range f.files {
		file := filepath.Join(f.path, name)
		if !isPlain(name) || !isRoutine(name) && harmfulWord(name) == "" || !disk.IsExecutable(disk.FromNative(file)) {
			continue
		}
		if s := p.shellScript(file, p.root, false); s != nil && (strings.HasPrefix(s.commands[0], "#!") || path.Ext(name) == ".sh") {
			found = append(found, s)
		}
	}
	return found
}

// fileTask returns the task for a script in a file, once that has been read.
func (s *script) fileTask() Task {
	task := Task{Command: "./" + s.file, File: s.file, Runs: "a shell script", Routine: isRoutine(s.name)}
	if s.starts != nil {
		task.Runs += " that starts " + strings.Join(s.starts, ", ")
	}
	return task
}

// Hooks returns the hooks, filters and signing program that everyday git work would start, and any harm that they do.
func (p *Project) Hooks(ctx context.Context) (programs []string, harm string) {
	work := []string{"git commit --allow-empty -am x", "git switch -c rocheck-init", "git merge --ff-only HEAD"}
	var scripts []*script
	for _, report := range analyzer.AnalyzeAll(ctx, analyzer.Request{Dir: p.root, Root: p.root, Env: p.env}, work) {
		for _, e := range effect.Of(report).Effects {
			if e.Op != effect.Run || !e.Git.Has(effect.OnTheWay) {
				continue
			}
			file := huskyScript(e.Target)
			if file == "" || slices.Contains(programs, p.shown(file)) {
				continue
			}
			if programs = append(programs, p.shown(file)); filepath.IsAbs(file) {
				scripts = append(scripts, p.scriptAt(file, p.root, false))
			}
		}
	}
	return programs, p.harm(ctx, append([]*script{nil}, scripts...)...)
}

// huskyScript returns the script that a hook stands for. Husky puts a stub for every hook into .husky/_.
func huskyScript(hook string) string {
	dir, name := filepath.Split(hook)
	own, isStub := strings.CutSuffix(dir, "/.husky/_/")
	switch own += "/.husky"; {
	case !isStub:
		return hook
	case exists(own, name):
		return filepath.Join(own, name)
	}
	return strings.TrimSuffix(dir, "/")
}
