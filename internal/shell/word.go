package shell

import (
	"strconv"

	"github.com/rocheck/rocheck/reason"
)

// A Word is one argument before expansion, its braces expanded already.
type Word struct {
	Span  reason.Span
	Parts []Part
}

// A Part is a piece of a word: one of the types in this file, or [Refused].
type Part interface{ part() }

// Text is literal. Unquoted, it may hold glob characters.
type Text struct {
	Value  string
	Quoted bool
}

// Home is a leading ~.
type Home struct{}

// Variable is $NAME, or ${NAME} with an operator.
type Variable struct {
	Span    reason.Span
	Name    string
	Quoted  bool
	Tested  bool // it is the whole operand of -n or -z
	Op      Operator
	Operand string // literal text, except that a pattern to trim may have one * at its outer end
}

// An Operator changes a variable's value.
type Operator uint8

// The operators.
const (
	Plain             Operator = iota
	Length                     // ${#x}
	Default                    // ${x:-text}
	Alternative                // ${x:+text}, ${x+text}
	TrimPrefix                 // ${x#text}, ${x#*text}
	TrimLongestPrefix          // ${x##*text}
	TrimSuffix                 // ${x%text}, ${x%text*}
	TrimLongestSuffix          // ${x%%text*}
	Rewrite                    // ${x/text/text}, ${x:1:2}, whose results are not worked out
)

// Substitution is $(...) or `...`.
type Substitution struct {
	Span   reason.Span
	Body   Node
	Quoted bool
	// Document is the text of $(cat <<'END' ...). It is empty for any other substitution.
	Document string
}

// ProcessInput is <(...).
type ProcessInput struct{ Body Node }

func (Text) part()         {}
func (Home) part()         {}
func (Variable) part()     {}
func (Substitution) part() {}
func (ProcessInput) part() {}
func (*Arithmetic) part()  {}
func (List) part()         {}
func (Refused) part()      {}

// Literal returns the text of a word that is one piece of text, and else "".
func (w Word) Literal() string {
	if len(w.Parts) != 1 {
		return ""
	}
	text, _ := w.Parts[0].(Text)
	return text.Value
}

// IsName reports whether s can be the name of a variable.
func IsName(s string) bool {
	for i := range len(s) {
		if !isNameByte(s[i]) {
			return false
		}
	}
	return s != "" && !isDigit(s[0])
}

// PlainNumber reads a count that all shells read alike: it has no sign and no leading zero.
func PlainNumber(s string) (int, bool) {
	n, err := strconv.ParseInt(s, 10, 32)
	return int(n), err == nil && n >= 0 && strconv.FormatInt(n, 10) == s
}

func isNameByte(c byte) bool { return c == '_' || isDigit(c) || isLetter(c) }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
