// Package stream holds what is known of the texts that pass between commands: their
// values, what they print and what they read. It belongs to no one shell.
package stream

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A Class says how much is known of a text. Each class includes all those after it.
type Class uint8

// The classes.
const (
	Anything Class = iota
	GlobFree       // holds no glob character
	Numeric        // only digits, signs and blanks, so it is safe in arithmetic
	Known
)

// The characters that mean something in a glob.
const (
	GlobCharacters = `*?[\`
	SetCharacters  = "]!^-" // these have a meaning only after [
)

// A Value is what a variable or a word holds.
type Value struct {
	Class Class
	Text  string // the whole text if it is known, or else its known beginning
	// Whole applies to a Numeric. It says that any leading sign is followed by a digit, so the value cannot spell a flag.
	Whole bool
	// Likely is a guess at all of a text that is not known, as dist is for ${OUT:-dist}. It is empty if there is none.
	Likely string
}

// maxLikely bounds the length of such a guess.
const maxLikely = 1 << 10

// likely returns the text, or else the guess at it, and whether there is either.
func (v Value) likely() (string, bool) {
	if v.Class == Known {
		return v.Text, true
	}
	return v.Likely, v.Likely != ""
}

// Text returns a value that is known.
func Text(s string) Value {
	return Value{Class: Known, Text: s}
}

// Widened returns the narrowest class, other than Known, that v belongs to.
func (v Value) Widened() Class {
	switch {
	case v.Class != Known:
		return v.Class
	case text.ConsistsOf(v.Text, text.Digits+"+- "):
		return Numeric
	case !strings.ContainsAny(v.Text, GlobCharacters):
		return GlobFree
	}
	return Anything
}

// Plus returns v followed by next.
func (v Value) Plus(next Value) Value {
	if v.Class == Known && next.Class == Known {
		return Text(v.Text + next.Text)
	}
	if v == Text("") {
		return next
	}
	joined := Value{Class: min(v.Widened(), next.Widened()), Text: v.Text}
	if v.Class == Known {
		joined.Text += next.Text
	}
	if start, ok := v.likely(); ok {
		if end, ok := next.likely(); ok && len(start)+len(end) <= maxLikely {
			joined.Likely = start + end
		}
	}
	return joined
}

// An Outline lists the parts of a text, with an [effect.Gap] after each part that is not fully known. It is nil as
// long as the whole text is known.
type Outline []string

// Plus returns the outline of a text, given its value so far and the part that follows.
func (o Outline) Plus(before, next Value) Outline {
	switch {
	case next.Class == Known && o == nil:
		return nil
	case next.Class == Known:
		return append(o, next.Text)
	case o == nil:
		o = Outline{before.Text}
	}
	return append(o, next.Text, effect.Gap)
}

// Or returns what is known of a text that is either v or other.
func (v Value) Or(other Value) Value {
	if v == other {
		return v
	}
	return Value{Class: min(v.Widened(), other.Widened())}
}

// Arg returns the value as an argument.
func (v Value) Arg(at reason.Span) allowlist.Arg {
	return allowlist.Arg{Text: v.Text, Span: at, Unknown: v.Class != Known, Numeric: v.Class == Numeric}
}

// ValueOf returns what is known of an argument.
func ValueOf(arg allowlist.Arg) Value {
	switch {
	case !arg.Unknown:
		return Text(arg.Text)
	case arg.Numeric:
		return Value{Class: Numeric, Text: arg.Text}
	}
	return Value{Text: arg.Text}
}
