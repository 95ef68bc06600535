package jq

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// CheckYq is like Check, for an expression that may be given to either of the programs named yq. The Go version has
// operators that read files and variables. It also disagrees with jq on where strings begin, so CheckYq looks for
// those operators in the whole text.
func CheckYq(expression string, span reason.Span) []reason.Finding {
	for rest := expression; rest != ""; {
		start := strings.IndexAny(rest, nameBytes)
		if start < 0 {
			break
		}
		read := expression[:len(expression)-len(rest)+start]
		after := strings.TrimLeft(rest[start:], nameBytes)
		word := strings.ToLower(rest[start : len(rest)-len(after)])
		if rest = after; beginsField(read) && strings.TrimLeft(word, digits) == word {
			continue
		}
		switch {
		case strings.Contains(word, "env"):
			return []reason.Finding{reason.ScriptReveals.At(span, "the yq expression may read the environment with %s", word)}
		case strings.Contains(word, "load"):
			return []reason.Finding{reason.ScriptReads.At(span, "the yq expression may read a file with %s", word)}
		case strings.Contains(word, "eval"), strings.Contains(word, "system"):
			return []reason.Finding{reason.ScriptUnproved.At(span, "the yq expression may run further code with %s", word)}
		}
	}
	return check(expression, span, pureInYq)
}

// pureInYq are further operators of the Go program that see only the input. To jq they are errors.
var pureInYq = []string{
	"tag", "kind", "style", "anchor", "alias", "key", "is_key", "parent", "line", "column", "filename",
	"documentIndex", "document_index", "di", "fileIndex", "file_index", "fi", "split_doc", "splitDoc",
	"comments", "head_comment", "line_comment", "foot_comment", "upcase", "downcase", "sort_keys", "sortKeys",
	"to_json", "from_json", "to_yaml", "from_yaml", "to_props", "to_string", "to_number", "omit", "filter", "any_c", "all_c", "ireduce",
}

// IsYqDocument reports whether a lone operand is a file such as ci.yml, which the Go version prints. If it is read as
// an expression instead, it only divides and picks fields.
func IsYqDocument(word string) bool {
	lower := strings.ToLower(word)
	reaches := func(name string) bool { return strings.Contains(lower, name) }
	return slices.Contains([]string{".yml", ".yaml", ".json"}, path.Ext(word)) && strings.Trim(word, nameBytes+"./-") == "" &&
		strings.Trim(path.Base(word), ".") != path.Ext(word)[1:] && !slices.ContainsFunc([]string{"env", "load", "eval", "system", "module", "search"}, reaches)
}

// beginsField reports whether text ends in a point that is no part of a number or of "..".
func beginsField(text string) bool {
	before, found := strings.CutSuffix(text, ".")
	return found && strings.TrimRight(before, digits+".") == before
}
