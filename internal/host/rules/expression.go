package rules

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// mostPatterns bounds the alternatives that one rule is spelt out into.
const mostPatterns = 64

// questionMarks returns the matcher of a wildcard pattern in which ? is any one character.
func questionMarks(pattern string) func(string) bool {
	pattern, open := strings.CutSuffix(pattern, " *")
	source := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	if open {
		source += "( .*)?"
	}
	expression, err := regexp.Compile("(?s)^" + source + "$")
	return func(command string) bool { return err == nil && expression.MatchString(command) }
}

// samples spells out a regular expression as texts, in which a star stands for whatever repeats or varies.
func samples(expression *syntax.Regexp) []string {
	var all []string
	switch expression.Op {
	case syntax.OpLiteral:
		return []string{string(expression.Rune)}
	case syntax.OpCharClass:
		return classSamples(expression.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"*"}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat:
		return samples(expression.Sub[0])
	case syntax.OpStar, syntax.OpQuest:
		return append(samples(expression.Sub[0]), "")
	case syntax.OpAlternate:
		for _, sub := range expression.Sub {
			all = append(all, samples(sub)...)
		}
		return all
	case syntax.OpConcat:
		all = []string{""}
		for _, sub := range expression.Sub {
			all = product(all, samples(sub), "")
		}
		return all
	default:
		return []string{""}
	}
}

// classSamples takes the ranges of a class, as pairs of bounds.
func classSamples(bounds []rune) []string {
	const few = 8
	var all []string
	for pair := range slices.Chunk(bounds, 2) {
		for r := max(pair[0], ' '); r <= pair[1]; r++ {
			if all = append(all, string(r)); len(all) > few {
				return []string{"*"}
			}
		}
	}
	return all
}

// product joins each head to each tail, up to mostPatterns.
func product(heads, tails []string, between string) []string {
	var all []string
	for _, head := range heads {
		for _, tail := range tails[:min(len(tails), mostPatterns-len(all))] {
			all = append(all, head+between+tail)
		}
	}
	return all
}
