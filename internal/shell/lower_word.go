package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

const quoteHint = "put it in single quotes"

// words lowers arguments, which undergo brace expansion.
func (l *lowerer) words(words []*syntax.Word) []Word {
	lowered := make([]Word, 0, len(words))
	for _, word := range words {
		at, parts := l.span(word), l.parts(word)
		if !slices.ContainsFunc(parts, isBraceText) {
			lowered = append(lowered, l.finish(at, parts))
			continue
		}
		for _, expanded := range l.expandBraces(at, parts) {
			lowered = append(lowered, l.finish(at, expanded))
		}
	}
	return lowered
}

// scalar lowers a word that stays one word, such as an assignment's value.
func (l *lowerer) scalar(word *syntax.Word) Word {
	parts := l.parts(word)
	if slices.ContainsFunc(parts, isBraceText) {
		parts = []Part{l.ambiguous(l.span(word), "unquoted braces here", quoteHint)}
	}
	return l.finish(l.span(word), parts)
}

func (l *lowerer) parts(word *syntax.Word) []Part {
	parts, known := make([]Part, 0, len(word.Parts)), len(l.findings)
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			parts = l.unquotedText(parts, part)
		case *syntax.SglQuoted:
			parts = append(parts, l.singleQuoted(part))
		case *syntax.DblQuoted:
			if part.Dollar {
				parts = append(parts, l.ambiguous(l.span(part), `$"..."`, "drop the $"))
			}
			parts = append(parts, l.quotedParts(part, part.Parts)...)
		case *syntax.ProcSubst:
			if part.Op != syntax.CmdIn || len(word.Parts) > 1 {
				parts = append(parts, l.unsupported(part, "process substitutions other than a whole <(...)"))
				continue
			}
			parts = append(parts, ProcessInput{Body: l.nested(part, part.Stmts)})
		default:
			parts = append(parts, l.expansion(part, false))
		}
	}
	if len(l.findings) == known {
		l.checkBraceScan(word)
	}
	return parts
}

func (l *lowerer) unquotedText(parts []Part, lit *syntax.Lit) []Part {
	at := l.span(lit)
	if l.source(lit) != lit.Value {
		return append(parts, l.ambiguous(at, "a line continuation inside a word", "join the lines"))
	}
	if l.substitution != nil && (strings.Contains(lit.Value, " #") || strings.Contains(lit.Value, "\t#")) {
		l.ambiguous(at, "# after an escaped blank in a substitution: the bash of macOS takes it for a comment", quoteHint)
	}
	for text := lit.Value; text != ""; {
		i := strings.IndexAny(text, "\\$`()<>")
		if i < 0 {
			return append(parts, Text{Value: text})
		}
		if i > 0 {
			parts = append(parts, Text{Value: text[:i]})
		}
		switch {
		case text[i] == '\\' && i+1 < len(text):
			parts, text = append(parts, Text{Value: text[i+1 : i+2], Quoted: true}), text[i+2:]
		case text[i:] == "$" && l.endsWord(at.End) && !slices.ContainsFunc(parts, isExpansion):
			// If such a $ follows an expansion, bash does not split the word. That case is refused below.
			return append(parts, Text{Value: "$", Quoted: true})
		default:
			return append(parts, l.ambiguous(at, "an unquoted "+text[i:i+1]+" here", quoteHint))
		}
	}
	return parts
}

func (l *lowerer) endsWord(offset int) bool {
	return offset == len(l.src) || strings.IndexByte(" \t\n|;", l.src[offset]) >= 0
}

func isExpansion(part Part) bool {
	_, isText := part.(Text)
	return !isText
}

func (l *lowerer) singleQuoted(part *syntax.SglQuoted) Part {
	if l.substitution != nil && strings.Contains(l.source(part), "\\\n") {
		return l.ambiguous(l.span(part), "a line continuation in quotes inside a substitution", "join the lines")
	}
	if !part.Dollar {
		l.verbatim = append(l.verbatim, l.span(part))
		return Text{Value: part.Value, Quoted: true}
	}
	value, ok := decodeEscapes(part.Value)
	if !ok {
		return l.ambiguous(l.span(part), `this escape in $'...'`, `type the character itself, or write \xHH`)
	}
	return Text{Value: value, Quoted: true}
}

