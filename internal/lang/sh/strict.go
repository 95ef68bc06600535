package sh

import (
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

// checkPlain accepts one simple command, of words that no shell rewrites.
func checkPlain(command string, node shell.Node) []reason.Finding {
	line := strings.TrimRight(command, "\n")
	if i := strings.IndexAny(line, "\n;&|<>()$`'\"\\*?[]{}#"); i >= 0 {
		return []reason.Finding{reason.StrictProfile.At(reason.Span{Start: i, End: i + 1},
			"the strict profile accepts only one command of plain words, with no %q", line[i])}
	}
	whole := reason.Span{End: len(line)}
	switch node := node.(type) {
	case shell.Refused:
		return nil // the parser has already reported it
	case shell.Simple:
		if len(node.Assigns) > 0 {
			return []reason.Finding{reason.StrictProfile.At(node.Assigns[0].Span, "the strict profile accepts no assignment")}
		}
		for _, word := range node.Words {
			if line[word.Span.Start] == '~' {
				return []reason.Finding{reason.StrictProfile.At(word.Span, "the strict profile accepts no path under ~")}
			}
		}
		return nil
	}
	return []reason.Finding{reason.StrictProfile.At(whole, "the strict profile accepts only one simple command")}
}
