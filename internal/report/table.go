package report

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/policy"
)

// Table writes the programs that can pass, the packs, and what the policy adds.
func (p Printer) Table(rules *policy.Policy) {
	var programs, packs []row
	for entry := range allowlist.All() {
		if entry.Pack == "" {
			programs = append(programs, row{entry.Name, entry.Summary})
		}
	}
	for _, pack := range allowlist.Packs() {
		packs = append(packs, packRow(pack, rules))
	}
	p.printf("%s\n", p.paint(bold, "Programs"))
	p.rows(indent, sorted(programs))
	p.section("Packs", packs)
	for _, origin := range [...]policy.Origin{policy.Managed, policy.User, policy.Project, policy.Superproject} {
		p.section("From "+origin.Title(), policyRows(rules, origin))
	}
	p.printf("\n'rocheck list PROGRAM' shows a program's flags.\n")
}

// Pack writes what one pack allows, and whether it is on.
func (p Printer) Pack(pack allowlist.Pack, rules *policy.Policy) {
	p.rows("", []row{packRow(pack, rules)})
}

func packRow(pack allowlist.Pack, rules *policy.Policy) row {
	state, detail := " (off)", pack.Summary()
	if slices.Contains(rules.Rules.Packs, pack) {
		state = " (on)"
	}
	if programs := programsOf(pack); len(programs) > 0 {
		detail += "; adds " + strings.Join(programs, " ")
	}
	return row{string(pack) + state, detail}
}

func programsOf(pack allowlist.Pack) []string {
	programs := []string{}
	for entry := range allowlist.All() {
		if entry.Pack == pack {
			programs = append(programs, entry.Names()...)
		}
	}
	return programs
}

func policyRows(rules *policy.Policy, origin policy.Origin) []row {
	var rows []row
	for _, setting := range rules.Settings() {
		if setting.Layer == origin {
			rows = append(rows, row{setting.Key, setting.Value})
		}
	}
	return rows
}
