package propose

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/discover"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// These keep the proposal short enough to be read. Tasks nearest to the root come first.
const (
	mostUsual   = 60
	mostOthers  = 20
	mostLeftOut = 20
	longestNote = 110
)

// addTasks chooses the routine tasks, and only offers the others.
func (p *Proposal) addTasks(tasks []discover.Task) {
	trusted := slices.Concat(p.User.Layer.Tasks(), p.Project.Layer.Tasks())
	var others []Item
	usual := 0
	for _, found := range tasks {
		task, err := judge.NewTask(found.Command, "")
		entry := policyedit.Entry{Key: policyedit.Tasks, Value: found.Command, Note: brief(found.Runs)}
		if strings.Contains(found.File, "/") && !strings.HasSuffix(found.Command, found.File) {
			entry.Note += " (" + text.Visible(found.File) + ")"
		}
		switch {
		case slices.ContainsFunc(trusted, task.IsPartOf):
		case found.Harm != "" && len(p.LeftOut) < mostLeftOut:
			p.leaveOut(entry, found.Harm)
		case found.Harm == "" && (err != nil || !found.Routine && entry.Barred(p.limits, p.root) != nil):
		case found.Harm == "" && found.Routine && usual < mostUsual:
			p.offer(entry)
			usual, trusted = usual+1, append(trusted, task)
		case found.Harm == "" && !found.Routine && len(others) < mostOthers:
			others = append(others, Item{Entry: entry})
		default:
			p.Unlisted++
		}
	}
	p.Items = append(p.Items, others...)
}

// brief makes one short line of a project's text. It goes into a file that may be committed, so credentials are masked.
func brief(note string) string {
	runes := []rune(strings.Join(strings.Fields(redact.Mask(note)), " "))
	if len(runes) > longestNote {
		return string(runes[:longestNote]) + "..."
	}
	return string(runes)
}
