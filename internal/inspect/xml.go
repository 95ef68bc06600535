package inspect

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const maxDocument = 16 << 20

// checkXML lets xmllint load what its files name only if they plainly name nothing.
func (s Site) checkXML(call *allowlist.Call) []reason.Finding {
	uses := call.Uses(program.LoadsEntities, program.NamesSchema)
	if uses == nil {
		return nil
	}
	refusal := func(file allowlist.Value) []reason.Finding {
		return ask(reason.FlagReads.At(uses[0].Span, "%s makes %s load the files and URLs that %s may name", uses[0].Name, call.Name, file.Text))
	}
	for _, file := range call.Operands {
		if !s.isSelfContained(file) {
			return refusal(file)
		}
	}
	for _, use := range call.Uses(program.NamesSchema) {
		if !s.isSelfContained(use.Value, "schemaLocation") {
			return refusal(use.Value)
		}
	}
	return nil
}

// isSelfContained reports whether a file is XML in a plain encoding, with no document type and none of some further words.
func (s Site) isSelfContained(file allowlist.Value, further ...string) bool {
	if file.Text == "-" || strings.HasPrefix(file.Text, "/dev/") || !s.mayRead(file) {
		return false
	}
	text, err := s.read(file.Text, maxDocument)
	text = strings.TrimLeft(text, "\ufeff \t\r\n")
	holds := func(word string) bool { return strings.Contains(text, word) }
	return err == nil && strings.HasPrefix(text, "<") && hasPlainEncoding(text) && !slices.ContainsFunc(append(further, "\x00", "<!DOCTYPE"), holds)
}

// hasPlainEncoding reports whether the declaration, if there is one, leaves ASCII's characters as they are.
func hasPlainEncoding(document string) bool {
	if !strings.HasPrefix(document, "<?xml") {
		return true
	}
	declaration, _, _ := strings.Cut(document, "?>")
	plain := []string{"<?xml", "version", "1.0", "encoding", "utf-8", "us-ascii", "iso-8859-1", "standalone", "yes", "no"}
	words := strings.FieldsFunc(strings.ToLower(declaration), func(r rune) bool { return strings.ContainsRune("=\"' \t\r\n", r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(plain, word) })
}
