package install

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/host"
)

// This file spells a hook's line for the shells of Windows. A path with forward
// slashes and no quotes starts in all three, so that is written wherever it can be.

func withSlashes(words []string) []string {
	words = slices.Clone(words)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, `\`, "/")
	}
	return words
}

func needsQuotes(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/:._-~+", r)
	})
}

// checkSpelling refuses a line that the shell would not start. Hosts differ in how they hand quotes to cmd.
func (r registration) checkSpelling() error {
	for _, word := range withSlashes(r.argv) {
		expands := strings.Contains(word, "'") && strings.ContainsAny(word, "$`") || strings.ContainsAny(word, "‘’‚‛“”„")
		if r.shell == host.Cmd && needsQuotes(word) || r.shell == host.PowerShell && expands {
			return fmt.Errorf("it may start hooks with %s, which cannot be given %s: move that to a folder with a plain name", r.shell, word)
		}
	}
	return nil
}

// windowsLine returns the line for a shell. In one that is shared with other systems, nothing can look for the program first.
func (r registration) windowsLine(shell string, shared bool) string {
	words := withSlashes(r.argv)
	if shell == host.GitBash && (r.optional || slices.ContainsFunc(words, needsQuotes)) {
		return r.posixLine()
	}
	isPath := path.Base(words[0]) != words[0]
	for i, word := range words {
		if strings.Contains(word, "'") {
			words[i] = `"` + word + `"`
		} else if needsQuotes(word) {
			words[i] = "'" + word + "'"
		}
	}
	line := strings.Join(words, " ")
	if needsQuotes(words[0]) {
		line = "& " + line
	}
	switch {
	case !r.optional || shell != host.PowerShell, shared && !isPath:
		return line
	case isPath:
		return "if (-not (Test-Path -LiteralPath " + words[0] + host.ElseNothingInPowerShell + line
	}
	return "if (-not (Get-Command -ErrorAction Ignore " + words[0] + host.ElseNothingInPowerShell + line
}

// withWindowsKey adds the line for PowerShell, for a host that reads it under a key of its own.
func (r registration) withWindowsKey(entry fields, key string) fields {
	if r.shell == "" {
		return entry
	}
	return append(entry, field{key, r.windowsLine(host.PowerShell, false)})
}

// IsPlain reports whether a hook's line is one that install writes for its words on Windows,
// so that the shell would run those words and nothing else.
func (h Hook) IsPlain(shell string) bool {
	return slices.ContainsFunc([]bool{false, true}, func(optional bool) bool {
		r := registration{argv: h.Argv, optional: optional, shell: shell}
		return r.checkSpelling() == nil && h.Line == r.windowsLine(shell, false)
	})
}
