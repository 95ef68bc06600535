package rules

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

const geminiShell = "run_shell_command"

// readGemini reads the lists of tools in settings.json.
func (f *File) readGemini(root *hujson.Value) *Fault {
	tools := jsonread.Member(root, "tools")
	fault := f.readList(tools, "core", Allow, geminiPatterns)
	for i := range f.Rules { // core also says which tools exist, so no entry of it is needless
		f.Rules[i].Scope, f.Rules[i].end = "tools.core", 0
	}
	return cmp.Or(fault, f.readList(tools, "allowed", Allow, geminiPatterns),
		f.readList(tools, "confirmationRequired", Ask, geminiPatterns), f.readList(tools, "exclude", Deny, geminiPatterns))
}

func geminiPatterns(text string) []Pattern {
	switch tool, words := cutCall(text); {
	case tool != geminiShell && tool != "ShellTool" && text != "*":
		return nil
	case tool == text:
		return everything()
	default:
		return []Pattern{prefix(words)}
	}
}

// parseGeminiPolicy reads the [[rule]] tables of a policy file.
func (f *File) parseGeminiPolicy() *Fault {
	document, syntaxFault := tomldoc.Parse(f.text)
	if syntaxFault != nil {
		return &Fault{syntaxFault.Line, syntaxFault.Message}
	}
	list := document.Get("rule")
	if list == nil {
		return nil
	}
	var fault *Fault
	for _, table := range list.Items {
		fault = cmp.Or(fault, f.readGeminiRule(table))
	}
	return fault
}

func (f *File) readGeminiRule(table *tomldoc.Value) *Fault {
	texts := func(key string) (all []string) {
		if v := table.Get(key); v != nil && v.Kind != tomldoc.Array {
			all = append(all, v.Text)
		} else if v != nil {
			for _, item := range v.Items {
				all = append(all, item.Text)
			}
		}
		return all
	}
	text := func(key string) string { return strings.Join(texts(key), ", ") }
	decision := slices.Index([]string{"allow", "ask_user", "deny"}, text("decision"))
	if decision < 0 {
		return &Fault{table.Line, "this rule needs a decision: allow, ask_user or deny"}
	}
	priority, _ := strconv.Atoi(text("priority")) // 0 if there is none
	rule := Rule{Decision: Decision(decision), Line: table.Line, Rank: priority*int(Deny+1) + decision}
	for _, key := range []string{"subagent", "modes", "interactive", "allowRedirection", "allowCommandSubstitution", "toolAnnotations"} {
		if table.Get(key) != nil {
			rule.Scope = strings.TrimSpace(rule.Scope + " " + key + "=" + text(key))
		}
	}
	rule.Text = strings.TrimSpace(text("mcpName") + " " + cmp.Or(text("toolName"), geminiShell))
	if argument := cmp.Or(text("commandPrefix"), text("commandRegex"), text("argsPattern")); argument != "" {
		rule.Text += "(" + argument + ")"
	}
	isShell := text("toolName") == "" || slices.ContainsFunc(texts("toolName"), func(tool string) bool { return geminiPatterns(tool) != nil })
	var err error
	switch {
	case !isShell || text("mcpName") != "" || table.Get("toolAnnotations") != nil:
	case text("commandPrefix") != "":
		for _, words := range texts("commandPrefix") {
			rule.Patterns = append(rule.Patterns, prefix(words))
		}
	case text("commandRegex") != "":
		err = rule.matchArguments(`\x00"command":"(?:` + text("commandRegex") + ")")
	case text("argsPattern") != "":
		err = rule.matchArguments(text("argsPattern"))
	default:
		rule.Patterns = everything()
	}
	if err != nil {
		return &Fault{table.Line, "the pattern of this rule is not a regular expression in RE2's syntax"}
	}
	rule.otherTools = len(texts("toolName")) > 1 || text("toolName") == "*"
	if table.Kind == tomldoc.Table {
		rule.start, rule.end = f.tableSpan(table)
	}
	f.Rules = append(f.Rules, rule)
	return nil
}

// tableSpan returns the offsets of a table from its heading to the end of its last line, or zeros if that is a list's.
func (f *File) tableSpan(table *tomldoc.Value) (start, end int) {
	last := table.Items[len(table.Items)-1]
	end = max(last.Start, last.End)
	rest, _, _ := strings.Cut(string(f.text[end:]), "\n")
	if strings.Count(rest, "[") != strings.Count(rest, "]") {
		return 0, 0
	}
	return strings.LastIndex(string(f.text[:table.Start]), "[["), end + len(strings.TrimRight(rest, "\r"))
}

// matchArguments makes the rule search for an expression in a call's arguments, as JSON with a NUL around each.
func (r *Rule) matchArguments(source string) error {
	const opening = `"command":"`
	expression, err := regexp.Compile(source)
	if err != nil {
		return err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return err
	}
	r.matches = func(command string) bool {
		return expression.MatchString("{\x00\"command\":" + strconv.Quote(command) + "\x00}")
	}
	for _, sample := range samples(tree) {
		if _, command, anchored := strings.Cut(sample, opening); anchored {
			sample = command
		}
		command, _, closed := strings.Cut(sample, `"`)
		if !closed {
			command += "*"
		}
		r.Patterns = append(r.Patterns, wildcard(command))
	}
	return nil
}
