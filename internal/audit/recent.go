package audit

import (
	"slices"
	"time"
)

// ChangedSince drops the files of a folder that are too old to hold a call made since then.
func ChangedSince(sources []Source, since time.Time) []Source {
	return slices.DeleteFunc(sources, func(s Source) bool { return !s.Named && s.Changed.Before(since) })
}

// Latest returns the files that were changed last, up to the one that reaches a total size.
func Latest(sources []Source, size int64) []Source {
	slices.SortStableFunc(sources, func(a, b Source) int { return b.Changed.Compare(a.Changed) })
	for i, source := range sources {
		if size -= source.Size; size <= 0 {
			return sources[:i+1]
		}
	}
	return sources
}
