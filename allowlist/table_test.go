package allowlist

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// everyEntry yields each entry and subcommand, with the words that lead to it.
func everyEntry() iter.Seq2[[]string, *Command] {
	return func(yield func([]string, *Command) bool) {
		for entry := range All() {
			if !descend(nil, entry, yield) {
				return
			}
		}
	}
}

func descend(parents []string, entry *Command, yield func([]string, *Command) bool) bool {
	words := append(slices.Clone(parents), entry.Names()[0])
	more := yield(words, entry)
	for i := 0; more && i < len(entry.Subcommands); i++ {
		more = descend(words, entry.Subcommands[i], yield)
	}
	return more
}

func TestTableIsValid(t *testing.T) {
	var programs []string
	for entry := range All() {
		programs = append(programs, entry.Names()...)
	}
	for _, name := range repeated(programs) {
		t.Errorf("%s has two entries", name)
	}
	for words, entry := range everyEntry() {
		for _, fault := range faults(entry) {
			t.Errorf("%s: %s", strings.Join(words, " "), fault)
		}
	}
}

func TestInvalidEntriesAreCaught(t *testing.T) {
	output := Forbidden{Names: "-o", Code: reason.FlagWrites, Does: "write"}
	for want, entry := range map[string]Command{
		"has no summary":         {},
		"lists -o twice":         {Flags: []Flag{{Names: "-o"}}, Shared: []*Options{{Forbidden: []Forbidden{output}}}},
		"lists -a twice":         {Flags: []Flag{{Names: "-a -b"}, {Names: "-a"}}},
		"gives -a two meanings":  {Shared: []*Options{{Flags: []Flag{{Names: "-a"}}}, {Flags: []Flag{{Names: "-a", Value: File}}}}},
		"lists show twice":       {Subcommands: []*Command{{Name: "show"}, {Name: "view show"}}},
		"-o has no declared":     {Forbidden: []Forbidden{{Names: "-o", Code: "typo", Does: "write"}}},
		"-o does not say":        {Forbidden: []Forbidden{{Names: "-o", Code: reason.FlagWrites}}},
		"--a=b cannot be":        {Flags: []Flag{{Names: "--a=b"}}},
		"-a has an arity":        {Flags: []Flag{{Names: "-a", Arity: Attached}}},
		"is in the unknown pack": {Pack: "typo"},
	} {
		if got := strings.Join(faults(&entry), "; "); !strings.Contains(got, want) {
			t.Errorf("got %q, want a fault that %s", got, want)
		}
	}
}

func faults(entry *Command) []string {
	var found, spellings []string
	require := func(holds bool, format string, args ...any) {
		if !holds {
			found = append(found, fmt.Sprintf(format, args...))
		}
	}
	require(entry.Summary != "", "has no summary")
	require(entry.Pack == "" || entry.Pack.Summary() != "", "is in the unknown pack %s", entry.Pack)
	for row := range entry.AllFlags() {
		require(row.Value != None || row.Arity == Required && row.Second == None, "%s has an arity but no value", row.Names)
		for name := range strings.FieldsSeq(row.Names) {
			require(entry.Style == Words || text.IsDashed(name) && !strings.Contains(name, "="), "%s cannot be matched", name)
			if !slices.Contains(spellings, name) {
				spellings = append(spellings, name)
			}
		}
	}
	for row := range entry.AllForbidden() {
		_, declared := reason.Lookup(row.Code)
		require(declared, "%s has no declared code", row.Names)
		require(row.Does != "", "%s does not say what it does", row.Names)
		spellings = append(spellings, strings.Fields(row.Names)...)
	}
	for _, subcommand := range entry.Subcommands {
		if !subcommand.Behavior.Does.Has(program.LaterForm) { // whose other forms stay forbidden
			spellings = append(spellings, subcommand.Names()...)
		}
	}
	for _, name := range repeated(spellings) {
		found = append(found, "lists "+name+" twice")
	}
	return append(found, repeatedFlags(entry)...)
}

// repeatedFlags allows two kinds of repetition: an entry may override a shared
// flag, and two shared sets may hold the same flag with the same meaning.
func repeatedFlags(entry *Command) []string {
	var found []string
	groups := [][]Flag{entry.Flags}
	for _, options := range entry.Shared {
		groups = append(groups, options.Flags)
	}
	own := Command{Flags: entry.Flags}
	for _, group := range groups {
		var names []string
		for _, row := range group {
			for name := range strings.FieldsSeq(row.Names) {
				names = append(names, name)
				used := *entry.flag(name)
				if used.Names = row.Names; used != row && own.flag(name) == nil {
					found = append(found, "gives "+name+" two meanings")
				}
			}
		}
		for _, name := range repeated(names) {
			found = append(found, "lists "+name+" twice")
		}
	}
	return found
}

func repeated(names []string) []string {
	var twice []string
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			twice = append(twice, name)
		}
	}
	return twice
}
