package allowlist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// This file has the checks that several families of tools share.

// Roles of the flags whose value not every implementation finds in the same place.
const (
	valueApart  Role = "value-apart"  // some read attached letters, or a next word with a dash, as further flags
	valueJoined Role = "value-joined" // some take the next word for its value, and some for an operand

	// valueOrOperand is like valueJoined, but the next word passes if it does both
	// as the value and as an operand.
	valueOrOperand Role = "value-or-operand"
)

// checkValues refuses the spellings of a flag's value that implementations read differently.
func checkValues(call *Call) []reason.Finding {
	var findings []reason.Finding
	for _, use := range call.Flags {
		if hint := plainerSpelling(use); hint != "" {
			findings = append(findings, valueDisputed(call, use, hint))
		}
	}
	return findings
}

func valueDisputed(call *Call, use Use, hint string) reason.Finding {
	return reason.BadArgument.At(use.Span, "versions of %s disagree on what the value of %s is", call.Name, use.Name).WithHint(hint)
}

// plainerSpelling returns advice, or "" if all implementations find the same value.
func plainerSpelling(use Use) string {
	value := use.Value
	attached := value.Kind != None && value.Span == use.Span
	short := !strings.HasPrefix(use.Name, "--")
	switch {
	case use.Role == valueJoined && value.Kind == None:
		return "write " + use.Name + "=VALUE"
	case use.Role == valueApart && strings.HasPrefix(value.Text, "-"):
		return "give " + use.Name + " a value, or put it last"
	case use.Role == valueApart && short && attached && (value.Unknown || !text.ConsistsOf(value.Text, text.Digits)),
		// ugrep, rg and fd drop the = of -f=FILE, and ugrep goes on to the next word if nothing is left.
		attached && strings.HasPrefix(value.Text, "=") && (value.Kind != Text || value.Text == "="),
		attached && value.Text == "":
		return "put a space between " + use.Name + " and its value"
	}
	return ""
}

// checkValueOrOperand refuses a value that the other implementations would take for flags.
// The flag's row gives the value the kind of the operand that it may be.
func checkValueOrOperand(call *Call) []reason.Finding {
	for _, use := range call.Uses(valueOrOperand) {
		value := use.Value
		if first, _ := utf8.DecodeRuneInString(value.Text); text.IsDashed(value.Text) || !use.Detached && unicode.IsLetter(first) {
			return ask(reason.BadArgument.At(value.Span, "%s is the value of %s to some versions of %s, and a flag to others",
				value.Text, use.Name, call.Name).WithHint("put " + use.Name + " after the other flags, and a space before its value"))
		}
	}
	return nil
}

// checkUnbundled is for a program that reads the first letter of a flag and ignores the rest.
func checkUnbundled(call *Call) []reason.Finding {
	for i := 1; i < len(call.Flags); i++ {
		if span := call.Flags[i].Span; span == call.Flags[i-1].Span {
			return ask(reason.BadArgument.At(span, "%s does not read bundled flags", call.Name).
				WithHint("give each flag its own dash"))
		}
	}
	return nil
}

// checkCountStandsAlone refuses -5c. In that old form the letter is a unit, so
// the next word is a file and not the value of -c.
func checkCountStandsAlone(call *Call) []reason.Finding {
	for i := 1; i < len(call.Flags); i++ {
		count, use := call.Flags[i-1], call.Flags[i]
		if count.Name == BareNumber && count.Span == use.Span && use.Value.Kind != None {
			return ask(reason.BadArgument.At(use.Span, "after a count, %s may take no value", use.Name).
				WithHint("put the count after " + use.Name))
		}
	}
	return nil
}

// checkNoResponseFile refuses @FILE, which binutils replace with the words in that file.
func checkNoResponseFile(call *Call) []reason.Finding {
	for _, value := range call.Values() {
		if strings.HasPrefix(value.Text, "@") {
			return ask(reason.FlagReads.At(value.Span, "%s makes %s take its arguments from a file", value.Text, call.Name).
				WithHint("start a file's name with ./"))
		}
	}
	return checkCountStandsAlone(call)
}

// checkOperands refuses the first operand that is not what the entry takes.
func checkOperands(call *Call, what string, accepts func(string) bool) []reason.Finding {
	for _, operand := range call.Operands {
		if !accepts(operand.Text) {
			return ask(reason.BadArgument.At(operand.Span, "%s passes only with %s, not %s", call.Name, what, operand.Text))
		}
	}
	return nil
}

// checkNoURL is for a program that takes a URL wherever it takes a file, and decodes %2e in either.
func checkNoURL(call *Call) []reason.Finding {
	for _, value := range call.Values() {
		if value.Kind == File && strings.ContainsAny(value.Text, ":%") {
			return ask(reason.BadArgument.At(value.Span, "%s may take %s for a URL", call.Name, value.Text))
		}
	}
	return nil
}

// supplyOperand has the path checked that a program takes when it is given none.
func supplyOperand(call *Call, name string, kind Kind) {
	if !slices.ContainsFunc(call.Operands, func(operand Value) bool { return operand.Kind == kind && !operand.Loose }) {
		call.Stray = append(call.Stray, Value{Arg: Arg{Text: name, Span: call.Span}, Kind: kind})
	}
}

func ask(finding reason.Finding) []reason.Finding {
	return []reason.Finding{finding}
}
