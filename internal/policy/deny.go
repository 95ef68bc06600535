package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

// A Denial is a command that the hook refuses.
type Denial struct {
	Command effect.Pattern
	Message string // for the agent; may be empty
}

// A denyEntry is a [[deny]] table.
type denyEntry struct {
	spelling
	message string
}

// withheldMessage stands in for the message of an untrusted file, which a stranger may have written for the agent to obey.
const withheldMessage = "The project's policy is not trusted, so its message is left out. Ask the user how to go on."

// denials reads the value of deny. Any other form than a list of tables is a fault, beside which its commands still hold.
func (d *decoder) denials(list *tomldoc.Value) []denyEntry {
	items := []*tomldoc.Value{list}
	if list.Kind != tomldoc.String && list.Kind != tomldoc.Table && list.Kind != tomldoc.InlineTable {
		items = d.items(list)
	} else if list.Kind != tomldoc.String {
		d.fail(list.Line, "deny takes a list of tables: head each with [[deny]]")
	}
	var entries []denyEntry
	for _, item := range items {
		if item.Kind == tomldoc.String {
			d.fail(item.Line, "deny takes tables: write [[deny]], and below it command = %q", item.Text)
			entries = append(entries, denyEntry{spelling: d.denied(item)})
			continue
		}
		d.table(item, tableKeys("deny")...)
		d.required(item, "command")
		d.restrictions(item)
		message := strings.Join(strings.Fields(d.text(item.Get("message"))), " ")
		for _, field := range item.Items {
			if field.Key != "command" {
				continue
			}
			for _, command := range append([]*tomldoc.Value{field}, field.Items...) {
				if command.Kind == tomldoc.String && d.filled(command) != "" {
					entries = append(entries, denyEntry{d.denied(command), message})
				}
			}
		}
	}
	return entries
}

func (d *decoder) denied(v *tomldoc.Value) spelling {
	s := d.askFirst(v, d.readings < tomldoc.MostValues)
	d.readings += len(s.readings)
	return s
}

// denials returns the layer's entries as they take effect.
func (l *Layer) denials() []Denial {
	var all []Denial
	for _, entry := range l.deny {
		if entry.message != "" && !l.InForce() {
			entry.message = withheldMessage
		}
		for _, reading := range entry.readings {
			all = append(all, Denial{effect.Pattern(reading), entry.message})
		}
	}
	return all
}

// hasMessages reports whether the file has words for the agent, which in a project's need trust.
func (l *Layer) hasMessages() bool {
	return slices.ContainsFunc(l.deny, func(entry denyEntry) bool { return entry.message != "" })
}

// Denies returns a finding for each entry of deny that a line matches. Its hint is the entry's message.
func (p *Policy) Denies(line *effect.Line) []reason.Finding {
	var found []reason.Finding
	for _, denial := range p.Deny {
		if span, matches := line.Find(denial.Command); matches {
			finding := policyrule.Mark(reason.PolicyDeny.At(span, "the policy denies %s", denial.Command).WithHint(denial.Message), "deny", string(denial.Command))
			if !slices.Contains(found, finding) {
				found = append(found, finding)
			}
		}
	}
	return p.Attribute(found)
}
