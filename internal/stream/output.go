package stream

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
)

// Placeholder takes the place of an empty list of paths, so that the command that would get them is still judged.
const Placeholder = "./file"

// An Output is what is known of the text that a command prints.
type Output struct {
	Value

	Listing   bool     // it consists of some of Names, in any order
	Single    bool     // it has no more than one line
	Names     []string // paths
	Separator byte     // after each name

	Numbered bool   // each line starts with a number and a colon
	LinesOf  string // if it consists of whole lines of one file, that file
}

// A Printer works out an output only when it is needed, since that may mean walking a folder tree. A nil
// Printer stands for an unknown output.
type Printer func() Output

// Print returns the output.
func (p Printer) Print() Output {
	if p == nil {
		return Output{}
	}
	return p()
}

// OrNothing returns what is known of an output if its command may not run at all.
func OrNothing(printer Printer) Printer {
	return func() Output {
		o := printer.Print()
		o.Value = Value{Class: o.Widened()}
		return o
	}
}

// IsCertain reports whether a word is sure to reach its command unchanged. If a glob or an =word has no match, zsh
// does not run the command at all.
func IsCertain(arg allowlist.Arg) bool {
	return !arg.Unknown && !arg.Loose && strings.IndexAny(arg.Text, "-=") != 0 && !strings.ContainsAny(arg.Text, GlobCharacters)
}

// AsListing turns a known text into a listing of its lines.
func (o Output) AsListing() Output {
	lines, whole := strings.CutSuffix(o.Text, "\n")
	if o.Class != Known || !whole {
		return o
	}
	return Output{Listing: true, Names: strings.Split(lines, "\n"), Separator: '\n'}
}

// Records returns every piece that the output could be cut into at separator.
func (o Output) Records(separator byte) ([]string, bool) {
	names := o.Names
	switch {
	case o.Class == Known && separator != 0:
		names = []string{strings.TrimSuffix(o.Text, string(separator))}
	case !o.Listing || o.Separator != separator:
		return nil, false
	}
	var records []string
	for _, name := range names {
		records = append(records, strings.Split(name, string(separator))...)
	}
	return records, true
}

// Words returns every word in the output. It fails if the lines are not all known, or if one holds a character of special.
func (o Output) Words(special string) ([]string, bool) {
	lines, ok := o.Records('\n')
	var words []string
	for _, line := range lines {
		if strings.ContainsAny(line, special) {
			return nil, false
		}
		words = append(words, strings.FieldsFunc(line, IsBlank)...)
	}
	return words, ok
}

// IsBlank reports whether a shell splits words at r.
func IsBlank(r rune) bool {
	return r == ' ' || r == '\t' || r == '\n'
}

// LooseArgs turns paths into arguments of which any may be absent. We assume that more
// arguments read more. Git's : and ^ exclusions break that, so such names are marked unknown.
func LooseArgs(names []string, like allowlist.Arg) []allowlist.Arg {
	args := make([]allowlist.Arg, len(names))
	for i, name := range names {
		args[i] = allowlist.Arg{Text: name, Span: like.Span, Loose: true, Unknown: strings.IndexAny(name, ":^") == 0}
	}
	return args
}

// Substituted returns the value of $(...) around the command.
func (o Output) Substituted() Value {
	v := o.Value
	v.Text = strings.TrimRight(v.Text, "\n")
	return v
}
