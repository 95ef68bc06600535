package revision

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gitprobe"
)

const (
	mostLinks    = 40 // in one path, as for the kernel
	mostFollowed = 1000
)

// A Tree is the files of one side. Their names start at the top of the repository, and have slashes.
type Tree struct {
	Names []string // sorted

	objects  map[string]object
	load     func(name string) ([]byte, error)
	target   func(name string) string // "" for all but a link
	followed int                      // links to folders, so far
	err      error
}

func newTree(objects map[string]object, untracked []string) *Tree {
	names := slices.AppendSeq(untracked, maps.Keys(objects))
	slices.Sort(names)
	return &Tree{Names: names, objects: objects}
}

// A File is what a tree has under a name.
type File struct {
	Name    string
	Exists  bool
	Content []byte
	Fault   error // why it has no content, though it exists
}

// Read follows links as an agent would, but never out of the repository.
func (t *Tree) Read(name string) File {
	file := File{Name: name}
	resolved, err := t.resolve(name)
	if err == nil {
		if len(t.inside(resolved)) > 0 {
			return file
		}
		file.Content, err = t.load(resolved)
	}
	if file.Exists = !files.Missing(err); file.Exists {
		file.Fault = err
	}
	return file
}

// Has reports whether a name leads to one of the listed files, and not to one that git ignores.
func (t *Tree) Has(name string) bool {
	resolved, err := t.resolve(name)
	_, listed := slices.BinarySearch(t.Names, resolved)
	return err == nil && listed
}

// IsLink reports whether the name itself is a symbolic link.
func (t *Tree) IsLink(name string) bool {
	return t.target(name) != ""
}

// Below returns the names of the files in a folder, through links too. For anything else it returns the name itself.
func (t *Tree) Below(name string) []string {
	resolved, err := t.resolve(name)
	inside := t.inside(resolved)
	if err != nil || len(inside) == 0 {
		return []string{name}
	}
	if resolved != name {
		t.followed++
	}
	if t.followed > mostFollowed {
		t.err = fmt.Errorf("more than the limit of %d links to folders: they may form a circle", mostFollowed)
		return nil
	}
	var names []string
	for _, inner := range inside {
		if alias := path.Join(name, strings.TrimPrefix(inner, resolved+"/")); t.IsLink(inner) {
			names = append(names, t.Below(alias)...)
		} else {
			names = append(names, alias)
		}
	}
	return names
}

// inside returns the names that start with a folder's.
func (t *Tree) inside(folder string) []string {
	if folder == "." {
		return t.Names
	}
	first, _ := slices.BinarySearch(t.Names, folder+"/")
	end, _ := slices.BinarySearch(t.Names, folder+string(rune('/'+1)))
	return t.Names[first:end]
}

// resolve returns a name without links. Its error says where the name leads, so that two sides can be compared by it.
func (t *Tree) resolve(name string) (string, error) {
	resolved, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(resolved, rest[0])
		if rest = rest[1:]; !filepath.IsLocal(next) || strings.EqualFold(path.Base(next), ".git") {
			return "", fmt.Errorf("it leads to %s, outside the repository's files", path.Join(next, path.Join(rest...)))
		}
		switch target := t.target(next); {
		case target == "" && t.objects[next].mode == gitprobe.GitlinkMode:
			return "", fmt.Errorf("it leads to %s, in a submodule at commit %.12s", path.Join(next, path.Join(rest...)), t.objects[next].id)
		case target == "":
			resolved = next
		case path.IsAbs(target) || filepath.IsAbs(target):
			return "", fmt.Errorf("it leads to %s, outside the repository's files", path.Join(target, path.Join(rest...)))
		case links == mostLinks:
			return "", fmt.Errorf("it leads through more than %d links", mostLinks)
		default:
			links, rest = links+1, append(strings.Split(target, "/"), rest...)
		}
	}
	return resolved, nil
}
