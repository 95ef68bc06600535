package allowlist

import (
	"flag"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/text"
)

var full = flag.Bool("full", false, "try the flags of every program, not only those of the commonest")

// commonest are the programs that are tried without -full. All of them together take minutes.
const commonest = "cat head tail wc ls grep sed sort find xargs"

// A flag with the wrong arity hides the next word from the checks: a file passes
// as a value, or a forbidden flag does. So the installed tools are tried.
func TestArityAgreesWithInstalledTools(t *testing.T) {
	checkArities(t, "")
}

func TestArityAgreesWithOtherTools(t *testing.T) {
	testenv.EachToolDir(t, checkArities)
}

// isKnownDifference reports whether a tool reads a flag otherwise than its row says, in a way that hides nothing.
func isKnownDifference(program, flag string) bool {
	switch filepath.Base(program) + " " + flag {
	case "date -I", "date --iso-8601", "nl -p", "nl --no-renumber", "od --strings":
		// uutils 0.0.17 takes the next word, unless it is a flag. That word has been judged as an operand.
		return strings.Contains(program, "/cargo/")
	case "pr -w", "pr -l", "pr -o": // uutils 0.0.17 takes the next word, but reports success when it is missing
		return strings.Contains(program, "/cargo/")
	case "bash -c": // it misses a script, which is an operand and may follow other flags
		return true
	case "pdfinfo -f", "pdfinfo -l", "pdftotext -f", "pdftotext -l", "pdftotext -enc", "xmllint --xpath", "xmllint --pretty", "xmllint --encode":
		// They take the next word, but print only their usage when it is missing. The oracle hands --xpath its bait.
		return true
	case "jot -b", "jot -s", "jot -p": // it says nothing clear of a missing value, and no word can make it do more than print
		return true
	case "yq --output-format": // the Go program's flag; its value has to be the name of a format
		return true
	case "rg --engine": // version 13 lets the value be left out at the end of the line
		return true
	}
	return false
}

// checkArities tries the programs in a folder, or with none those on PATH.
func checkArities(t *testing.T, dir string) {
	t.Helper()
	needLinux(t)
	asked := map[*Flag]string{} // rows are shared, and one answer per program is enough
	for words, entry := range everyEntry() {
		var rows []*Flag
		for row := range entry.AllFlags() {
			if asked[row] != words[0] && !entry.Builtin {
				asked[row], rows = words[0], append(rows, row)
			}
		}
		program := findProgram(dir, words[0])
		if rows == nil || program == "" { // the table spans systems, so some are always missing
			continue
		}
		if !*full && !text.IsOneOf(words[0], commonest) {
			continue
		}
		t.Run(strings.Join(words, " "), func(t *testing.T) {
			t.Parallel()
			tool := newTool(t, program, words[1:], entry)
			for _, name := range tool.disagreements(rows) {
				if !isKnownDifference(program, name) {
					t.Errorf("the table is wrong about %s, or that cannot be shown: in %s it %s", name, program, tool.observe(name))
				}
			}
		})
	}
}

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the messages that this test reads are those of tools on Linux")
	}
}

// findProgram looks for an entry under each of its names.
func findProgram(dir, entry string) string {
	for _, name := range Lookup(entry).Names() {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	return ""
}

// disagreements returns the flags that the tool has, and does not read as the rows say.
// A row that lets a word pass as a value needs the tool's confirmation.
func (p *tool) disagreements(rows []*Flag) []string {
	var wrong []string
	for _, row := range rows {
		for _, name := range refereed(row) {
			if seen := p.observe(name); seen != isAbsent && (seen == takesWord) != (row.Value != None && row.Arity == Required) {
				wrong = append(wrong, name)
			}
		}
	}
	return wrong
}

// refereed returns the spellings of a row, unless it is declared to go either way or to take a whole command.
func refereed(row *Flag) []string {
	if row.Arity == IfPresent || row.Value == Exec || row.Role == valueOrOperand || row.Role == valueJoined {
		return nil
	}
	return slices.DeleteFunc(strings.Fields(row.Names), func(name string) bool { return name == BareNumber || !text.IsDashed(name) })
}

// Each flag in turn is given the opposite arity in a copy of its entry, and the referee has to object.
func TestEveryWrongArityIsCaught(t *testing.T) {
	needLinux(t)
	// The flags of BSD's that GNU's tool lacks, and so cannot referee.
	for _, test := range []struct{ program, pkg, absent string }{
		{"grep", "grep", "-S --include-dir -p"},
		{"sed", "sed", "-a -H"},
		{"sort", "coreutils", ""},
	} {
		t.Run(test.program, func(t *testing.T) {
			t.Parallel()
			entry := Lookup(test.program)
			tool := newTool(t, testenv.Tool(t, test.program, test.pkg), nil, entry)
			caught, all := map[bool]int{}, map[bool]int{}
			for row := range entry.AllFlags() {
				wasSwitch := row.Value == None || row.Arity == Attached
				for _, name := range refereed(row) {
					all[wasSwitch]++
					if len(tool.disagreements(slices.Collect(withOppositeArity(test.program, name, wasSwitch).AllFlags()))) > 0 {
						caught[wasSwitch]++
					} else if !text.IsOneOf(name, test.absent) {
						t.Errorf("a wrong arity for %s goes unnoticed: it %s", name, tool.observe(name))
					}
				}
			}
			if wrong := tool.disagreements(slices.Collect(entry.AllFlags())); wrong != nil {
				t.Errorf("the referee objects to %q with no mutation", wrong)
			}
			t.Logf("caught %d of %d switches, and %d of %d flags with a value", caught[true], all[true], caught[false], all[false])
		})
	}
}

// withOppositeArity returns a copy of an entry in which one flag has moved to a wrong row.
func withOppositeArity(program, flag string, wasSwitch bool) *Command {
	entry := Lookup(program)
	row := entry.flag(flag)
	row.Names = strings.Join(slices.DeleteFunc(strings.Fields(row.Names), func(name string) bool { return name == flag }), " ")
	wrong := Flag{Names: flag}
	if wasSwitch {
		wrong.Value = Text
	}
	entry.Flags = append(entry.Flags, wrong)
	return entry
}
