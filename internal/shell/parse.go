package shell

import (
	"errors"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

// Limits. The length is checked before parsing, since the parser has no depth limit of its own, and a stack
// overflow cannot be recovered from.
const (
	MaxLength     = 4 << 10
	MaxDescribed  = 64 << 10 // a line over MaxLength asks, but its effects are listed up to this length
	maxDepth      = 32
	maxBraceWords = 1024
)

// A Dialect is the grammar to parse by.
type Dialect uint8

// The dialects.
const (
	Bash  Dialect = iota // what bash and zsh share
	POSIX                // the part of that which dash reads in the same way
)

// IsPowerShell reports whether the name or path of a shell is PowerShell's, which has none of these dialects.
func IsPowerShell(program string) bool {
	name := strings.ToLower(program[strings.LastIndexAny(program, `/\`)+1:])
	name = strings.TrimSuffix(name, ".exe")
	return name == "pwsh" || name == "powershell"
}

// A Reader tells the parser about the circumstances of a line. Its methods are called only when the answer matters.
type Reader interface {
	// MayBeOldBash reports whether the shell could be bash 3.2.
	MayBeOldBash() bool
	// Refines reports whether to follow a construct that the first release refused. If it returns false, the construct
	// is refused again, which gives the line the reason code that it had in that release.
	Refines() bool
	// Longest returns the most bytes that a line may have.
	Longest() int
}

// parsers are reused, since a new one costs as much as parsing a short line.
var parsers [2]sync.Pool

// Parse returns the commands in src, with a finding for all that it refuses.
func Parse(src string, dialect Dialect, reader Reader) (Node, []reason.Finding) {
	if len(src) > reader.Longest() {
		return Refused{}, []reason.Finding{
			reason.TooLong.At(reason.Span{}, "the command is over the limit of %d bytes", reader.Longest()).
				WithHint("split it into shorter commands"),
		}
	}
	if findings := checkBytes(src); findings != nil {
		return Refused{}, findings
	}
	parser, ok := parsers[dialect].Get().(*syntax.Parser)
	if !ok {
		language := [...]syntax.LangVariant{Bash: syntax.LangBash, POSIX: syntax.LangPOSIX}[dialect]
		parser = syntax.NewParser(syntax.KeepComments(true), syntax.Variant(language))
	}
	file, err := parser.Parse(strings.NewReader(src), "")
	parsers[dialect].Put(parser)
	if err != nil {
		return Refused{}, []reason.Finding{parseError(err, len(src))}
	}
	l := lowerer{src: src, dialect: dialect, reader: reader}
	node := l.sequence(file.Stmts)
	l.checkContinuations()
	return node, l.findings
}

// checkBytes refuses the bytes that the parser drops or treats as a space, while a shell does not.
func checkBytes(src string) []reason.Finding {
	for i, r := range src {
		_, size := utf8.DecodeRuneInString(src[i:])
		at := reason.Span{Start: i, End: i + size}
		switch {
		case r == utf8.RuneError && size == 1:
			return []reason.Finding{reason.AmbiguousSyntax.At(at, "the command is not valid UTF-8")}
		case r == '\r':
			return []reason.Finding{reason.AmbiguousSyntax.At(at, "shells take a carriage return for part of a word").
				WithHint("end lines with LF, not CRLF")}
		case unicode.IsControl(r) && r != '\t' && r != '\n':
			return []reason.Finding{reason.AmbiguousSyntax.At(at, "the command holds the control character %U", r)}
		}
	}
	return nil
}

func parseError(err error, length int) reason.Finding {
	var pos syntax.Pos
	message := err.Error()
	if bad, ok := errors.AsType[syntax.ParseError](err); ok {
		pos, message = bad.Pos, bad.Text
	} else if foreign, ok := errors.AsType[syntax.LangError](err); ok {
		pos, message = foreign.Pos, foreign.Feature+" belongs to another shell"
	}
	start := min(int(pos.Offset()), length)
	return reason.ParseError.At(reason.Span{Start: start, End: min(start+1, length)}, "%s", message)
}

// A lowerer turns the parser's tree into ours.
type lowerer struct {
	src      string
	dialect  Dialect
	reader   Reader
	findings []reason.Finding

	depth        int
	substitution syntax.Node // the innermost one around the current node, if any
	enclosures   int         // how many substitutions and here-documents enclose that substitution
	braceWords   int
	verbatim     []reason.Span // single quotes and quoted here-documents
	opened       string        // the descriptors above 2 that have a file of the line at this point, one digit each
}

func (l *lowerer) span(node syntax.Node) reason.Span {
	start := min(int(node.Pos().Offset()), len(l.src))
	return reason.Span{Start: start, End: max(start, min(int(node.End().Offset()), len(l.src)))}
}

func (l *lowerer) source(node syntax.Node) string {
	at := l.span(node)
	return l.src[at.Start:at.End]
}

func (l *lowerer) refuse(finding reason.Finding) Refused {
	l.findings = append(l.findings, finding)
	return Refused{}
}

func (l *lowerer) unsupported(node syntax.Node, what string) Refused {
	return l.refuse(reason.UnsupportedSyntax.At(l.span(node), "rocheck does not understand %s", what))
}

func (l *lowerer) ambiguous(at reason.Span, what, hint string) Refused {
	return l.refuse(reason.AmbiguousSyntax.At(at, "shells differ on %s", what).WithHint(hint))
}

// checkContinuations accepts a backslash before a newline only where it is plain
// text or stands between words. In a comment, the parser joins lines that shells do not.
func (l *lowerer) checkContinuations() {
	for from := 0; ; {
		i := strings.Index(l.src[from:], "\\\n")
		if i < 0 {
			return
		}
		i += from
		from = i + 2
		if l.isVerbatim(i) {
			continue
		}
		line := l.src[strings.LastIndexByte(l.src[:i], '\n')+1 : i]
		if l.mayHoldComment(i-len(line), i) || strings.TrimRight(line, " \t") == line {
			l.ambiguous(reason.Span{Start: i, End: i + 1}, "a line continuation inside a word or a comment",
				"put a space before it, on a line with no comment")
		}
	}
}

func (l *lowerer) isVerbatim(offset int) bool {
	for _, at := range l.verbatim {
		if at.Start <= offset && offset < at.End {
			return true
		}
	}
	return false
}

// mayHoldComment reports whether a word could start with # between two offsets.
func (l *lowerer) mayHoldComment(start, end int) bool {
	for i := start; i < end; i++ {
		if l.src[i] == '#' && !l.isVerbatim(i) && (i == 0 || strings.IndexByte(" \t\n;&|()<>`", l.src[i-1]) >= 0) {
			return true
		}
	}
	return false
}
