package judge

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/runner"
)

// IsPartOf reports whether a task starts with the words of another, by their meaning.
func (t Task) IsPartOf(wider Task) bool {
	job, err := runner.Entry(t.Text)
	start, widerErr := runner.Entry(wider.Text)
	if err != nil || widerErr != nil || len(job.Words) < len(start.Words) || start.Dirs != nil && !slices.Equal(start.Dirs, job.Dirs) {
		return false
	}
	if (start.Members != nil || start.Dirs != nil) && !slices.Equal(start.Members, job.Members) {
		return false
	}
	return slices.EqualFunc(start.Words, job.Words[:len(start.Words)], func(want, got allowlist.Arg) bool {
		return want.Text == got.Text || fits(want.Text, got.Text)
	})
}

// IsPortable reports whether a task names no path outside its project, and so suits a file that others share.
func (t Task) IsPortable() bool {
	return !slices.ContainsFunc(strings.Fields(t.Text), func(word string) bool {
		return word[0] == '/' || word[0] == '~' || slices.Contains(strings.Split(word, "/"), "..")
	})
}
