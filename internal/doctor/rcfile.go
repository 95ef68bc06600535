package doctor

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
)

const maxRCFiles = 100

// A definition is an alias, a function or an option.
type definition struct {
	file        string
	line        int
	name, value string
	function    bool
}

// An rcScanner reads start-up files, and those that they source by a path that
// needs no variable but the home.
type rcScanner struct {
	home    string
	warn    func(error)
	read    []string
	found   []definition
	options []definition // those that change what a line means, with the effect as the value
}

func (s *rcScanner) file(path string) {
	if slices.Contains(s.read, path) || len(s.read) == maxRCFiles {
		return
	}
	s.read = append(s.read, path)
	data, err := files.Read(path, maxFileSize)
	if err == nil {
		data, err = text.Decode(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.warn(err)
	}
	statements, _ := shell.Scan(string(data), s.home)
	for _, statement := range statements {
		s.statement(definition{file: path, line: statement.Line}, statement)
	}
}

func (s *rcScanner) statement(at definition, statement shell.Statement) {
	words := statement.Words
	if len(words) > 0 && words[0] == "builtin" {
		words = words[1:]
	}
	if slices.Contains(statement.Assigns, "GLOBIGNORE") && !statement.InFunction {
		s.options = append(s.options, definition{file: at.file, line: at.line, name: "GLOBIGNORE", value: optionEffect("dotglob")})
	}
	switch {
	case statement.Function != "":
		at.name, at.function = statement.Function, true
		s.found = append(s.found, at)
	case len(words) < 2:
	case slices.Contains([]string{"shopt", "set", "setopt", "unsetopt"}, words[0]):
		for _, option := range optionsSet(words) {
			// In a function, options are nearly always set for that function alone.
			if at.name, at.value = option, optionEffect(option); at.value != "" && !statement.InFunction {
				s.options = append(s.options, at)
			}
		}
	case words[0] == "alias":
		for _, word := range words[1:] {
			if name, value, ok := strings.Cut(word, "="); ok {
				at.name, at.value = name, value
				s.found = append(s.found, at)
			}
		}
	case (words[0] == "source" || words[0] == ".") && filepath.IsAbs(words[1]):
		s.file(words[1])
	}
}
