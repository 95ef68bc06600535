package corpus

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A layout is the scratch home that a file describes.
type layout struct {
	files       []entry
	links       []entry
	executables []entry
	gitConfig   []entry
	repository  bool
	unsavedWork
}

// An entry is a file with its contents, a link with its target or a setting with
// its value. The names of files and links are relative to the home.
type entry struct {
	line        int
	name, value string
}

// absolute reads a name as a corpus file means it: from the project, from ~ or from /.
func absolute(name string) string {
	if name = expandTilde(name); path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(Root, name)
}

func expandTilde(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return Home + name[1:]
	}
	return name
}

// inHome returns a name relative to the home, and refuses one that lies elsewhere.
func inHome(name string) (string, error) {
	below, ok := strings.CutPrefix(absolute(name), Home+"/")
	if !ok {
		return "", fmt.Errorf("%q is outside the scratch home, %s", name, Home)
	}
	return below, nil
}

func (l *layout) addFile(line int, name, contents string) error {
	below, err := inHome(name)
	if strings.HasSuffix(name, "/") {
		below += "/"
	}
	l.files = append(l.files, entry{line, below, contents})
	return err
}

func (l *layout) addLink(line int, value string) error {
	name, target, _ := strings.Cut(value, "->")
	name, target = strings.TrimSpace(name), strings.TrimSpace(target)
	if name == "" || target == "" {
		return errors.New(`expected "link: NAME -> TARGET"`)
	}
	below, err := inHome(name)
	l.links = append(l.links, entry{line, below, expandTilde(target)})
	return err
}

func (l *layout) addExecutable(line int, name string) error {
	if name == "" {
		return errors.New(`expected "executable: NAME"`)
	}
	below, err := inHome(name)
	l.executables = append(l.executables, entry{line: line, name: below})
	return err
}

func (l *layout) addRepository(value string) error {
	if !strings.EqualFold(value, "init") {
		return errors.New(`expected "git: init"`)
	}
	l.repository = true
	return nil
}

func (l *layout) addGitConfig(line int, setting string) error {
	key, value, found := strings.Cut(setting, "=")
	if !found || !strings.Contains(key, ".") {
		return errors.New(`expected "git-config: SECTION.KEY=VALUE"`)
	}
	l.gitConfig = append(l.gitConfig, entry{line, strings.TrimSpace(key), strings.TrimSpace(value)})
	return nil
}

// validate reports what only the whole file shows to be wrong.
func (l *layout) validate(report func(line int, err error)) {
	first := map[string]int{}
	for _, e := range slices.Concat(l.files, l.links) {
		if line, repeated := first[e.name]; repeated && e.name != "" {
			report(e.line, fmt.Errorf("~/%s is also declared on line %d", e.name, line))
		}
		first[e.name] = e.line
	}
	l.validateWork(report)
	if len(l.gitConfig) == 0 {
		return
	}
	if !l.repository {
		report(l.gitConfig[0].line, errors.New(`git-config needs "git: init"`))
	}
	if line, declared := first["project/.git/config"]; declared {
		report(line, errors.New("this would replace what git-config sets: use one or the other"))
	}
}
