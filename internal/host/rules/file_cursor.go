package rules

import (
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/jsonread"
)

// readCursor reads the permissions of its command line, and the allowlist of its editor.
func (f *File) readCursor(root *hujson.Value) *Fault {
	if filepath.Base(f.Path) == "permissions.json" {
		fault := f.readList(root, "terminalAllowlist", Allow, cursorPatterns)
		for i := range f.Rules {
			f.Rules[i].Scope = "the editor"
		}
		return fault
	}
	return f.readLists(jsonread.Member(root, "permissions"), func(text string) []Pattern {
		if tool, argument := cutCall(text); tool == "Shell" && argument != "" {
			return cursorPatterns(argument)
		}
		return nil
	})
}

// cursorPatterns reads the words that a command starts with, or program:arguments. Either may have stars.
func cursorPatterns(text string) []Pattern {
	if program, arguments, found := strings.Cut(text, ":"); found && !strings.Contains(program, " ") {
		return []Pattern{wildcard(program + " " + arguments)}
	}
	return []Pattern{wildcard(strings.TrimSuffix(text, " *") + " *")}
}
