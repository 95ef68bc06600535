package sh

import (
	"slices"

	"github.com/rocheck/rocheck/internal/shell"
)

// branch judges the commands that run if a condition succeeds or, when outcome is false, if it fails. After a test such
// as [ -f .env ] ||, they cannot change the tested file if it exists.
func (r *runner) branch(cond shell.Node, outcome bool, judge func() flow) (result flow) {
	if file, ifPresent, tests := presenceTest(cond); tests && outcome != ifPresent {
		r.IfMissing(file.Span, func() { result = judge() })
		return result
	}
	return judge()
}

// presenceTest reports whether a condition only tests that a file exists. If so, ifPresent says whether the condition
// succeeds when the file does exist.
func presenceTest(cond shell.Node) (file shell.Word, ifPresent, tests bool) {
	var operators []string
	switch cond := cond.(type) {
	case shell.Sequence:
		if len(cond) == 1 {
			return presenceTest(cond[0])
		}
	case shell.Not:
		file, ifPresent, tests = presenceTest(cond.Body)
		return file, !ifPresent, tests
	case shell.Test:
		if len(cond.Paths) == 1 {
			operators, file = cond.Operators, cond.Paths[0]
		}
	case shell.Simple:
		operators, file = testWords(cond.Words)
	}
	negated := len(operators) == 2 && operators[0] == "!"
	if negated {
		operators = operators[1:]
	}
	return file, !negated, len(operators) == 1 && slices.Contains([]string{"-e", "-f", "-r", "-s"}, operators[0])
}

// testWords divides the arguments of test or [ into the last and those before it.
func testWords(words []shell.Word) (operators []string, last shell.Word) {
	var texts []string
	for _, word := range words {
		texts = append(texts, word.Literal())
	}
	end := len(texts) - 1
	if end > 0 && texts[0] == "[" {
		end--
	}
	if end < 1 || texts[0] != "[" && texts[0] != "test" {
		return nil, shell.Word{}
	}
	return texts[1:end], words[end]
}
