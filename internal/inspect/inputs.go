package inspect

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// checkScriptIsHere refuses a missing script, which bash -n goes on to seek on PATH.
func (s Site) checkScriptIsHere(call *allowlist.Call) []reason.Finding {
	if !call.Has(program.ParsesOnly) || len(call.Operands) == 0 {
		return nil
	}
	if script := call.Operands[0]; !strings.Contains(script.Text, "/") && !s.exists(script.Text) {
		return ask(reason.UnknownFlag.At(script.Span, "%s is not here, so %s would look for it on PATH", script.Text, call.Name).
			WithHint("start its name with ./"))
	}
	return nil
}

// checkZshScript refuses a script with a process substitution, for which even zsh -n makes files and starts a process.
func (s Site) checkZshScript(call *allowlist.Call) []reason.Finding {
	if findings := s.checkScriptIsHere(call); findings != nil || !s.mayRead(call.Operands[0]) {
		return findings
	}
	script := call.Operands[0]
	text, err := s.read(script.Text, maxFile)
	if err != nil || strings.HasPrefix(script.Text, "/dev/") || mayHoldProcess(strings.ReplaceAll(text, "\\\n", "")) {
		return ask(reason.CommandRuns.At(script.Span, "%s may hold a process substitution, which zsh sets up even with -n", script.Text))
	}
	return nil
}

// mayHoldProcess looks for <(, >( and an =( that is no assignment of an array.
func mayHoldProcess(script string) bool {
	const nameBytes = text.Letters + text.Digits + "_"
	pieces := strings.Split(script, "=(")
	return strings.Contains(script, "<(") || strings.Contains(script, ">(") ||
		slices.ContainsFunc(pieces[:len(pieces)-1], func(before string) bool { return strings.TrimRight(before, nameBytes) == before })
}

// checkNoThinArchive refuses the kind of archive that holds paths in place of members.
func (s Site) checkNoThinArchive(call *allowlist.Call) []reason.Finding {
	const magic = "!<thin>"
	for _, file := range call.Values() {
		if file.Kind != allowlist.File || !s.mayRead(file) {
			continue
		}
		if s.start(file.Text, len(magic)) == magic {
			return ask(reason.FlagReads.At(file.Span, "%s is a thin archive, so %s would open the files that it names", file.Text, call.Name))
		}
	}
	return nil
}

// mayRead reports whether a named file passes. What is said of any other must not depend on its contents.
func (s Site) mayRead(file allowlist.Value) bool {
	return s.Project.Check(s.Dir, file.Text, file.Span) == nil
}

// checkSums judges the files that are named in the lists given to sha256sum -c.
func (s Site) checkSums(call *allowlist.Call) []reason.Finding {
	uses := call.Uses(program.ChecksSums)
	if uses == nil {
		return nil
	}
	refusal := ask(reason.FlagReads.At(uses[0].Span, "%s makes %s read the files named in a list, and not all are known to pass", uses[0].Name, call.Name).
		WithHint("print the sums, and compare them with diff"))
	if len(call.Operands) == 0 {
		return refusal
	}
	for _, list := range call.Operands {
		if list.Text == "-" || strings.HasPrefix(list.Text, "/dev/") || !s.mayRead(list) {
			return refusal
		}
		text, err := s.read(list.Text, maxFile)
		if err != nil || text == "" {
			return refusal
		}
		for line := range strings.Lines(text) {
			file := list
			if file.Text = summedFile(strings.TrimSuffix(line, "\n")); file.Text == "" || !s.mayRead(file) {
				return refusal
			}
			call.Stray = append(call.Stray, file)
		}
	}
	return nil
}

// summedFile returns the name in a line "SUM  NAME" or "SUM *NAME", or "" if tools could read the line otherwise.
func summedFile(line string) string {
	rest := strings.TrimLeft(line, "0123456789abcdefABCDEF")
	if rest == line || !strings.HasPrefix(rest, "  ") && !strings.HasPrefix(rest, " *") {
		return ""
	}
	name := rest[len("  "):]
	if name == "-" || strings.TrimSpace(name) != name || strings.ContainsAny(name, "\\\r\x00()") {
		return ""
	}
	return name
}
