// Package discover finds a project's tasks in its build files, and reads what each
// script would do. It runs nothing of the project's.
package discover

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// These bound the work that one build file can cause.
const (
	largestFile  = 1 << 20
	mostIncluded = 100
	mostExpanded = 64 << 20 // bytes, in all

	mostWildLevels = 3 // in one included path, as in */*/*.mk
)

// longestName is in words, as in "uv run python -m pytest".
const longestName = 5

// A Task is a command of the project's. Its texts come from the project's files.
type Task struct {
	Command string // as a policy lists it
	File    string // in which it was found, from the root
	Runs    string // the text of its script, or else what it does
	Routine bool   // its name says that it tests, builds, checks or formats
	Harm    string // why it should not be trusted, if so
}

// A Project is read once, for one moment.
type Project struct {
	root string // real
	env  environ.Env
	warn func(message string)

	folders   []folder
	manifests map[manifestKey]*manifest // nil for a file that is missing or cannot be read
	byFormat  map[string][]*manifest
	files     map[fileKey]*script
	analyses  int
}

// Open lists the folders of the project at root. A file that cannot be read is reported to warn.
func Open(root string, env environ.Env, warn func(message string)) *Project {
	p := &Project{
		root: world.RealPath(root), env: env, warn: warn,
		manifests: map[manifestKey]*manifest{}, byFormat: map[string][]*manifest{}, files: map[fileKey]*script{},
	}
	p.walk()
	return p
}

// Tasks returns the project's tasks, those nearest to the root first.
func (p *Project) Tasks(ctx context.Context) []Task {
	var tasks []Task
	seen := map[string]bool{}
	add := func(task Task, scripts func() []*script) {
		if !seen[task.Command] {
			seen[task.Command] = true
			if scripts != nil {
				task.Harm = p.harm(ctx, scripts()...)
			}
			tasks = append(tasks, task)
		}
	}
	for _, f := range p.folders {
		if f.aside {
			continue
		}
		for _, m := range p.manifestsIn(f) {
			for _, s := range m.offered() {
				// A task passes in every folder, so it stands for each script of its name.
				add(m.task(s), func() []*script { return append([]*script{s}, named(p.all(m.format), s.name)...) })
			}
		}
		for _, task := range slices.Concat(p.toolTasks(f), p.nodeTasks(f), p.pythonTasks(f)) {
			add(task, nil)
		}
		for _, s := range p.shellScripts(f) {
			p.readScript(ctx, s)
			add(s.fileTask(), func() []*script { return []*script{s} })
		}
	}
	return tasks
}

// Task returns a command that a file names, with any harm that it does in any of the project's folders.
func (p *Project) Task(ctx context.Context, command, file string) Task {
	words := strings.Fields(command)
	scripts := []*script{{dir: p.root, commands: []string{shell.Join(words...)}}}
	for _, f := range formats() {
		for _, word := range words[1:] {
			if text.IsOneOf(words[0], f.callers) {
				scripts = append(scripts, named(p.all(f), word)...)
			}
		}
	}
	// What names a task comes before its first flag, and files follow.
	name := words[:min(len(words), longestName)]
	if i := slices.IndexFunc(name, func(word string) bool { return word != "-m" && word[0] == '-' }); i >= 0 {
		name = name[:i]
	}
	return Task{
		Command: command, File: p.shown(world.RealPath(file)), Runs: "your agent already has a rule for it",
		Routine: isRoutine(strings.Join(name, " ")), Harm: p.harm(ctx, scripts...),
	}
}

// read returns the text of a file. A link out of the project is not followed, since the text may be shown.
func (p *Project) read(path string) (string, error) {
	if !world.Holds(p.root, world.RealPath(path)) {
		return "", fmt.Errorf("%s leads out of the project", path)
	}
	return readText(path)
}

func readText(path string) (string, error) {
	content, err := files.Read(path, largestFile)
	if err != nil {
		return "", err
	}
	content, err = text.Decode(content)
	return text.UnixLines(string(content)), err
}

// shown returns a path from the root, if it lies below it.
func (p *Project) shown(path string) string {
	if below, inside := world.Relative(p.root, path); inside {
		return filepath.ToSlash(below)
	}
	return path
}
