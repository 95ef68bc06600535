package rules

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/jsonread"
)

func (f *File) parseJSON() *Fault {
	if len(bytes.TrimSpace(f.text)) == 0 {
		return nil
	}
	root, err := jsonread.ParseWithComments(f.text)
	if err != nil {
		// The parser's own words would quote the text, which may be a credential.
		line, column := 1, 1
		if _, scanErr := fmt.Sscanf(err.Error(), "not valid JSON: line %d, column %d", &line, &column); scanErr != nil {
			return &Fault{1, err.Error()}
		}
		return &Fault{line, fmt.Sprintf("this is not valid JSON, from column %d: check the quotes, commas and brackets", column)}
	}
	if root.Value.Kind() != '{' {
		return &Fault{1, "the file is not a JSON object"}
	}
	var fault *Fault
	switch f.Agent {
	case &agents.OpenCode:
		f.readOpenCode(&root)
	case &agents.Gemini:
		f.Rejected = f.trailingComma(&root)
		fault = f.readGemini(&root)
	case &agents.Cursor:
		fault = f.readCursor(&root)
	default:
		f.Rejected = cmp.Or(f.comment(), f.trailingComma(&root))
		fault = f.readLists(field(&root, "permissions"), claudePatterns)
	}
	slices.SortStableFunc(f.Rules, func(a, b Rule) int { return a.start - b.start })
	return fault
}

// field returns the value under a key, which is the last if it is set twice, or nil.
func field(v *hujson.Value, key string) *hujson.Value {
	all := members(v)
	for i := range slices.Backward(all) {
		if textOf(&all[i].Name) == key {
			return &all[i].Value
		}
	}
	return nil
}

func members(v *hujson.Value) []hujson.ObjectMember {
	if v != nil {
		if object, ok := v.Value.(*hujson.Object); ok {
			return object.Members
		}
	}
	return nil
}

// textOf returns a string, and "" for any other value.
func textOf(v *hujson.Value) string {
	if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

// readLists reads an object with the lists allow, ask and deny.
func (f *File) readLists(permissions *hujson.Value, patterns func(string) []Pattern) (fault *Fault) {
	for _, decision := range []Decision{Allow, Ask, Deny} {
		fault = cmp.Or(fault, f.readList(permissions, decision.String(), decision, patterns))
	}
	return fault
}

// readList adds a rule for each string in the list under key. The strictest rule wins.
func (f *File) readList(parent *hujson.Value, key string, decision Decision, patterns func(string) []Pattern) *Fault {
	v := field(parent, key)
	if v == nil || v.Value.Kind() == 'n' {
		return nil
	}
	list, ok := v.Value.(*hujson.Array)
	if !ok {
		return &Fault{f.lineAt(v.StartOffset), key + " takes a list, in brackets"}
	}
	line, counted := 1, 0
	for _, item := range list.Elements {
		line, counted = line+bytes.Count(f.text[counted:item.StartOffset], []byte("\n")), item.StartOffset
		if text := textOf(&item); text != "" {
			f.Rules = append(f.Rules, Rule{
				Decision: decision, Text: text, Line: line, Patterns: patterns(text), Rank: int(decision),
				start: item.StartOffset, end: item.EndOffset,
			})
		}
	}
	return nil
}

// comment finds the first comment, outside of which JSON has a slash only in strings.
func (f *File) comment() *Fault {
	inString := false
	for i := 0; i < len(f.text); i++ {
		switch c := f.text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == '/' && !inString:
			return &Fault{f.lineAt(i), "it has a comment"}
		}
	}
	return nil
}

func (f *File) trailingComma(root *hujson.Value) *Fault {
	for v := range root.All() {
		var last *hujson.Value
		if list, ok := v.Value.(*hujson.Array); ok && len(list.Elements) > 0 {
			last = &list.Elements[len(list.Elements)-1]
		} else if all := members(v); len(all) > 0 {
			last = &all[len(all)-1].Value
		}
		if last != nil && last.AfterExtra != nil { // the parser's mark of a comma
			return &Fault{f.lineAt(last.EndOffset), "it has a trailing comma"}
		}
	}
	return nil
}

// cutCall splits Tool(argument). A bare tool has no argument.
func cutCall(text string) (tool, argument string) {
	tool, rest, found := strings.Cut(text, "(")
	if argument, closed := strings.CutSuffix(rest, ")"); found && closed {
		return tool, argument
	}
	return text, ""
}

// claudePatterns reads Bash, Bash(command), Bash(words:*) and Bash(text with stars).
func claudePatterns(text string) []Pattern {
	tool, argument := cutCall(text)
	argument = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(argument)
	words, isPrefix := strings.CutSuffix(argument, ":*")
	switch {
	case tool != "Bash":
		return nil
	case argument == "":
		return everything()
	case isPrefix:
		return []Pattern{prefix(words)}
	}
	const literalStar = "\x00"
	pattern := wildcard(strings.ReplaceAll(strings.TrimSpace(argument), `\*`, literalStar))
	for i, part := range pattern.Parts {
		pattern.Parts[i] = strings.ReplaceAll(part, literalStar, "*")
	}
	return []Pattern{pattern}
}

// readCursor reads the permissions of its command line, and the allowlist of its editor.
func (f *File) readCursor(root *hujson.Value) *Fault {
	if filepath.Base(f.Path) == "permissions.json" {
		fault := f.readList(root, "terminalAllowlist", Allow, cursorPatterns)
		for i := range f.Rules {
			f.Rules[i].Scope = "the editor"
		}
		return fault
	}
	return f.readLists(field(root, "permissions"), func(text string) []Pattern {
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
