package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
)

func listCommand() command {
	return command{
		name:     "list",
		operands: "[PROGRAM [SUBCOMMAND...]]",
		summary:  "List the programs that can pass, or one program's flags",
		details: "It also shows the packs, which are optional sets of further reads, and what your\n" +
			"policy adds. A command passes only with the flags that are listed as accepted.",
		examples: []string{"rocheck list", "rocheck list sort", "rocheck list git diff"},
		setup: func(flags *pflag.FlagSet) action {
			asJSON := flags.Bool("json", false, "print the answer as one line of JSON")
			var judge judgeFlags
			judge.addPolicyFlag(flags)
			rootFlag := addRootFlag(flags)
			return func(_ context.Context, sys *System, operands []string) error {
				root, dir, err := locate(*rootFlag, "")
				if err != nil {
					return err
				}
				rules, err := judge.load(sys, root, dir)
				if err != nil {
					return err
				}
				sys.warn("list", slices.Concat(rules.Notices, rules.Warnings)...)
				if words := strings.Fields(strings.Join(operands, " ")); len(words) > 0 {
					return listEntry(sys.reference(*asJSON), rules, words)
				}
				sys.reference(*asJSON).Table(rules)
				return nil
			}
		},
	}
}

func listEntry(out report.Reference, rules *policy.Policy, words []string) error {
	program := cmp.Or(allowlist.Find(rules.Rules.Commands, words[0]), allowlist.Lookup(words[0]))
	entry, refusal := program, allowlist.Refusal(words[0])
	known := spellings(rules.Rules.Commands)
	for builtin := range allowlist.All() {
		known = append(known, builtin.Names()...)
	}
	depth := 1
	for ; entry != nil && depth < len(words); depth++ {
		refusal, known = entry.Forbids(words[depth]), spellings(entry.Subcommands)
		entry = allowlist.Find(entry.Subcommands, words[depth])
	}
	switch name := strings.Join(words[:depth], " "); {
	case entry != nil && slices.Contains(rules.Rules.Packs, program.Pack):
		out.Entry(name, entry, "")
	case entry != nil:
		out.Entry(name, entry, program.Pack)
	case refusal != nil:
		out.Refusal(name, refusal)
	case allowlist.Pack(name).Summary() != "":
		out.Pack(allowlist.Pack(name), rules)
	default:
		return fmt.Errorf("%q is not in the table, so it asks%s", name, text.Suggest(words[depth-1], known))
	}
	return nil
}

func spellings(entries []*allowlist.Command) []string {
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Names()...)
	}
	return names
}
