package corpus

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// unsavedWork names the files of a project that differ from its commit.
type unsavedWork struct {
	untracked, staged, modified []entry
}

// addNames adds the names of a directive to a list.
func addNames(list *[]entry, line int, keyword, names string) error {
	if names == "" {
		return fmt.Errorf(`expected "%s: NAME"`, keyword)
	}
	for name := range strings.FieldsSeq(names) {
		below, err := inHome(name)
		if err != nil || !strings.HasPrefix(below, "project/") || configuresGit(below) {
			return fmt.Errorf("%q is not in the project's work tree", name)
		}
		*list = append(*list, entry{line: line, name: below})
	}
	return nil
}

func (l *layout) validateWork(report func(line int, err error)) {
	for i, e := range slices.Concat(l.untracked, l.staged, l.modified) {
		declares := func(file entry) bool {
			return file.name == e.name || i < len(l.untracked) && strings.HasPrefix(file.name, e.name+"/")
		}
		switch {
		case !l.repository:
			report(e.line, fmt.Errorf(`unsaved work in ~/%s needs "git: init"`, e.name))
		case !slices.ContainsFunc(l.files, declares):
			report(e.line, fmt.Errorf("~/%s is not one of the archive's files", e.name))
		}
	}
}

// pathspecs returns names as git takes them from the project's root.
func pathspecs(magic string, entries []entry) []string {
	var specs []string
	for _, e := range entries {
		specs = append(specs, ":("+magic+")"+strings.TrimPrefix(e.name, "project/"))
	}
	return specs
}

// changeFiles makes the changes that follow the commit.
func (s *Scratch) changeFiles(ctx context.Context) error {
	l := &s.file.layout
	if err := s.appendLine(l.staged, "staged\n"); err != nil {
		return err
	}
	if l.staged != nil {
		if err := s.git(ctx, s.real(Root), append([]string{"add", "--force", "--"}, pathspecs("literal", l.staged)...)...); err != nil {
			return s.errorAt(l.staged[0].line, err)
		}
	}
	return s.appendLine(l.modified, "modified\n")
}

func (s *Scratch) appendLine(files []entry, line string) error {
	for _, e := range files {
		contents, err := s.home.ReadFile(e.name)
		if err == nil {
			err = s.home.WriteFile(e.name, append(contents, line...), 0o644)
		}
		if err != nil {
			return s.errorAt(e.line, err)
		}
	}
	return nil
}
