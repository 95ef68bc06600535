package allowlist

import (
	"runtime"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// The roles of the flags that may stand beside ps -e.
const (
	psEvery   Role = "ps-every"
	psPreset  Role = "ps-preset"
	psColumns Role = "ps-columns"
	psLayout  Role = "ps-layout"
)

// psLetters are the flags without a dash that only select processes or columns.
const psLetters = "auxwfjlcrmvh"

// checkPs rules out each way of showing environments: the letter e, a column, and a misread -e.
func checkPs(call *Call) []reason.Finding {
	if every := call.Uses(psEvery); len(every) > 0 && !selectsEvery(call) {
		return ask(reason.FlagReveals.At(every[0].Span, "on this line ps may take -e to mean: show environments").
			WithHint("use -A"))
	}
	var findings []reason.Finding
	for _, use := range call.Uses(psColumns) {
		findings = append(findings, checkPsColumns(use.Value)...)
	}
	operands := call.Operands
	if len(call.Flags) == 0 && len(operands) == 2 && strings.TrimLeft(operands[0].Text, psLetters) == "o" {
		return checkPsColumns(operands[1]) // ps axo pid,command
	}
	for _, operand := range operands {
		switch other := strings.Trim(operand.Text, psLetters+text.Digits+","); {
		case strings.EqualFold(other, "e"):
			findings = append(findings, reason.FlagReveals.At(operand.Span, "%s makes ps show environments", other))
		case other != "":
			findings = append(findings, reason.UnknownFlag.At(operand.Span, "%s is not among the flags of ps that are known to only read", operand.Text))
		}
	}
	return findings
}

// selectsEvery reports whether -e surely means every process. It never does on
// the BSDs. Linux's ps reads a line again in their style if it finds fault with
// it, as with -ex, so only the plainest lines may pass.
func selectsEvery(call *Call) bool {
	plain := !slices.ContainsFunc(call.Flags, func(use Use) bool { return use.Role == "" })
	conflicting := call.Has(psPreset) && call.Has(psColumns)
	return (runtime.GOOS == "linux" || runtime.GOOS == "darwin") && plain && !conflicting && len(call.Operands) == 0
}

func checkPsColumns(columns Value) []reason.Finding {
	if strings.Contains(strings.ToLower(columns.Text), "env") {
		return ask(reason.FlagReveals.At(columns.Span, "the columns %s may make ps show environments", columns.Text))
	}
	return nil
}
