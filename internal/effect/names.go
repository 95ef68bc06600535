package effect

import (
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/world"
)

// Names returns the names that a folder may hold when the step starts: those on the disk, and
// those that earlier steps may add. It reports whether they are known.
func (s *Step) Names(folder Place) (names []string, known bool) {
	names, known = s.names(folder)
	if known {
		s.later(func() {
			if after, known := s.names(folder); !known || len(after) != len(names) {
				s.Doubt(folder.Word.Span, "another command of the line may add to %s first", folder.Word.Text)
			}
		})
	}
	return names, known
}

func (s *Step) names(folder Place) (names []string, known bool) {
	if folder.Path == "" || time.Now().After(s.line.Deadline) {
		return nil, false
	}
	if route, _ := s.line.Project.Route("/", folder.Path, true); route.Mode.IsDir() {
		entries, err := s.line.Project.List(folder.Path)
		if err != nil {
			return nil, false
		}
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
	}
	for change := range s.otherChanges(s.line.changes.near(folder.Path)...) {
		switch {
		case change.Op != Write:
		case change.Manner == Adds && change.Target == folder.Path:
			return nil, false
		case world.Within(change.Target, folder.Path):
			if change.bringsTree() {
				return nil, false
			}
		case world.Within(folder.Path, change.Target):
			name, _, _ := strings.Cut(strings.TrimPrefix(change.Target[len(folder.Path):], "/"), "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), true
}
