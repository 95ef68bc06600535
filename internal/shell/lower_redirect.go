package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// NullCommand is what zsh runs for output redirections that have no command.
const NullCommand = "cat"

// The messages of the findings for which [IsFollowed] holds.
const (
	bareOutput        = "shells differ on a redirection with no command: zsh runs " + NullCommand
	furtherDescriptor = "this redirection uses a descriptor above 2"
)

// IsFollowed reports whether the tree says all that a construct does, although a finding of [Parse] refuses it.
func IsFollowed(finding reason.Finding) bool {
	return finding.Message == bareOutput || finding.Message == furtherDescriptor
}

func isNoFileOutput(redirect *syntax.Redirect) bool {
	return !slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, redirect.Op)
}

// isFurther reports whether text is one of the descriptors above 2 that every shell has.
func isFurther(text string) bool {
	return len(text) == 1 && '3' <= text[0] && text[0] <= '9'
}

// hasOpened reports whether the line has given a descriptor a file. Any other may be inherited, and lead anywhere.
func (l *lowerer) hasOpened(descriptor string) bool {
	return isFurther(descriptor) && strings.Contains(l.opened, descriptor)
}

// restoreOpened forgets the descriptors of a command that may not run, or whose redirections end with it.
func (l *lowerer) restoreOpened(opened string) { l.opened = opened }

func (l *lowerer) redirects(redirects []*syntax.Redirect) []Redirect {
	var lowered []Redirect
	for _, redirect := range redirects {
		at := reason.Span{Start: l.span(redirect).Start, End: l.span(redirect.Word).End}
		if kind, target, ok := l.redirect(redirect, at); ok {
			stderr := redirect.N != nil && redirect.N.Value != "1" && redirect.N.Value != "0"
			appends := redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll
			further := redirect.N != nil && isFurther(redirect.N.Value)
			crosses := kind == Merge && !stderr && redirect.Word.Lit() != "1"
			lowered = append(lowered, Redirect{Span: at, Kind: kind, Target: target, Stderr: stderr, Appends: appends, Crosses: crosses, Further: further})
		}
	}
	return lowered
}

// redirect accepts input only on descriptor 0, and output only on 1 and 2. Otherwise a line could open a file for
// reading, and then write to it through /dev/stdout.
func (l *lowerer) redirect(redirect *syntax.Redirect, at reason.Span) (RedirectKind, []Word, bool) {
	descriptor, target := "", redirect.Word.Lit()
	if redirect.N != nil {
		descriptor = redirect.N.Value
	}
	input, output := descriptor == "" || descriptor == "0", descriptor == "" || descriptor == "1" || descriptor == "2"
	switch op := redirect.Op; {
	case op == syntax.RdrIn && input && isNumericGlob(l.source(redirect.Word)):
		l.ambiguous(at, "<1-9>, which zsh takes for a glob", "put ./ before the name")
		return 0, nil, false
	case (op == syntax.RdrAll || op == syntax.AppAll) && at.Start > 0 && isDigit(l.src[at.Start-1]):
		l.ambiguous(at, "a digit before &>, which zsh takes for a descriptor", "put a space between them")
		return 0, nil, false
	case op == syntax.RdrIn && input:
		return ReadFile, l.words([]*syntax.Word{redirect.Word}), true
	case op == syntax.WordHdoc && input:
		return ReadText, []Word{l.scalar(redirect.Word)}, true
	case (op == syntax.Hdoc || op == syntax.DashHdoc) && input:
		return ReadText, []Word{l.hereDocument(redirect, at)}, true
	case op == syntax.DplOut && output && (target == "1" || target == "2"):
		return Merge, nil, true
	case op == syntax.DplOut && descriptor == "" && !text.ConsistsOf(target, text.Digits+"-"),
		(op == syntax.RdrOut || op == syntax.AppOut || op == syntax.RdrClob) && output,
		(op == syntax.RdrAll || op == syntax.AppAll) && descriptor == "":
		return WriteFile, l.words([]*syntax.Word{redirect.Word}), true
	}
	return l.refusedRedirect(redirect, descriptor, output, at)
}

