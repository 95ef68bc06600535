// Package forms finds the form of its entry that a call fits, and records what that puts at stake.
//
// The programs with forms have thousands of flags, so no arity is known here:
// a word after a flag may be its value or an operand, whichever lets a form fit.
package forms

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// A Match is a form with the call that fits it. The zero value is no match.
type Match struct {
	program.Form
	Found bool

	argv []allowlist.Arg
	next int // the index after the last operand of Words
}

// Find returns the first of the forms that argv fits.
func Find(forms []program.Form, argv []allowlist.Arg) Match {
	var flagRoom, operandRoom [8]string // a policy's tasks are tried on every form at each start
	for _, form := range forms {
		flags, operands := split(form.Words, flagRoom[:0], operandRoom[:0])
		lacks := func(flag string) bool { return !hasFlag(argv[1:], flag) }
		if next, fits := fit(operands, argv, 1); fits && !slices.ContainsFunc(flags, lacks) {
			return Match{Form: form, Found: true, argv: argv, next: next}
		}
	}
	return Match{}
}

// split appends the flags and the operands of a form's words.
func split(words string, flags, operands []string) (_, _ []string) {
	for word := range strings.FieldsSeq(words) {
		if word[0] == '-' && word != "-" {
			flags = append(flags, word)
		} else {
			operands = append(operands, word)
		}
	}
	return flags, operands
}

// maxOperand is how far into a call an operand of a form is sought. It bounds the search.
const maxOperand = 64

// fit matches patterns to the operands from an index on, and returns the index after the last.
func fit(patterns []string, argv []allowlist.Arg, from int) (next int, fits bool) {
	switch {
	case len(patterns) == 0:
		return from, true
	case patterns[0] == "$":
		return from, from == len(argv)
	}
	anywhere := patterns[0] == "..."
	if anywhere {
		patterns = patterns[1:]
	}
	for i := from; i < min(len(argv), maxOperand); i++ {
		arg := argv[i]
		if isFlag(arg) {
			continue
		}
		if matches(patterns[0], arg.Text) && (!arg.Unknown || strings.HasSuffix(patterns[0], "*")) {
			if next, fits = fit(patterns[1:], argv, i+1); fits {
				return next, true
			}
		}
		if !anywhere && !mayBeValue(argv, i) {
			break
		}
	}
	return 0, false
}

func isFlag(arg allowlist.Arg) bool {
	return text.IsDashed(arg.Text)
}

// mayBeValue reports whether a word may be no operand. Rust's tools take +nightly before a subcommand.
func mayBeValue(argv []allowlist.Arg, i int) bool {
	before := argv[i-1]
	return isFlag(before) && before.Text != "--" && !strings.Contains(before.Text, "=") ||
		argv[i].Unknown && argv[i].Loose || strings.HasPrefix(argv[i].Text, "+")
}

// matches reports whether text is one of the alternatives, in any letter case.
func matches(alternatives, text string) bool {
	text = strings.ToLower(text)
	for pattern := range strings.SplitSeq(strings.ToLower(alternatives), "|") {
		if matchesPattern(pattern, text) {
			return true
		}
	}
	return false
}

// matchesPattern differs from [path.Match] in that * takes slashes too.
func matchesPattern(pattern, text string) bool {
	start, parts, starred := strings.Cut(pattern, "*")
	rest, found := strings.CutPrefix(text, start)
	if !starred || !found {
		return pattern == text
	}
	for {
		part, later, more := strings.Cut(parts, "*")
		if !more {
			return strings.HasSuffix(rest, part)
		}
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
		parts = later
	}
}

// hasFlag reports whether args have a flag of a form's Words. One that is set to false counts as absent.
func hasFlag(args []allowlist.Arg, pattern string) bool {
	names, values, valued := strings.Cut(pattern, "=")
	for i, arg := range args {
		value, attached, found := cutFlag(arg, strings.Split(names, "|"))
		if found && !attached && i+1 < len(args) {
			value = args[i+1].Text
		}
		if found && (valued && matches(values, value) || !valued && (!attached || !matches("false|none|0", value))) {
			return true
		}
	}
	return false
}

// maxBundle is the most letters that are taken for a bundle of flags, not for a long flag with one dash.
const maxBundle = 4

// cutFlag reports whether a word is one of the flags, and returns any value in the same word.
// A long flag may have one dash or two, as in programs written in Go.
func cutFlag(arg allowlist.Arg, names []string) (value string, attached, found bool) {
	if !isFlag(arg) {
		return "", false, false
	}
	word, value, attached := strings.Cut(arg.Text, "=")
	for _, name := range names {
		short := len(name) == 2 && word != "-" && word[1] != '-'
		switch {
		case word == name, len(name) > 2 && strings.TrimLeft(word, "-") == strings.TrimLeft(name, "-"):
			return value, attached, true
		case short && strings.HasPrefix(word, name):
			return arg.Text[2:], true, true
		case short && len(word) <= 1+maxBundle && strings.Contains(word, name[1:]):
			return "", false, true
		}
	}
	return "", false, false
}

// onlyTells reports whether a call asks for help or for a dry run. Before a value, -h is a host.
func onlyTells(argv []allowlist.Arg) bool {
	args := argv[1:]
	return hasFlag(args, "--help|--dry-run|--dryrun|--dry_run|--what-if|--pretend") ||
		len(args) > 0 && (args[0].Text == "help" || slices.Contains([]string{"help", "-h", "-?"}, args[len(args)-1].Text)) ||
		len(args) == 1 && (args[0].Text == "--version" || args[0].Text == "-V")
}
