package judge

import (
	"slices"
	"sync"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/text"
)

// Swapping returns the words that keep a command of the line from being the task that it starts with,
// because they may swap in other code. They are empty if there are none.
func Swapping(line *effect.Line, tasks []Task, settings Settings) (task Task, words string) {
	if line.Project == nil {
		return Task{}, ""
	}
	c := newTaskCheck(line, tasks, settings, sync.OnceValue(func() *protection { return findProtection(line, settings) }))
	for _, step := range line.Steps {
		if step.Job == nil || c.taskOf(step) != nil {
			continue
		}
		for _, entry := range c.entries {
			if words := swappingWords(step.Job, entry.Words); words != "" {
				return entry.Task, words
			}
		}
	}
	return Task{}, ""
}

// swappingWords returns the first such argument that follows start in a job, with any flag before it.
func swappingWords(job *effect.Job, start []allowlist.Arg) string {
	at := slices.IndexFunc(job.Args, func(arg effect.JobArg) bool {
		return arg.Is == effect.Swap && len(start) <= arg.Word && arg.Word < len(job.Words)
	})
	if at < 0 || !slices.EqualFunc(start, job.Words[:len(start)], func(want, got allowlist.Arg) bool { return fits(want.Text, got.Text) }) {
		return ""
	}
	last := job.Args[at].Word
	word, before := job.Words[last].Text, job.Words[last-1].Text
	if last > len(start) && text.IsDashed(before) && !text.IsDashed(word) {
		return before + " " + word
	}
	return word
}
