package effect

import (
	"io/fs"
	"time"

	"github.com/rocheck/rocheck/internal/world"
)

// maxContents bounds the entries that are looked at in one folder and below it.
const maxContents = 200_000

// Contents is what lies at or below a path, before the line runs.
type Contents struct {
	Files      []string // the real paths of everything but folders
	Secret     string   // one of them that has a secret's name and may hold one
	SecretName string   // one that has a secret's name, whatever it holds
	Special    bool     // one of them is a link, a device or the like
	Partial    bool     // there was too much to look at, or no time left
}

// Contents returns what lies at or below a path. It reads the disk only the first time, and follows no link.
func (l *Line) Contents(path string) Contents {
	contents, opened := l.contents[path]
	if opened {
		return contents
	}
	route, err := l.Project.Route("/", path, true)
	budget := maxContents
	if contents.Partial = err != nil; route.Exists {
		l.gather(&contents, path, route.Mode, &budget)
	}
	l.contents[path] = contents
	return contents
}

func (l *Line) gather(contents *Contents, path string, mode fs.FileMode, budget *int) {
	if !mode.IsDir() {
		contents.Files, contents.Special = append(contents.Files, path), contents.Special || !mode.IsRegular()
		if contents.Secret == "" && l.Project.IsSecretFile(path) {
			if contents.SecretName = path; l.Project.HoldsSecret(path) {
				contents.Secret = path
			}
		}
		return
	}
	entries, err := l.Project.List(path)
	if *budget -= 1 + len(entries); err != nil || *budget < 0 || time.Now().After(l.Deadline) {
		contents.Partial = true
		return
	}
	for _, entry := range entries {
		l.gather(contents, world.Join(path, entry.Name), entry.Type, budget)
	}
}
