package discover

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// pythonFiles name the tools of a project, by their own names or in their text.
const pythonFiles = "pyproject.toml setup.cfg tox.ini requirements*.txt *-requirements.txt Pipfile pytest.ini conftest.py " +
	"ruff.toml .ruff.toml mypy.ini .mypy.ini pyrightconfig.json .flake8"

// pythonTasks returns the checkers that a folder's files mention, as its manager of environments starts them.
func (p *Project) pythonTasks(f folder) []Task {
	tools := [...]struct{ name, command, does string }{
		{"pytest", "pytest", runsTests}, {"ruff", "ruff check", lints}, {"ruff", "ruff format", formatsCode}, {"mypy", "mypy", checksTypes},
		{"pyright", "pyright", checksTypes}, {"flake8", "flake8", lints}, {"pylint", "pylint", lints}, {"black", "black", formatsCode},
	}
	var tasks []Task
	for _, name := range f.files {
		if (folder{files: []string{name}}).first(pythonFiles) == "" || name == "conftest.py" && f.path != p.root {
			continue
		}
		file := filepath.Join(f.path, name)
		words, launcher := p.mentions(file), p.pythonLauncher(f.path)
		for _, tool := range tools {
			if !slices.Contains(words, tool.name) {
				continue
			}
			for _, command := range p.pythonSpellings(launcher, tool.command) {
				tasks = append(tasks, Task{Command: command, File: p.shown(file), Runs: tool.does, Routine: true})
			}
		}
	}
	return tasks
}

// pythonSpellings returns the ways in which agents start a tool. Without a manager there are several.
func (p *Project) pythonSpellings(launcher, command string) []string {
	if launcher != "" {
		return []string{launcher + command}
	}
	spellings, interpreters := []string{command}, []string{"python", "python3"}
	for _, bin := range [...]string{".venv/bin/", "venv/bin/"} {
		if exists(p.root, bin) {
			spellings, interpreters = append(spellings, bin+command), append(interpreters, bin+"python")
		}
	}
	if command == "pytest" {
		for _, interpreter := range interpreters {
			spellings = append(spellings, interpreter+" -m "+command)
		}
	}
	return spellings
}

// mentions returns the words of a file's name, and those of its text outside comments.
func (p *Project) mentions(file string) []string {
	content, _ := p.read(file) // if it cannot be read, only its name counts
	words := wordsOf(strings.NewReplacer("conftest", "pytest", "config", "").Replace(filepath.Base(file)))
	for line := range strings.Lines(content) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })...)
	}
	return words
}

// pythonLauncher returns the words that start a program in the environment of the nearest lock file.
func (p *Project) pythonLauncher(dir string) string {
	for _, dir := range p.upward(dir) {
		content, _ := p.read(filepath.Join(dir, "pyproject.toml")) // it need not be there
		for _, manager := range [...]string{"uv", "poetry", "pdm"} {
			if exists(dir, manager+".lock") {
				return manager + " run "
			}
		}
		for _, manager := range [...]string{"uv", "poetry"} {
			if strings.Contains(content, "[tool."+manager+"]") || strings.Contains(content, "[tool."+manager+".") {
				return manager + " run "
			}
		}
	}
	return ""
}

// pythonScripts returns the parser for the scripts under tool.TOOL.TABLE in pyproject.toml.
func pythonScripts(runner, tool, table string) func(*Project, *manifest, string) error {
	return func(p *Project, m *manifest, content string) error {
		doc, fault := tomldoc.Parse([]byte(content))
		if fault != nil && !fault.Repeated { // a heading may follow those below it
			return fmt.Errorf("line %d: %s", fault.Line, fault.Message)
		}
		if m.runner = runner; tool != "pdm" {
			m.runner = p.pythonLauncher(m.dir) + runner
		}
		for _, scripts := range fields(fields(fields([]*tomldoc.Value{doc}, "tool"), tool), table) {
			for _, v := range scripts.Items {
				s := m.script(v.Key)
				s.addPython(v, false)
			}
		}
		m.wrap("pre_", "post_")
		return nil
	}
}

// fields returns what each of the tables has under a key.
func fields(tables []*tomldoc.Value, key string) []*tomldoc.Value {
	var found []*tomldoc.Value
	for _, table := range tables {
		for _, field := range table.Items {
			if field.Key == key {
				found = append(found, field)
			}
		}
	}
	return found
}

// addPython adds a script's definition. In a sequence, a string may also name another script.
func (s *script) addPython(v *tomldoc.Value, inSequence bool) {
	switch {
	case v.Kind == tomldoc.String:
		if s.commands = append(s.commands, v.Text); inSequence {
			name, _, _ := strings.Cut(v.Text, " ")
			s.needs = append(s.needs, name)
		}
	case v.Kind == tomldoc.Array && v.Key == "cmd":
		var words []string
		for _, item := range v.Items {
			words = append(words, item.Text)
		}
		s.commands = append(s.commands, shell.Join(words...))
	case v.Kind == tomldoc.Array, v.Kind == tomldoc.ArrayTable:
		for _, item := range v.Items {
			s.addPython(item, true)
		}
	default:
		for _, field := range v.Items {
			if text.IsOneOf(field.Key, "cmd shell ref deps sequence parallel switch composite") {
				s.addPython(field, !text.IsOneOf(field.Key, "cmd shell"))
			}
		}
	}
}
