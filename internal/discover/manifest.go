package discover

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A format is one way of naming scripts in a file.
type format struct {
	name    string
	files   string // in order of precedence
	callers string // the programs that run a script by its name
	// parse adds the scripts, and sets the runner.
	parse func(p *Project, m *manifest, content string) error
}

const nodeFormat = "package.json"

func packageFormat() format {
	return format{nodeFormat, "package.json", "npm pnpm yarn bun node npm-run-all npm-run-all2 run-s run-p turbo nx lerna", parsePackage}
}

func formats() []format {
	return []format{
		packageFormat(),
		{"deno", "deno.json deno.jsonc", "deno", parseDeno},
		{"composer", "composer.json", "composer", parseComposer},
		{"make", "GNUmakefile makefile Makefile", "make gmake", parseMakefile},
		{"just", "justfile Justfile .justfile", "just", parseJustfile},
		{"poe", "pyproject.toml", "poe", pythonScripts("poe", "poe", "tasks")},
		{"pdm", "pyproject.toml", "pdm", pythonScripts("pdm run", "pdm", "scripts")},
		{"taskipy", "pyproject.toml", "task", pythonScripts("task", "taskipy", "tasks")},
	}
}

// A manifest is a file of named scripts.
type manifest struct {
	format   format
	file     string // from the root
	dir      string // in which its scripts run
	runner   string // the words before a script's name
	scripts  []*script
	byName   map[string]*script
	wild     []*script // those whose names are patterns
	expanded int       // bytes, so far
	always   *script   // the commands that run whenever the tool reads the file
	first    string    // the script that runs if none is named
}

type manifestKey struct{ format, path, dir string }

// A script is some commands, and the other scripts that run with them.
type script struct {
	name     string
	file     string // from the root
	dir      string
	in       *manifest // nil for a file of its own
	commands []string  // shell source
	needs    []string  // patterns for the names of scripts in the same manifest
	hidden   bool      // it is not meant to be run by name

	read   bool // the rest is known
	harm   string
	calls  []*script
	starts []string // its programs that do more than read

	harmless bool // so are all that it calls
}

// script returns the script of a name, and adds it if it is new.
func (m *manifest) script(name string) *script {
	if m.byName[name] == nil {
		m.byName[name] = &script{name: name, file: m.file, dir: m.dir, in: m}
		m.scripts = append(m.scripts, m.byName[name])
		if strings.ContainsAny(name, "%*") {
			m.wild = append(m.wild, m.byName[name])
		}
	}
	return m.byName[name]
}

// spend counts the work of expanding a text, and reports whether there may be more. A short file can stand for any amount of text.
func (m *manifest) spend(bytes int) bool {
	const overhead = 100
	m.expanded += overhead + bytes
	return m.expanded <= mostExpanded
}

// wrap makes each script need those that its runner starts before and after it.
func (m *manifest) wrap(before, after string) {
	for _, s := range m.scripts {
		for _, name := range [...]string{before + s.name, after + s.name} {
			if hook := m.byName[name]; hook != nil {
				s.needs, hook.hidden = append(s.needs, name), true
			}
		}
	}
}

func (m *manifest) offered() []*script {
	return slices.DeleteFunc(slices.Clone(m.scripts), func(s *script) bool { return s.hidden || !isPlain(s.name) })
}

func (m *manifest) task(s *script) Task {
	runs, needs := strings.ReplaceAll(strings.Join(s.commands, "; "), unknownValue, "..."), strings.Join(s.needs, ", ")
	switch {
	case needs != "" && runs != "":
		runs += " (with " + needs + ")"
	case needs != "":
		runs = "stands for " + needs
	}
	return Task{Command: m.runner + " " + s.name, File: m.file, Runs: runs, Routine: isRoutine(s.name)}
}

// named returns the scripts whose names fit a pattern, and the pattern rules of make that fit it.
func named(manifests []*manifest, pattern string) []*script {
	var found []*script
	for _, m := range manifests {
		candidates := m.scripts
		if !strings.Contains(pattern, "*") {
			if candidates = m.wild; m.byName[pattern] != nil && !strings.Contains(pattern, "%") {
				found = append(found, m.byName[pattern])
			}
		}
		for _, s := range candidates {
			if matches(pattern, s.name) || matches(strings.Replace(s.name, "%", "*", 1), pattern) {
				found = append(found, s)
			}
		}
	}
	return found
}

// manifest reads a file once. It returns none if that fails.
func (p *Project) manifest(f format, path, dir string) []*manifest {
	key := manifestKey{f.name, path, dir}
	m, known := p.manifests[key]
	if !known {
		m = &manifest{format: f, file: p.shown(path), dir: dir, byName: map[string]*script{}}
		m.always = &script{file: m.file, dir: dir}
		content, err := p.read(path)
		if err == nil {
			err = f.parse(p, m, content)
		}
		if m.expanded > mostExpanded {
			err = fmt.Errorf("its variables expand to more than the limit of %d MiB", mostExpanded>>20)
		}
		if err != nil {
			p.warn(fmt.Sprintf("cannot read the tasks of %s: %v", m.file, err))
			m = nil
		}
		p.manifests[key] = m
	}
	if m == nil {
		return nil
	}
	return []*manifest{m}
}

func (p *Project) manifestsIn(at folder) []*manifest {
	var found []*manifest
	for _, f := range formats() {
		if name := at.first(f.files); name != "" {
			found = append(found, p.manifest(f, filepath.Join(at.path, name), at.path)...)
		}
	}
	return found
}

// all returns every manifest of a format.
func (p *Project) all(f format) []*manifest {
	found, known := p.byFormat[f.name]
	if !known {
		for _, at := range p.folders {
			if name := at.first(f.files); name != "" {
				found = append(found, p.manifest(f, filepath.Join(at.path, name), at.path)...)
			}
		}
		p.byFormat[f.name] = found
	}
	return found
}

// nearest returns the manifest that a runner started in dir would find.
func (p *Project) nearest(f format, dir string) []*manifest {
	for _, dir := range p.upward(dir) {
		for name := range strings.FieldsSeq(f.files) {
			if exists(dir, name) {
				return p.manifest(f, filepath.Join(dir, name), dir)
			}
		}
	}
	return nil
}
