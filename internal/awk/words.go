package awk

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// reserved are the harmless words that some awk treats as keywords or built-in functions.
var reserved = []string{
	"BEGIN", "END", "BEGINFILE", "ENDFILE", "function", "func", "in", "delete",
	"switch", "case", "default", "break", "continue", "next", "nextfile", "exit", "return",

	"length", "substr", "index", "split", "patsplit", "match", "sub", "gsub", "gensub",
	"sprintf", "tolower", "toupper", "strtonum", "asort", "asorti", "isarray", "typeof", "mkbool",
	"int", "sqrt", "exp", "log", "sin", "cos", "atan2", "rand", "srand",
	"and", "or", "xor", "compl", "lshift", "rshift",
	"systime", "mktime", "strftime", "fflush", "close",
}

// word consumes a name. last is the word before it, if any.
func (s *scanner) word(last string) {
	name := s.Skip(wordBytes)
	s.last, s.position = name, afterValue
	switch name {
	case "if", "else", "while", "for", "do":
		s.endStatement()
		s.position = disputed
	case "print", "printf":
		s.endStatement()
		s.printing, s.printDepth, s.position = true, len(s.open), beforeValue
	case "return":
		s.position = beforeValue
	case "getline":
		s.getting, s.position = true, disputed
	case "system", "extension":
		s.Refuse(reason.ScriptRuns, "runs code with "+name)
	case "ENVIRON":
		s.Refuse(reason.ScriptReveals, "reads the environment")
	case "ARGV", "ARGC", "ARGIND":
		s.Refuse(reason.ScriptReads, "may change which files are read, through "+name)
	case "bindtextdomain", "dcgettext", "dcngettext", "TEXTDOMAIN":
		s.Refuse(reason.ScriptReads, "reads a message catalogue, through "+name)
	case "SYMTAB", "FUNCTAB":
		s.Unproved("reaches other names through " + name)
	case "PROCINFO":
		if !s.Take(`["sorted_in"]`) {
			s.Unproved(`uses more of PROCINFO than "sorted_in"`)
		}
	default:
		s.otherWord(name, last)
	}
}

func (s *scanner) otherWord(name, last string) {
	switch {
	case slices.Contains(reserved, name):
		s.position = disputed
	case last == "function" || last == "func":
		s.defined = append(s.defined, name)
	case strings.HasPrefix(s.Rest, "("):
		s.called = append(s.called, name)
	}
}
