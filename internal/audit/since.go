package audit

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads a date, a time or an age. Without a zone, it is in that of now.
func ParseSince(when string, now time.Time) (time.Time, error) {
	when = strings.ToUpper(strings.TrimSpace(when))
	for _, layout := range [...]string{time.DateOnly, time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04"} {
		if since, err := time.ParseInLocation(layout, when, now.Location()); err == nil {
			return since, nil
		}
	}
	digits := strings.TrimRight(when, "HDW")
	if count, err := strconv.ParseUint(digits, 10, 16); err == nil {
		switch when[len(digits):] {
		case "H":
			return now.Add(-time.Duration(count) * time.Hour), nil
		case "D":
			return now.AddDate(0, 0, -int(count)), nil
		case "W":
			return now.AddDate(0, 0, -7*int(count)), nil
		}
	}
	return time.Time{}, errors.New("give a date such as 2026-03-01, or a number of hours, days or weeks such as 12h, 7d or 4w")
}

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
