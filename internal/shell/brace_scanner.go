package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// checkBraceScan refuses a word in which bash would expand different braces from those that the parser sees.
//
// bash expands braces before it parses a word's substitutions, with a scanner that simply pairs quotes as they come. In
// "`a "{b,c}"`" the second quote closes the first, which leaves the braces unquoted. bash 3.2 does the same in
// "$(...)", and also looks inside <(...).
func (l *lowerer) checkBraceScan(word *syntax.Word) {
	source := l.source(word)
	if !strings.ContainsAny(source, "(`") || !strings.Contains(source, "{") && !strings.Contains(source, "$'") {
		return
	}
	parts := map[int]syntax.WordPart{}
	syntax.Walk(word, func(node syntax.Node) bool {
		if part, ok := node.(syntax.WordPart); ok {
			parts[l.span(part).Start] = part
		}
		return true
	})
	for _, old := range [...]bool{false, true} {
		if l.scanBraces(word, parts, old).misreads() && (!old || !l.isOnlyDocument(word)) {
			l.ambiguous(l.span(word), "braces in or beside this substitution: bash may expand them first, whatever their quotes",
				"use single quotes inside the substitution, and write a brace list out")
			return
		}
	}
}

// isOnlyDocument reports whether a word's only expansion is "$(cat <<'END' ...)", in a shell that cannot be bash 3.2.
func (l *lowerer) isOnlyDocument(word *syntax.Word) bool {
	quoted, ok := word.Parts[len(word.Parts)-1].(*syntax.DblQuoted)
	alone := len(word.Parts) == 1 || len(word.Parts) == 2 && strings.HasSuffix(l.source(word.Parts[0]), "=") && !strings.Contains(l.source(word.Parts[0]), "{")
	return ok && alone && l.substitution == nil && len(quoted.Parts) == 1 && l.isPlainDocument(quoted.Parts[0])
}

// scanBraces feeds a word to the scanner. parts holds every part that is nested in the word, by its offset.
func (l *lowerer) scanBraces(word *syntax.Word, parts map[int]syntax.WordPart, old bool) *braceScanner {
	s := &braceScanner{old: old}
	for i, end := l.span(word).Start, l.span(word).End; i < end; {
		part := parts[i]
		text, unquoted := l.src[i:i+1], false
		switch part := part.(type) {
		case *syntax.Lit:
			text, unquoted = l.source(part), slices.Contains(word.Parts, syntax.WordPart(part))
		case *syntax.SglQuoted:
			if value, ok := decodeEscapes(part.Value); ok && part.Dollar {
				// By now bash has rewritten $'...' to plain single quotes.
				s.read("'"+strings.ReplaceAll(value, "'", `'\''`)+"'", false)
				i = l.span(part).End
				continue
			}
		case *syntax.ParamExp, *syntax.CmdSubst, *syntax.ArithmExp, *syntax.ProcSubst:
			if source := l.source(part); s.skips(source) {
				i += len(source)
				continue
			}
		}
		s.read(text, unquoted)
		i += max(1, len(text))
	}
	return s
}

// A braceScanner imitates the function brace_gobbler in bash's braces.c. A mark is a brace or a comma, and it is bare
// if it is neither quoted nor escaped.
type braceScanner struct {
	old bool // imitate bash 3.2

	quote   byte // the quote that is open, or 0
	last    byte // the byte before, or 0 if that was escaped
	escaped bool
	lost    bool // bash's state is unknown from here on, so any later byte may be bare

	marks   []byte // each { , and } that is bare to bash or to the parser; .. counts as a comma
	differs bool   // some mark is bare to only one of them
}

// skips reports whether bash passes over an expansion that starts here.
func (s *braceScanner) skips(source string) bool {
	switch {
	case s.lost, s.escaped:
		return false
	case strings.HasPrefix(source, "${"):
		return !strings.ContainsAny(source[len("${"):], "{'\"`\\$")
	case strings.HasPrefix(source, "$("):
		// Since 5.2, bash scans the commands as it would print them, with the redirections moved.
		s.lost = !s.old && !s.skipsCommands()
		return s.skipsCommands()
	}
	return strings.HasPrefix(source, "<(") && !s.old && s.quote == 0
}

func (s *braceScanner) skipsCommands() bool {
	return s.quote == 0 || s.quote == '"' && !s.old
}

// read scans a piece of text. unquoted says whether the parser takes that text to be unquoted.
func (s *braceScanner) read(text string, unquoted bool) {
	for _, c := range []byte(text) {
		last := s.last
		s.last = c
		switch {
		case s.escaped && !s.lost:
			s.escaped, s.last = false, 0
		case c == '{', c == ',', c == '}':
			s.mark(c, unquoted)
		case c == '.' && last == '.':
			s.mark(',', unquoted)
		case c == '\\':
			s.escaped = s.quote != '\''
		case c == '(':
			// Here bash sees a substitution start, and the parser does not.
			s.lost = s.lost || last == '$' && s.skipsCommands() || (last == '<' || last == '>') && !s.old && s.quote == 0
		case c == s.quote:
			s.quote = 0
		case s.quote == 0 && strings.IndexByte("'\"`", c) >= 0:
			s.quote = c
		}
	}
}

func (s *braceScanner) mark(c byte, unquoted bool) {
	bare := s.quote == 0 || s.lost
	if bare || unquoted {
		s.marks = append(s.marks, c)
	}
	s.differs = s.differs || bare != unquoted || s.lost
}

// misreads reports whether the marks could make a brace list, and bash and the parser disagree on which of them are bare.
func (s *braceScanner) misreads() bool {
	_, rest, _ := strings.Cut(string(s.marks), "{")
	_, rest, _ = strings.Cut(rest, ",")
	return s.differs && strings.Contains(rest, "}")
}
