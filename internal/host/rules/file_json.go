package rules

import (
	"bytes"
	"cmp"
	"fmt"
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
		f.Rejected = cmp.Or(f.byteOrderMark(), f.trailingComma(&root))
		fault = f.readGemini(&root)
	case &agents.Cursor:
		fault = f.readCursor(&root)
	default:
		f.Rejected = cmp.Or(f.comment(), f.trailingComma(&root))
		fault = f.readLists(jsonread.Member(&root, "permissions"), claudePatterns)
	}
	slices.SortStableFunc(f.Rules, func(a, b Rule) int { return a.start - b.start })
	return fault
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
	v := jsonread.Member(parent, key)
	if v == nil || v.Value.Kind() == 'n' {
		return nil
	}
	list, ok := v.Value.(*hujson.Array)
	if !ok {
		return &Fault{f.lines.At(v.StartOffset), key + " takes a list, in brackets"}
	}
	for _, item := range list.Elements {
		if text := jsonread.StringOf(&item); text != "" {
			rule := Rule{Decision: decision, Text: text, Line: f.lines.At(item.StartOffset), Patterns: patterns(text), Rank: int(decision), otherTools: text == "*"}
			f.locate(&rule, &item, &item)
			f.Rules = append(f.Rules, rule)
		}
	}
	return nil
}

// locate notes where a rule stands that runs from one value to another, and the commas around it.
func (f *File) locate(rule *Rule, first, last *hujson.Value) {
	rule.start, rule.end = first.StartOffset, last.EndOffset
	if before := rule.start - len(first.BeforeExtra) - 1; f.text[before] == ',' {
		rule.commaBefore = before
	}
	if after := rule.end + len(last.AfterExtra); f.text[after] == ',' {
		rule.commaAfter = after
	}
}

// byteOrderMark finds one, or any other encoding than UTF-8.
func (f *File) byteOrderMark() *Fault {
	if bytes.Equal(f.raw, f.text) {
		return nil
	}
	return &Fault{1, "it starts with a byte order mark"}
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
			return &Fault{f.lines.At(i), "it has a comment"}
		}
	}
	return nil
}

func (f *File) trailingComma(root *hujson.Value) *Fault {
	for v := range root.All() {
		var last *hujson.Value
		if list, ok := v.Value.(*hujson.Array); ok && len(list.Elements) > 0 {
			last = &list.Elements[len(list.Elements)-1]
		} else if all := jsonread.Members(v); len(all) > 0 {
			last = &all[len(all)-1].Value
		}
		if last != nil && last.AfterExtra != nil { // the parser's mark of a comma
			return &Fault{f.lines.At(last.EndOffset), "it has a trailing comma"}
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