// refusedRedirect reports a redirection, and lowers as much of it as the effects can follow.
func (l *lowerer) refusedRedirect(redirect *syntax.Redirect, descriptor string, output bool, at reason.Span) (RedirectKind, []Word, bool) {
	switch op, target := redirect.Op, redirect.Word.Lit(); {
	// Not >>, since a later command could open the same file anew as /dev/stdout, and empty it.
	case (op == syntax.RdrOut || op == syntax.RdrClob) && isFurther(descriptor):
		l.refuse(reason.UnsupportedSyntax.At(at, furtherDescriptor))
		file := l.words([]*syntax.Word{redirect.Word})
		l.opened += descriptor
		return WriteFile, file, true
	case op == syntax.DplOut && (output && l.hasOpened(target) || target == "-" && l.hasOpened(descriptor)):
		l.refuse(reason.UnsupportedSyntax.At(at, furtherDescriptor))
		return Merge, nil, true
	case op == syntax.DplOut && target == "-":
		l.refuse(reason.UnsupportedSyntax.At(at, "this closes an output, so the program may write that output into the next file that it opens").
			WithHint("send it to /dev/null"))
		return 0, nil, false
	case op == syntax.RdrInOut:
		l.refuse(reason.UnsupportedSyntax.At(at, "<> opens its file for writing too, and creates it").WithHint("use < to read"))
		return 0, nil, false
	}
	l.refuse(reason.UnsupportedSyntax.At(at, "rocheck does not understand this redirection"))
	if op := redirect.Op; op == syntax.RdrOut || op == syntax.AppOut || op == syntax.RdrClob {
		return WriteFile, l.words([]*syntax.Word{redirect.Word}), true // the line asks, but its effects still list the file
	}
	return 0, nil, false
}

func isNumericGlob(target string) bool {
	return strings.Contains(target, "-") && text.ConsistsOf(target, text.Digits+"-")
}

func (l *lowerer) hereDocument(redirect *syntax.Redirect, at reason.Span) Word {
	delimiter, quoted := l.source(redirect.Word), true
	switch first := delimiter[0]; {
	case (first == '\'' || first == '"') && strings.Count(delimiter, delimiter[:1]) == 2 && delimiter[len(delimiter)-1] == first:
		delimiter = delimiter[1 : len(delimiter)-1]
	case first == '\\':
		delimiter = delimiter[1:]
	default:
		quoted = false
	}
	body := Word{Span: at}
	switch {
	case !IsName(delimiter):
		body.Parts = []Part{l.ambiguous(at, "a here-document whose delimiter is not a plain name", "use 'END'")}
	case redirect.Hdoc == nil || l.span(redirect.Hdoc) != l.bodyAfter(at.End, delimiter, redirect.Op == syntax.DashHdoc):
		body.Parts = []Part{l.ambiguous(at, "where this here-document starts or ends",
			"start its text on the next line, and write the delimiter only once, on a line of its own")}
	case l.substitution != nil && !l.endsInside(redirect.Hdoc, delimiter):
		body.Parts = []Part{l.ambiguous(at, "where this here-document ends inside a substitution", "")}
	case quoted:
		if l.substitution != nil && strings.Contains(l.source(redirect.Hdoc), "\\\n") {
			l.ambiguous(at, "a backslash that ends a line of a here-document in a substitution: the bash of macOS joins the lines", "")
		}
		l.verbatim = append(l.verbatim, l.span(redirect.Hdoc))
		body.Parts = []Part{Text{Value: redirect.Hdoc.Lit(), Quoted: true}}
	case strings.Contains(l.source(redirect.Hdoc), "\\\n"):
		body.Parts = []Part{l.ambiguous(at, "a line continuation inside a here-document", "join the lines")}
	default:
		l.enclosures++
		body.Parts = l.quotedParts(redirect.Hdoc, redirect.Hdoc.Parts)
		l.enclosures--
	}
	return body
}

// bodyAfter returns the lines that a shell takes for a here-document, its delimiter included. A shell looks only at
// whole lines, while the parser also looks at the syntax in and around them.
func (l *lowerer) bodyAfter(offset int, delimiter string, tabbed bool) reason.Span {
	_, rest, _ := strings.Cut(l.src[offset:], "\n")
	start := len(l.src) - len(rest)
	end := start
	for line := range strings.SplitSeq(rest, "\n") {
		end += len(line)
		if line == delimiter || tabbed && strings.TrimLeft(line, "\t") == delimiter {
			return reason.Span{Start: start, End: end}
		}
		end++
	}
	return reason.Span{}
}

// endsInside reports whether a here-document lies within its substitution, and bash will find the same end for it as
// the parser. bash also ends one at a line such as "END)".
func (l *lowerer) endsInside(body *syntax.Word, delimiter string) bool {
	if l.span(body).End > l.span(l.substitution).End {
		return false
	}
	for line := range strings.Lines(l.source(body)) {
		if line = strings.Trim(line, "\t\n"); strings.HasPrefix(line, delimiter) && line != delimiter {
			return false
		}
	}
	return survivesOldScan(l.source(body)) || l.isPlainDocument(l.substitution)
}

// survivesOldScan reports whether bash 3.2 reads past a here-document correctly, although it looks for
// quotes and parentheses inside it.
func survivesOldScan(body string) bool {
	for line := range strings.Lines(body) {
		if strings.ContainsAny(line, "()") && strings.ContainsAny(line, "#\\") {
			return false
		}
		open := 0
		for _, r := range line {
			switch r {
			case '(':
				open++
			case ')':
				open--
			case '\'', '"', '`':
				return false
			}
			if open < 0 {
				return false
			}
		}
		if open > 0 {
			return false
		}
	}
	return true
}
