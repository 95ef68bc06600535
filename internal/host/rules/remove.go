package rules

import (
	"bytes"
	"errors"
	"slices"
)

// Removable reports whether [File.Without] can cut the rule out.
func (r *Rule) Removable() bool {
	return r.end > 0 && (!r.otherTools || r.Patterns == nil)
}

// Without returns the file's content less some of its rules. Every comment around them stays, and so does the layout.
func (f *File) Without(unwanted []*Rule) ([]byte, error) {
	mark, inUTF8 := bytes.CutSuffix(f.raw, f.text)
	if !inUTF8 {
		return nil, errors.New("it is not in UTF-8")
	}
	cut := make([]bool, len(f.text))
	// Going backwards, a rule that has lost its comma has become the last of its list.
	for _, rule := range slices.SortedFunc(slices.Values(unwanted), func(a, b *Rule) int { return b.start - a.start }) {
		if rule.Removable() {
			f.markRule(cut, rule)
		}
	}
	content, offset := slices.Clone(mark), 0
	for line := range bytes.Lines(f.text) {
		var kept []byte
		for i, c := range line {
			if !cut[offset+i] {
				kept = append(kept, c)
			}
		}
		if offset += len(line); len(kept) == len(line) || len(bytes.TrimSpace(kept)) > 0 {
			content = append(content, kept...)
		}
	}
	return content, nil
}

// markRule marks the text of a rule, one comma, and the spaces that stood after that comma.
func (f *File) markRule(cut []bool, rule *Rule) {
	for i := rule.start; i < rule.end; i++ {
		cut[i] = true
	}
	comma := rule.commaAfter
	if comma == 0 || cut[comma] {
		comma = rule.commaBefore
	}
	if comma == 0 {
		return
	}
	cut[comma] = true
	next := len(f.text) - len(bytes.TrimLeft(f.text[comma+1:], " "))
	for i := comma; i < next && (f.text[next] == '"' || comma == rule.commaAfter); i++ {
		cut[i] = true
	}
}
