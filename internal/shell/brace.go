package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

var (
	openBrace  = Text{Value: "{"}
	closeBrace = Text{Value: "}"}
	comma      = Text{Value: ","}
)

func isBraceText(part Part) bool {
	text, ok := part.(Text)
	return ok && !text.Quoted && strings.ContainsAny(text.Value, "{}")
}

func is(part Part, mark Text) bool {
	text, ok := part.(Text)
	return ok && text == mark
}

// expandBraces returns the words that a brace list or a range of numbers makes.
// One budget covers the whole command.
func (l *lowerer) expandBraces(at reason.Span, parts []Part) [][]Part {
	var done [][]Part
	for pending := [][]Part{splitAtBraces(parts)}; len(pending) > 0; {
		word := pending[0]
		start, end, choices, ok := firstGroup(word)
		switch {
		case !ok, mayVanish(word), choices != nil && (l.dialect == POSIX || l.dependsOnOrder(word)):
			return [][]Part{{l.ambiguous(at, "these braces", quoteHint)}}
		case choices == nil:
			done, pending = append(done, joinTexts(word)), pending[1:]
			continue
		}
		if l.braceWords += len(choices); l.braceWords > maxBraceWords {
			return [][]Part{{l.refuse(reason.TooComplex.At(at, "braces make more than %d words", maxBraceWords))}}
		}
		words := make([][]Part, len(choices))
		for i, choice := range choices {
			words[i] = slices.Concat(word[:start], choice, word[end+1:])
		}
		pending = append(words, pending[1:]...)
	}
	return done
}

// mayVanish reports whether a word that the braces make could be empty. bash drops such a word, and zsh keeps it.
func mayVanish(word []Part) bool {
	return !slices.ContainsFunc(word, func(part Part) bool {
		variable, ok := part.(Variable)
		return !ok || variable.Quoted
	})
}

// dependsOnOrder reports whether it matters that bash expands braces first, while zsh expands them last. In $a{b,c} the
// two shells read different variables, and in {a,b}$(c) they get different words.
func (l *lowerer) dependsOnOrder(word []Part) bool {
	for i, part := range word {
		switch part := part.(type) {
		case List:
			return true
		case Substitution:
			if !part.Quoted {
				return true
			}
		case Variable:
			beforeMark := i+1 < len(word) && (is(word[i+1], openBrace) || is(word[i+1], comma) || is(word[i+1], closeBrace))
			if beforeMark && !part.Quoted && l.src[part.Span.End-1] != '}' {
				return true
			}
		}
	}
	return false
}

// splitAtBraces gives each unquoted brace and comma a part of its own.
func splitAtBraces(parts []Part) []Part {
	var split []Part
	for _, part := range parts {
		text, ok := part.(Text)
		if !ok || text.Quoted {
			split = append(split, part)
			continue
		}
		for rest := text.Value; rest != ""; {
			size := max(1, strings.IndexAny(rest+",", "{,}"))
			split, rest = append(split, Text{Value: rest[:size]}), rest[size:]
		}
	}
	return split
}

func joinTexts(parts []Part) []Part {
	var joined []Part
	for _, part := range parts {
		if text, ok := part.(Text); ok && !text.Quoted && len(joined) > 0 {
			if last, ok := joined[len(joined)-1].(Text); ok && !last.Quoted {
				joined[len(joined)-1] = Text{Value: last.Value + text.Value}
				continue
			}
		}
		joined = append(joined, part)
	}
	return joined
}

// firstGroup finds the first pair of braces that expands, with its choices. Pairs
// such as {} and @{u} are text, and pass only in a word that has no list at all.
func firstGroup(word []Part) (start, end int, choices [][]Part, ok bool) {
	depth, from, literal := 0, 0, false
	for i, part := range word {
		switch {
		case is(part, openBrace):
			if depth++; depth == 1 {
				start, from = i, i+1
			}
		case is(part, comma) && depth == 1:
			choices, from = append(choices, word[from:i]), i+1
		case is(part, comma) && literal, is(part, closeBrace) && depth == 0:
			return 0, 0, nil, false
		case is(part, closeBrace):
			if depth--; depth > 0 {
				continue
			}
			if choices != nil {
				return start, i, append(choices, word[from:i]), !literal
			}
			if choices, ok = rangeOrText(word[from:i]); choices != nil || !ok {
				return start, i, choices, ok && !literal
			}
			if start == 0 && i == len(word)-1 && i > 1 {
				return 0, 0, nil, false // before a redirection, zsh takes {name} for a variable to set
			}
			literal = true
		}
	}
	return 0, 0, nil, depth == 0
}

// rangeOrText reads the inside of braces that have no comma. It accepts a range of plain numbers, and harmless text.
func rangeOrText(inside []Part) (choices [][]Part, ok bool) {
	if len(inside) == 0 {
		return nil, true
	}
	text, _ := inside[0].(Text)
	if len(inside) > 1 || text.Quoted || text.Value == "" {
		return nil, false
	}
	first, last, isRange := strings.Cut(text.Value, "..")
	if !isRange {
		return nil, true
	}
	from, validFrom := PlainNumber(first)
	to, validTo := PlainNumber(last)
	if !validFrom || !validTo || from > to {
		return nil, false
	}
	for i := range min(to-from, maxBraceWords) + 1 {
		choices = append(choices, []Part{Text{Value: strconv.Itoa(from + i)}})
	}
	return choices, true
}