// quotedParts lowers the inside of double quotes or of a here-document.
func (l *lowerer) quotedParts(whole syntax.Node, inner []syntax.WordPart) []Part {
	if l.continuesOutsideCommands(whole, inner) {
		return []Part{l.ambiguous(l.span(whole), "a line continuation inside quotes", "join the lines")}
	}
	if len(inner) == 0 {
		return []Part{Text{Quoted: true}}
	}
	parts := make([]Part, len(inner))
	for i, part := range inner {
		if lit, ok := part.(*syntax.Lit); ok {
			parts[i] = l.quotedText(lit)
		} else {
			parts[i] = l.expansion(part, true)
		}
	}
	return parts
}

func (l *lowerer) continuesOutsideCommands(whole syntax.Node, inner []syntax.WordPart) bool {
	count := strings.Count(l.source(whole), "\\\n")
	for _, part := range inner {
		if nested, ok := part.(*syntax.CmdSubst); ok {
			count -= strings.Count(l.source(nested), "\\\n")
		}
	}
	return count != 0
}

func (l *lowerer) quotedText(lit *syntax.Lit) Part {
	if !strings.ContainsAny(lit.Value, "\\$`") {
		return Text{Value: lit.Value, Quoted: true}
	}
	// zsh gives a meaning to more characters after $ than bash does.
	const inertAfterDollar = " \t\n\"'\\|)]}/.,;:%&<>"
	var text strings.Builder
	following := lit.Value + l.src[l.span(lit).End:] + " "
	for i := 0; i < len(lit.Value); i++ {
		c, next := following[i], following[i+1]
		switch {
		case c == '\\' && strings.IndexByte("\\$`\"", next) >= 0:
			c = next
			i++
		case c == '`', c == '$' && strings.IndexByte(inertAfterDollar, next) < 0:
			return l.ambiguous(l.span(lit), "this "+string(c)+" inside double quotes", `write \`+string(c)+", or use single quotes")
		}
		text.WriteByte(c)
	}
	return Text{Value: text.String(), Quoted: true}
}

// finish turns a leading ~ into Home, and refuses every other place where some shell would expand ~ or =. zsh decides
// that by the word's value up to that place, even if that part was quoted.
func (l *lowerer) finish(at reason.Span, parts []Part) Word {
	if len(parts) > 0 {
		first, _ := parts[0].(Text)
		if !first.Quoted && (first.Value == "~" && len(parts) == 1 || strings.HasPrefix(first.Value, "~/")) {
			parts = append([]Part{Home{}, Text{Value: first.Value[1:]}}, parts[1:]...)
		}
	}
	var last byte // the last byte of the value so far, or 0 while the value may be empty
	for i, part := range parts {
		switch part := part.(type) {
		case Home, *Arithmetic:
			last = '/'
		case List:
			last = 0 // it may end in a new word
		case Substitution:
			if !part.Quoted {
				last = 0 // a blank in it starts a new word
			}
		case Text:
			if !part.Quoted && expandsAfter(last, part.Value, i == len(parts)-1) {
				return Word{Span: at, Parts: []Part{l.ambiguous(at, "an unquoted ~ or = here", quoteHint)}}
			}
			if part.Value != "" {
				last = part.Value[len(part.Value)-1]
			}
		}
	}
	return Word{Span: at, Parts: parts}
}

func expandsAfter(last byte, text string, endsWord bool) bool {
	// In zsh, =name expands to the path of a program. A lone = stays as it is, and so does ==name,
	// since no program's name starts with =.
	if last == 0 && strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==") && (text != "=" || !endsWord) {
		return true
	}
	afterSeparator := last == 0 || last == '=' || last == ':'
	return afterSeparator && strings.HasPrefix(text, "~") || last == ':' && strings.HasPrefix(text, "=") ||
		strings.Contains(text, "=~") || strings.Contains(text, ":~") || strings.Contains(text, ":=")
}
