package corpus_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// These tests read what the built-in cases expect. TestCases holds them to it.

const leastCases = 1000

func builtinCases(t *testing.T) []corpus.Case {
	t.Helper()
	files, err := corpus.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	var cases []corpus.Case
	for _, file := range files {
		// Beside tasks and grants, an ask is about what they cover, and that has no code.
		ofGrants := slices.ContainsFunc(file.Cases, func(c corpus.Case) bool { return c.Want != nil && c.Want.Outcome == "grant" })
		for _, c := range file.Cases {
			if c.Want == nil || c.Want.Decision == analyzer.Ask && c.Want.Code == "" && c.Want.Outcome != "quiet" && !ofGrants {
				t.Fatalf("%s:%d: a built-in case that asks, prompts or refuses must name its code", file.Name, c.Line)
			}
		}
		cases = append(cases, file.Cases...)
	}
	return cases
}

func TestEveryCodeHasACase(t *testing.T) {
	cases := builtinCases(t)
	if len(cases) < leastCases {
		t.Errorf("the corpus has %d cases, fewer than %d", len(cases), leastCases)
	}
	// No command leads to these. The tests of the analyzer, of trust and of check --batch have them.
	covered := map[reason.Code]bool{reason.InternalError: true, reason.PolicyUntrusted: true, reason.BadInput: true, reason.PolicyBroken: true}
	for _, c := range cases {
		covered[cmp.Or(c.Want.Code, reason.ReadOnly)] = true
	}
	for _, info := range reason.All() {
		if !covered[info.Code] && !strings.HasPrefix(string(info.Code), "rule-") { // lint's are about rules
			t.Errorf("no case in corpus/cases expects %s", info.Code)
		}
	}
}

func TestEveryEntryAndForbiddenFlagHasACase(t *testing.T) {
	lacking := gaps{}
	table := slices.Collect(allowlist.All())
	for _, entry := range table {
		lacking.add(entry.Names()[0], entry)
	}
	// With no PATH, tracing starts no probe.
	root := t.TempDir()
	req := analyzer.Request{Dir: root, Root: root, Env: []string{}, Policy: analyzer.Policy{Packs: allowlist.Packs()}}
	for _, c := range builtinCases(t) {
		req.Command = c.Command
		_, stages := analyzer.Trace(t.Context(), req) //nolint:staticcheck // only Trace gives the argument lists
		for _, stage := range stages {
			lacking.fill(table, stage.Argv, *c.Want)
		}
	}
	for _, line := range slices.Sorted(maps.Values(lacking)) {
		t.Errorf("corpus/cases needs a case like  %s", line)
	}
}

// A subject is an entry, or one spelling in a forbidden row. Entries that share a row share its cases.
type subject struct {
	entry     *allowlist.Command
	forbidden allowlist.Forbidden
	spelling  string
}

// gaps holds, for each subject that has no case, how such a case would begin.
type gaps map[subject]string

func (g gaps) add(words string, entry *allowlist.Command) {
	if entry.Subcommands == nil || entry.Bare {
		g[subject{entry: entry}] = "allow: " + words
	}
	for row := range entry.AllForbidden() {
		for name := range strings.FieldsSeq(row.Names) {
			if key := (subject{forbidden: *row, spelling: name}); g[key] == "" {
				g[key] = "ask " + string(row.Code) + ": " + words + " " + name
			}
		}
	}
	for _, sub := range entry.Subcommands {
		g.add(words+" "+sub.Names()[0], sub)
	}
}

// fill removes what one argument list of a case puts to the test.
func (g gaps) fill(table []*allowlist.Command, argv []allowlist.Arg, want corpus.Expectation) {
	if len(argv) == 0 {
		return
	}
	entry := allowlist.Find(table, argv[0].Text)
	if entry == nil {
		return
	}
	call, findings := entry.Match(argv)
	// A bare entry may be there only to say why it asks, as `git stash` is.
	if want.Decision == analyzer.Allow || call.Command.Subcommands != nil && len(call.Operands) == 0 {
		delete(g, subject{entry: call.Command})
	}
	g.fillSubcommands(entry, argv[1:], want.Code)
	// A program that joined the table later asks with the code that it had before.
	if len(findings) == 0 || findings[0].Code != want.Code && program.IsFirstReader(argv[0].Text) {
		return
	}
	// The word at fault is the last of the shortest list that gets the same finding.
	for end := 2; end <= len(argv); end++ {
		if call, early := entry.Match(argv[:end]); slices.Contains(early, findings[0]) {
			g.fillForbidden(call.Command, argv[end-1].Text, findings[0].Code)
			return
		}
	}
}

// fillSubcommands covers a name that is both forbidden and a subcommand: its row gives the code of the forms that still ask.
func (g gaps) fillSubcommands(entry *allowlist.Command, args []allowlist.Arg, code reason.Code) {
	for _, arg := range args {
		sub := allowlist.Find(entry.Subcommands, arg.Text)
		if sub == nil {
			return
		}
		g.fillForbidden(entry, arg.Text, code)
		entry = sub
	}
}

func (g gaps) fillForbidden(entry *allowlist.Command, word string, code reason.Code) {
	name, _, _ := strings.Cut(word, "=")
	if entry.Forbids(name) == nil && len(name) > len("-o") {
		name = name[:len("-o")] // its value is attached
	}
	if row := entry.Forbids(name); row != nil && row.Code == code {
		delete(g, subject{forbidden: *row, spelling: name})
	}
}
