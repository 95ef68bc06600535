package cli

import (
	"fmt"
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
	sys       *System
	nameWidth int
}

func newItemList(sys *System, proposal *propose.Proposal) itemList {
	list := itemList{Proposal: proposal, sys: sys}
	for _, item := range proposal.Items {
		list.nameWidth = max(list.nameWidth, min(len(item.Value), widestName))
	}
	return list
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
			l.heading(item.Key.Meaning())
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
		for _, entry := range l.LeftOut {
			l.row("  ", entry)
		}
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
	for _, line := range report.Wrap(sentence, l.sys.columns()-2) {
		l.sys.tell("  %s", line)
	}
}

func (l itemList) showItem(i int) {
	mark := ' '
	if l.Items[i].Chosen {
		mark = 'x'
	}
	l.row(fmt.Sprintf("%4d [%c] ", i+1, mark), l.Items[i].Entry)
}

// row keeps a note that is too long for the terminal in its column.
func (l itemList) row(start string, entry policyedit.Entry) {
	const narrowestNote = 30
	left := fmt.Sprintf("%s%-*s  ", start, l.nameWidth, entry.Value)
	lines := report.Wrap(entry.Note, max(l.sys.columns()-len(left), narrowestNote))
	if lines == nil {
		l.sys.tell("%s", strings.TrimRight(left, " "))
	}
	for _, line := range lines {
		l.sys.tell("%s%s", left, line)
		left = strings.Repeat(" ", len(left))
	}
}
