package runner

import (
	"slices"
	"strings"
)

// follows reports whether the operands so far are one of the phrases.
func (r *reader) follows(phrases string) bool {
	if r.operands == nil {
		return phrases == "."
	}
	return isListed(phrases, r.operands)
}

// continues reports whether one more operand makes a phrase after which a script or a program is named.
func (r *reader) continues(word string) bool {
	words := append(slices.Clip(r.operands), word)
	return isListed(r.runner.Runs, words) || isListed(r.runner.Starts, words)
}

// opens reports whether one of the phrases starts with a word.
func opens(phrases, word string) bool {
	for phrase := range strings.SplitSeq(phrases, ",") {
		if rest, found := strings.CutPrefix(phrase, word); found && (rest == "" || rest[0] == ' ') {
			return true
		}
	}
	return false
}

func isListed(phrases string, words []string) bool {
	for phrase := range strings.SplitSeq(phrases, ",") {
		if isPhrase(phrase, words) {
			return true
		}
	}
	return false
}

// isPhrase reports whether the words are those of a phrase, in which * stands for any one.
func isPhrase(phrase string, words []string) bool {
	for want := range strings.FieldsSeq(phrase) {
		if len(words) == 0 || want != words[0] && want != "*" {
			return false
		}
		words = words[1:]
	}
	return len(words) == 0
}
