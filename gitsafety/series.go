package gitsafety

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
)

// This file has the probes for the commands that turn their operands into ranges in ways of their own.

// isPlainRevision reports whether an operand is one revision, or a range by dots, and nothing but that.
func isPlainRevision(operand string) bool {
	const upstream = "@{u} @{upstream} @{push}"
	for name := range strings.FieldsSeq(upstream) {
		operand = strings.ReplaceAll(operand, name, "@")
	}
	return operand != "" && !strings.ContainsAny(operand, ":!") && strings.IndexAny(operand, "^-") != 0 &&
		!strings.Contains(operand, "^@") && !strings.Contains(operand, "^-") && (!strings.Contains(operand, "{") || !strings.Contains(operand, ".."))
}

// plainOperands returns the operands, if each is a plain revision that is sure to be there.
func (c command) plainOperands() ([]string, error) {
	var words []string
	for _, operand := range c.Operands {
		if operand.Loose || operand.AfterDashes || !isPlainRevision(operand.Text) {
			return nil, errUnknownSelection
		}
		words = append(words, operand.Text)
	}
	return words, nil
}

func isRange(operand string) bool {
	return strings.Contains(operand, "..")
}

func seriesNames(rest ...string) []string {
	return slices.Concat([]string{"-c", "log.follow=false"}, logNames("--no-merges", "--root"), rest)
}

// mailProbes covers git format-patch. With no count, one revision stands for the commits since then.
func (v *visit) mailProbes() ([][]string, error) {
	words, err := v.plainOperands()
	counts := v.Uses(allowlist.GitLimits)
	for _, count := range counts {
		if count.Value.Unknown || len(count.Value.Text) > len("999999") { // git ignores a count that overflows
			return nil, errUnknownSelection
		}
	}
	switch {
	case err != nil || counts == nil && words == nil:
		return nil, err
	case counts != nil:
		words = append(spell(counts[len(counts)-1]), words...)
	case !isRange(words[0]):
		words = []string{"^" + words[0], "HEAD"}
	}
	return [][]string{seriesNames(words...)}, nil
}

// rangeProbes covers git range-diff A...B, RANGE RANGE and BASE A B.
func (v *visit) rangeProbes() ([][]string, error) {
	words, err := v.plainOperands()
	if len(words) == 3 && !slices.ContainsFunc(words, isRange) {
		words = []string{words[0] + ".." + words[1], words[0] + ".." + words[2]}
	}
	var probes [][]string
	for _, word := range words {
		if !isRange(word) {
			return nil, errUnknownSelection
		}
		probes = append(probes, seriesNames(word, "--"))
	}
	return probes, err
}

// mergeProbes covers git merge-tree BASE A B, which prints what either side changed.
func (v *visit) mergeProbes() [][]string {
	var probes [][]string
	for i := 1; i < len(v.Operands); i++ {
		probes = append(probes, treeNames(v.Operands[0].Text, v.Operands[i].Text, "--"))
	}
	return probes
}
