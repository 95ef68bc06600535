package compat_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// commandLines returns the lines above the files of an archive in testdata, less the comments.
func commandLines(t *testing.T, path string) []string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", path))
	must(t, err)
	return matches(`(?m)^([^#\n].*)$`, string(archive.Comment))
}

// runLine runs rocheck with the words of a line. 'Quotes' keep blanks, <FILE is the input, and # starts a comment.
func (h *home) runLine(line string) result {
	h.t.Helper()
	var args []string
	var input []byte
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		if word == "#" {
			break
		}
		if name, ok := strings.CutPrefix(word, "<"); ok {
			var err error
			input, err = os.ReadFile(filepath.Join(h.project, name))
			must(h.t, err)
			continue
		}
		args = append(args, strings.Trim(word, "'"))
	}
	return h.run(string(input), args...)
}
