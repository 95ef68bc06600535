package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/propose"
	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
)

// widestName keeps one long task from pushing every note to the right.
const widestName = 26

// An itemList shows a proposal, with a number for each item.
type itemList struct {
	*propose.Proposal
	sys        *System
	nameWidths map[policy.Origin]int // each file's entries have a column of their own
}

func newItemList(sys *System, proposal *propose.Proposal) itemList {
	list := itemList{Proposal: proposal, sys: sys, nameWidths: map[policy.Origin]int{}}
	for _, item := range proposal.Items {
		list.nameWidths[item.Origin()] = widened(list.nameWidths[item.Origin()], item.Entry)
	}
	return list
}

func widened(width int, entry policyedit.Entry) int {
	return max(width, min(len(entry.Value), widestName))
}

func (l itemList) show(sources policy.Sources) {
	var last propose.Item
	for i, item := range l.Items {
		if i == 0 || item.Origin() != last.Origin() {
			whose := "For this project"
			if item.Origin() == policy.User {
				whose = "For all your projects"
			}
			l.sys.tell("%s, in %s", whose, item.File(sources))
			last = propose.Item{}
		}
		switch {
		case !item.Usual && (last.Usual || last.Key != item.Key):
			l.heading("Other commands of the project. Their names do not say that they test, build or check it.")
		case item.Key != last.Key:
			l.heading(string(item.Key) + ": " + item.Key.Meaning())
		}
		l.showItem(i)
		if last = item; i == len(l.Items)-1 || l.Items[i+1].Origin() != item.Origin() {
			l.sys.tell("")
		}
	}
	l.showRest(sources)
}

func (l itemList) showRest(sources policy.Sources) {
	if l.LeftOut != nil {
		l.sys.tell("Left out, so that these still ask:")
		width := 0
		for _, entry := range l.LeftOut {
			width = widened(width, entry)
		}
		for _, entry := range l.LeftOut {
			l.row("  ", width, entry)
		}
		l.sys.tell("")
	}
	if slices.ContainsFunc(l.Items, func(item propose.Item) bool { return item.Key == policyedit.Tasks && item.Chosen }) {
		l.paragraph("", "An agent that can edit files and run a task can run any code. If you do not accept that here, switch the tasks off.")
		l.sys.tell("")
	}
	if l.Unlisted > 0 {
		l.sys.tell("The project has %s more than are listed. 'rocheck audit --suggest' finds those that your agents use.", text.Counted(l.Unlisted, "command"))
	}
	if l.Project == nil {
		l.sys.tell("%s is not a project. Run 'rocheck init' in each of yours to add its tasks.", sources.Root)
	}
	if l.Items == nil {
		l.sys.tell("There is nothing to add to your policy.")
	}
}

func (l itemList) heading(sentence string) {
	l.sys.tell("")
	l.paragraph("  ", sentence)
}

func (l itemList) paragraph(indent, sentences string) {
	for _, line := range report.Wrap(sentences, l.sys.columns()-len(indent)) {
		l.sys.tell("%s%s", indent, line)
	}
}

func (l itemList) showItem(i int) {
	mark := ' '
	if l.Items[i].Chosen {
		mark = 'x'
	}
	l.row(fmt.Sprintf("%4d [%c] ", i+1, mark), l.nameWidths[l.Items[i].Origin()], l.Items[i].Entry)
}

// row keeps a note that is too long for the terminal in its column.
func (l itemList) row(start string, nameWidth int, entry policyedit.Entry) {
	const narrowestNote = 30
	left := fmt.Sprintf("%s%-*s  ", start, nameWidth, entry.Value)
	lines := report.Wrap(entry.Note, max(l.sys.columns()-len(left), narrowestNote))
	if lines == nil {
		l.sys.tell("%s", strings.TrimRight(left, " "))
	}
	for _, line := range lines {
		l.sys.tell("%s%s", left, line)
		left = strings.Repeat(" ", len(left))
	}
}
