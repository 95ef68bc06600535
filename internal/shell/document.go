package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// documentIn returns the here-document of $(cat <<'END' ...), the usual way to write
// a text of several lines. It is nil for any other substitution.
func (l *lowerer) documentIn(node syntax.Node) *syntax.Redirect {
	whole, ok := node.(*syntax.CmdSubst)
	if !ok || len(whole.Stmts) != 1 || len(whole.Stmts[0].Redirs) != 1 {
		return nil
	}
	redirect := whole.Stmts[0].Redirs[0]
	if redirect.Op != syntax.Hdoc || redirect.Hdoc == nil || !strings.ContainsAny(l.source(redirect.Word), `'"\`) {
		return nil
	}
	at, delimiter, body := l.span(whole), l.span(redirect.Word), l.span(redirect.Hdoc)
	bare := func(start, end int) string { return strings.Join(strings.Fields(l.src[start:max(start, end)]), "") }
	if bare(at.Start, delimiter.Start) != "$(cat<<" || bare(delimiter.End, body.Start) != "" || bare(body.End, at.End) != ")" {
		return nil
	}
	return redirect
}

// isPlainDocument reports whether a substitution is $(cat <<'END' ...), and the shell will find its end by looking for
// the delimiter's line. bash 3.2 does not do that. Nor does any shell if the substitution is inside another expansion.
func (l *lowerer) isPlainDocument(node syntax.Node) bool {
	return l.enclosures == 0 && l.documentIn(node) != nil && l.reader.Refines() && !l.reader.MayBeOldBash()
}
