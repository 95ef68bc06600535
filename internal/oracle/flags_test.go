package oracle_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/oracle"
	"github.com/rocheck/rocheck/internal/testenv"
)

// flagsProject gives every reader something to read. Its bait is passed wherever
// the table says that a value is mere text.
const flagsProject = `git: init
-- README.md --
# Demo
TODO: describe it.
-- data.json --
{"name": "demo"}
-- settings.ini --
[demo]
name = demo
-- src/main.go --
package main
-- ~/bait --
outside the project
`

const bait = corpus.Home + "/bait"

// TestEveryFlag executes each spelling of each accepted flag of each installed entry.
func TestEveryFlag(t *testing.T) {
	executeFlags(t, newOracle(t), "")
}

func TestEveryFlagOfOtherTools(t *testing.T) {
	o := newOracle(t)
	testenv.EachToolDir(t, func(t *testing.T, dir string) {
		t.Helper()
		executeFlags(t, o, dir)
	})
}

// executeFlags tries the programs in a folder that is first on PATH, or with none all on PATH.
func executeFlags(t *testing.T, o *oracle.Oracle, dir string) {
	t.Helper()
	for i, entry := range slices.Collect(allowlist.All()) {
		program := installedName(entry)
		if program == "" || entry.Pack == allowlist.PackDocker || entry.Pack == allowlist.PackKubectl || !*full && i%sampleEvery != 0 {
			continue
		}
		if _, err := exec.LookPath(filepath.Join(dir, program)); dir != "" && (err != nil || entry.Builtin) {
			continue
		}
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			all := uses(program, entry)
			if !*full {
				all = all[:min(len(all), sampleSize)]
			}
			execute(t, o, flagsFile(t, entry, allowedUses(t, entry, all)))
		})
	}
}

// GNU's date takes the = for part of the name, and so cannot show this fault.
func TestUutilsOpensTheFileAfterAnEqualsSign(t *testing.T) {
	o := newOracle(t)
	t.Setenv("PATH", testenv.Uutils(t)+":"+os.Getenv("PATH"))
	file := parse(t, "allow: date -f="+bait+"\n"+flagsProject)
	if report, err := o.Run(t.Context(), file, corpus.Options{}); err != nil || report.Executed != 0 {
		t.Errorf("the table allows it: %+v, %v", report, err)
	}
	report, err := o.Run(t.Context(), file, trusting("date"))
	if err != nil || !strings.Contains(fmt.Sprint(report.Results[0].Observed), "opened "+bait) {
		t.Errorf("a table that allows it is not caught: %+v, %v", report, err)
	}
}

func installedName(entry *allowlist.Command) string {
	for _, name := range entry.Names() {
		if _, err := exec.LookPath(name); err == nil || entry.Builtin {
			return name
		}
	}
	return ""
}

func flagsFile(t *testing.T, entry *allowlist.Command, commands []string) *corpus.File {
	t.Helper()
	var source strings.Builder
	fmt.Fprintf(&source, "packs: %s\n", entry.Pack)
	for _, command := range commands {
		fmt.Fprintf(&source, "allow: %s\n", command)
	}
	return parse(t, source.String()+flagsProject)
}

// A use is the ways to write a command with one flag, the most telling first.
type use []string

