package allowlist

import (
	"slices"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// describe reads argv for all that it would do. Package catalogue hands it to the rest of rocheck.
func describe(c *Command, argv []Arg) (call *Call, doubts []reason.Finding) {
	m := newMatcher(c, argv)
	m.describing = true
	if c.regular != nil {
		m.rest = c.regular(c, m.rest)
	}
	m.readArguments()
	m.assignOperands()
	m.call.Behavior.FlagRows = m.rows
	if check := m.call.Command.Check; check != nil && !m.call.Behavior.Does.Has(program.Exact) && onlyFlags(m.findings) {
		m.findings = append(m.findings, check(m.call)...)
	}
	return m.call, m.findings
}

// onlyFlags reports whether all the doubts are flags that were left out, so that a Check can read the rest.
func onlyFlags(doubts []reason.Finding) bool {
	return !slices.ContainsFunc(doubts, func(doubt reason.Finding) bool {
		switch doubt.Code {
		case reason.UnknownFlag, reason.FlagWrites, reason.FlagRuns, reason.FlagNetwork, reason.FlagReads, reason.FlagReveals:
			return false
		}
		return true
	})
}

// further returns the row for a word that only describe accepts, or nil.
func (m *matcher) further(name string) *Flag {
	if rows := m.call.Command.further; m.describing {
		if i := slices.IndexFunc(rows, func(row Flag) bool { return text.IsOneOf(name, row.Names) }); i >= 0 {
			return &rows[i]
		}
	}
	return nil
}

func (m *matcher) subcommand(name string) *Command {
	if other := Find(m.call.Command.others, name); other != nil && m.describing {
		return other
	}
	return Find(m.call.Command.Subcommands, name)
}

// mayBeValue reports whether the next word, which is not a subcommand, may belong to an unknown flag before one.
func (m *matcher) mayBeValue() bool {
	return m.describing && m.lost && slices.ContainsFunc(m.rest, func(arg Arg) bool { return m.subcommand(arg.Text) != nil })
}

// abbreviated returns the one long flag that getopt would take name for, if there is one.
func (m *matcher) abbreviated(name string) (string, *Flag) {
	entry := m.call.Command
	found := slices.Concat(completions(entry.AllFlags(), name), completions((&Command{Flags: entry.further}).AllFlags(), name))
	if len(found) != 1 || entry.Forbids(name) != nil {
		return name, nil
	}
	if row := m.further(found[0]); row != nil {
		return found[0], row
	}
	return found[0], entry.flag(found[0])
}
