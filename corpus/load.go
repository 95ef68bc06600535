package corpus

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	maxFileSize = 256 << 20
	maxProblems = 10 // more would bury the first, which is often the cause of the rest
)

//go:embed cases
var builtin embed.FS

// BuiltinPrefix begins the name of each built-in file: "builtin/TOPIC.txtar".
const BuiltinPrefix = "builtin/"

// Builtin returns rocheck's own corpus.
func Builtin() ([]*File, error) {
	entries, err := builtin.ReadDir("cases")
	if err != nil {
		return nil, err
	}
	all := make([]*File, len(entries))
	var problems []error
	for i, entry := range entries {
		data, err := builtin.ReadFile(path.Join("cases", entry.Name()))
		if err == nil {
			all[i], err = Parse(BuiltinPrefix+entry.Name(), data)
		}
		problems = append(problems, err)
	}
	return all, errors.Join(problems...)
}

// Load reads a corpus file, or every .txtar and .jsonl file below a folder.
func Load(name string) ([]*File, error) {
	names, err := find(name)
	if err != nil {
		return nil, err
	}
	all := make([]*File, len(names))
	var problems []error
	for i, name := range names {
		data, err := files.Read(name, maxFileSize)
		if err == nil {
			all[i], err = Parse(name, data)
		}
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return all, nil
}

func find(name string) ([]string, error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return []string{name}, nil
	}
	var names []string
	err := fs.WalkDir(os.DirFS(name), ".", func(below string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (files.HasExtension(below, ".txtar") || files.HasExtension(below, ".jsonl")) {
			names = append(names, filepath.Join(name, below))
		}
		return err
	})
	return names, err
}

// Parse reads the contents of a corpus file. An error names the place of each
// malformed line as name:line.
func Parse(name string, data []byte) (*File, error) {
	source, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if inner := strings.TrimSpace(source); strings.Contains(inner, "\r") && !strings.Contains(inner, "\n") {
		return nil, fmt.Errorf("%s: its lines end in a bare CR: save it with LF or CRLF", name)
	}
	source = text.UnixLines(source)
	p := &parser{file: &File{Name: name}, codes: newVocabulary()}
	if isJSONLines(name, source) {
		p.jsonLines(source)
	} else {
		p.archive(source)
	}
	if p.omitted > 0 {
		p.problems = append(p.problems, fmt.Errorf("%s: and %d more", name, p.omitted))
	}
	if err := errors.Join(p.problems...); err != nil {
		return nil, err
	}
	return p.file, nil
}

func decode(data []byte) (string, error) {
	var source strings.Builder
	source.Grow(len(data))
	_, err := io.Copy(&source, text.NewReader(bytes.NewReader(data)))
	return source.String(), err
}

func isJSONLines(name, source string) bool {
	return files.HasExtension(name, ".jsonl") || strings.IndexAny(strings.TrimSpace(source), "{[") == 0
}

// A parser holds what the two formats share.
type parser struct {
	file     *File
	codes    vocabulary
	problems []error
	omitted  int
}

// report records err, if there is one, as a problem of that line.
func (p *parser) report(line int, err error) {
	switch {
	case err == nil:
	case len(p.problems) == maxProblems:
		p.omitted++
	default:
		p.problems = append(p.problems, fmt.Errorf("%s:%d: %w", p.file.Name, line, err))
	}
}
