// Package archive lists the members of tar and zip files.
//
// It reads only the plain forms, on which every unpacker agrees, and gives up on the rest.
// Of the ways to compress a tar file it knows only gzip, which is the usual one.
package archive

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"
)

// The limits on the name of a member.
const (
	maxName  = 1024 // as macOS bounds a path
	maxDepth = 64   // each folder on the way may become an effect
)

// A Member is one entry of an archive.
type Member struct {
	Name string      // relative, and with no ".." in it
	Mode fs.FileMode // its permissions and set-ID bits, and whether it is a folder
	Link bool        // symbolic or hard
}

// isPlain reports whether an unpacker would take a name as it stands.
func isPlain(name string) bool {
	if name == "" || len(name) > maxName || strings.Count(name, "/") > maxDepth {
		return false
	}
	return name[0] != '/' && !strings.ContainsFunc(name, unicode.IsControl) && !strings.Contains(name, `\`) && !slices.Contains(strings.Split(name, "/"), "..")
}