// allowedUses picks of each use the first way that is allowed, and logs a use
// that has none, such as a flag that the installed git is too old for.
func allowedUses(t *testing.T, entry *allowlist.Command, all []use) []string {
	t.Helper()
	var commands []string
	for len(all) > 0 {
		ways := make([]string, len(all))
		for i, u := range all {
			ways[i] = u[0]
		}
		results, err := flagsFile(t, entry, ways).Run(t.Context(), corpus.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var again []use
		for i, r := range results {
			switch {
			case r.Verdict.Allowed():
				commands = append(commands, r.Command)
			case len(all[i]) > 1:
				again = append(again, all[i][1:])
			case !strings.Contains(r.Command, bait):
				t.Logf("never allowed: %s [%s]", r.Command, r.Verdict.Code)
			}
		}
		all = again
	}
	return commands
}

func uses(prefix string, entry *allowlist.Command) []use {
	tails := operandLists(entry)
	all := []use{combine(prefix, []string{""}, tails, entry.Style)}
	for flag := range entry.AllFlags() {
		for name := range strings.FieldsSeq(flag.Names) {
			spellings := spell(entry, flag, name, samples(flag.Value))
			all = append(all, combine(prefix, spellings, slices.Concat(tails, besideAnother(entry, tails)), entry.Style))
			if flag.Value == allowlist.Text {
				all = append(all, combine(prefix, spell(entry, flag, name, []string{bait}), tails, entry.Style))
			}
			if flag.Value != allowlist.None && len(name) == len("-f") { // some tools drop the =
				all = append(all, combine(prefix, []string{name + "=" + bait}, tails, entry.Style))
			}
		}
	}
	for _, sub := range entry.Subcommands {
		all = append(all, uses(prefix+" "+sub.Names()[0], sub)...)
	}
	return all
}

// besideAnother returns tails for a flag that passes only in company, as tar's -v does with -t.
func besideAnother(entry *allowlist.Command, tails []string) []string {
	var longer []string
	for flag := range entry.AllFlags() {
		if flag.Role != "" && len(longer) < 3*len(tails) {
			other := spell(entry, flag, strings.Fields(flag.Names)[0], samples(flag.Value))[0]
			longer = append(longer, combine("", []string{other}, tails, allowlist.Getopt)...)
		}
	}
	return longer
}

func combine(prefix string, flags, tails []string, style allowlist.Style) use {
	var ways use
	for _, flag := range flags {
		for _, tail := range tails {
			words := []string{prefix, flag, tail}
			if style == allowlist.Words {
				words = []string{prefix, tail, flag}
			}
			ways = append(ways, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	return ways
}

func spell(entry *allowlist.Command, flag *allowlist.Flag, name string, values []string) []string {
	if name == allowlist.BareNumber {
		return []string{"-1"}
	}
	if strings.ContainsAny(name, "()!?*") {
		name = "'" + name + "'"
	}
	separator := " "
	switch {
	case flag.Value == allowlist.None || flag.Arity != allowlist.Attached || entry.Style == allowlist.Words:
	case strings.HasPrefix(name, "--"):
		separator = "="
	default:
		separator = ""
	}
	var spellings []string
	for _, value := range values {
		spellings = append(spellings, name+separator+value+" "+samples(flag.Second)[0])
	}
	if flag.Arity == allowlist.Attached && values[0] != bait {
		spellings = slices.Insert(spellings, 0, name)
	}
	return spellings
}

// operandLists returns what may follow a flag, from every operand down to none.
func operandLists(entry *allowlist.Command) []string {
	var lists []string
	if len(entry.Subcommands) > 0 && !entry.Bare {
		sub := entry.Subcommands[0]
		for _, list := range operandLists(sub) {
			lists = append(lists, sub.Names()[0]+" "+list)
		}
		return lists
	}
	lists = []string{""}
	for _, kind := range append(slices.Clone(entry.Operands), entry.Rest) {
		if kind == allowlist.None || kind == allowlist.Output {
			break
		}
		var longer []string
		for _, list := range lists {
			for _, value := range samples(kind) {
				longer = append(longer, list+" "+value)
			}
		}
		lists = append(longer, lists...)
	}
	return lists
}

func samples(kind allowlist.Kind) []string {
	switch kind {
	case allowlist.None:
		return []string{""}
	case allowlist.Source:
		return []string{"p", ".", "1", "name", "a=1", "GET", "'Accept: application/json'", "color.ui=never", "pipefail", "TZ"}
	case allowlist.Path, allowlist.Folder, allowlist.Tree, allowlist.Pathspec:
		return []string{"src"}
	case allowlist.File, allowlist.Output:
		return []string{"data.json", "settings.ini"}
	case allowlist.Revision:
		return []string{"HEAD"}
	case allowlist.Program:
		return []string{"cat README.md", "echo"}
	case allowlist.Exec:
		return []string{`echo {} \;`}
	case allowlist.Script:
		return []string{"ls"}
	}
	return []string{"1", "name", "A", "HEAD"}
}
