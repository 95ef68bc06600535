// Package codexpatch reads the headers of a patch in the format of Codex's tool apply_patch.
// The hook judges the files that they name, and the desk shows the same ones.
package codexpatch

import "strings"

// A Header starts a line that names a file.
type Header string

// The headers. Move follows Update, and names where that file goes.
const (
	Add    Header = "*** Add File:"
	Update Header = "*** Update File:"
	Delete Header = "*** Delete File:"
	Move   Header = "*** Move to:"
)

// Cut returns the header of a line and the file that it names. Both are empty for any other line.
func Cut(line string) (_ Header, file string) {
	line = strings.TrimSpace(line)
	for _, header := range [...]Header{Add, Update, Delete, Move} {
		if file, found := strings.CutPrefix(line, string(header)); found {
			return header, strings.TrimSpace(file)
		}
	}
	return "", ""
}
