package policydiff

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/revision"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// Policies compares two policy files that load.
func Policies(old, now revision.File) []Difference {
	c := &change{old: old, now: now}
	c.comparePolicies(nil)
	return c.inOrder()
}

func (c *change) comparePolicies(inherited []statement) {
	old, now := document(c.old), document(c.now)
	c.compare(policyStatements(old, now), policyStatements(now, old), inherited)
}

func document(file revision.File) *tomldoc.Value {
	data, _ := text.Decode(file.Content) // faults are reported apart
	root, _ := tomldoc.Parse(data)
	return root
}

// A reader turns the value of one key into statements. Other is the same key's value on the other side, or nil.
type reader func(v, other *tomldoc.Value) []statement

// policyReaders has a reader for each key of a policy.
func policyReaders() map[string]reader {
	return map[string]reader{
		"packs":       list{permits, "turns on the pack %s", strings.ToLower, nil}.read,
		"not-secrets": list{permits, "allows reading %s, even where it looks like a secret", asWritten, nil}.read,
		"read-roots":  list{permits, "allows reading in %s", path.Clean, holdsFolder}.read,
		"read-tools":  list{permits, "allows the plugin tool %s", asWritten, nil}.read,
		"scratch":     list{permits, "allows changing files in %s", path.Clean, holdsFolder}.read,
		"tasks":       list{permits, "allows the task %s, and so all that its code does", words, holdsTask}.read,
		"grants":      list{permits, "grants %s", lowerWords, nil}.read,
		"secrets":     list{restricts, "keeps %s secret", strings.ToLower, holdsSecret}.read,
		"ask":         list{restricts, "asks before %s", words, holdsCommand}.read,
		"guard":       list{restricts, "guards the class %s", lowerWords, nil}.read,
		"log":         readLog,
		"deny":        readDeny,
		"always":      readAlways,
		"accept":      readAccept,
		"command":     readCommands,
		"limit":       readLimits,
	}
}

func policyStatements(root, other *tomldoc.Value) []statement {
	return readTable(policyReaders(), root, other)
}

// readTable takes a key that has no reader for one whose every change loosens.
func readTable(readers map[string]reader, table, other *tomldoc.Value) []statement {
	var all []statement
	for _, v := range table.Items {
		if read := readers[v.Key]; read != nil {
			all = append(all, read(v, other.Get(v.Key))...)
		} else {
			all = append(all, readWhole(v, nil)...)
		}
	}
	return all
}

func readWhole(v, _ *tomldoc.Value) []statement {
	return []statement{{key: v.Key, value: spell(v), does: "has " + v.Key + " = " + spell(v), line: v.Line}}
}

// spell writes a value on one line.
func spell(v *tomldoc.Value) string {
	var items []string
	isList := v.Kind == tomldoc.Array || v.Kind == tomldoc.ArrayTable
	for _, item := range v.Items {
		if isList {
			items = append(items, spell(item))
		} else {
			items = append(items, item.Key+" = "+spell(item))
		}
	}
	switch {
	case isList:
		return "[" + strings.Join(items, ", ") + "]"
	case v.Kind == tomldoc.Table || v.Kind == tomldoc.InlineTable:
		return "{" + strings.Join(items, ", ") + "}"
	case v.Kind == tomldoc.String:
		return fmt.Sprintf("%q", v.Text)
	}
	return v.Text
}

// A list is a key whose every entry is a statement.
type list struct {
	sense  sense
	does   string
	normal func(string) string
	covers func(wide, narrow string) bool
}

func (l list) read(v, _ *tomldoc.Value) []statement {
	if v != nil && (v.Kind != tomldoc.Array || slices.ContainsFunc(v.Items, func(item *tomldoc.Value) bool { return item.Kind != tomldoc.String })) {
		return readWhole(v, nil)
	}
	var all []statement
	for _, item := range items(v) {
		all = append(all, l.statement(v.Key, item.Text, item.Line))
	}
	return all
}

func (l list) statement(key, entry string, line int) statement {
	return statement{key, l.normal(entry), fmt.Sprintf(l.does, entry), line, l.sense, l.covers}
}

func items(v *tomldoc.Value) []*tomldoc.Value {
	if v == nil {
		return nil
	}
	return v.Items
}

func textOf(table *tomldoc.Value, key string) string {
	return cmp.Or(table.Get(key), new(tomldoc.Value)).Text
}

// byWords indexes tables by the words under a key.
func byWords(tables *tomldoc.Value, key string) map[string]*tomldoc.Value {
	index := map[string]*tomldoc.Value{}
	for _, table := range items(tables) {
		index[words(textOf(table, key))] = table
	}
	return index
}

func readLog(v, _ *tomldoc.Value) []statement {
	if v.Kind == tomldoc.String {
		return []statement{{key: v.Key, value: v.Text, does: "keeps a log of decisions in " + v.Text, line: v.Line, sense: restricts}}
	}
	if v.Kind != tomldoc.Bool {
		return readWhole(v, nil)
	}
	if v.Text != "true" {
		return nil
	}
	return []statement{{key: v.Key, does: "keeps a log of decisions", line: v.Line, sense: restricts}}
}

// readDeny takes a new entry's message for part of it. New words for an old entry cannot be ordered.
func readDeny(v, other *tomldoc.Value) []statement {
	var all []statement
	others := byWords(other, "command")
	for _, table := range v.Items {
		command, message := words(textOf(table, "command")), words(textOf(table, "message"))
		s := list{restricts, "refuses %s", words, holdsCommand}.statement(v.Key, command, table.Line)
		if message != "" && others[command] == nil {
			s.does += ", saying: " + message
		} else if message != "" {
			says := list{permits, "tells the agent, on refusing %s", words, nil}
			all = append(all, says.statement("deny.message", command+": "+message, table.Get("message").Line))
		}
		all = append(all, s)
	}
	return all
}

func readAlways(v, _ *tomldoc.Value) []statement {
	var all []statement
	forms := list{permits, "allows %s, even with auto-approval off", asWritten, nil}
	for _, table := range v.Items {
		for _, form := range items(table.Get("forms")) {
			all = append(all, forms.statement(v.Key, textOf(table, "program")+" "+form.Text, form.Line))
		}
	}
	return all
}

func readAccept(v, _ *tomldoc.Value) []statement {
	var all []statement
	for _, table := range v.Items {
		s := list{permits, "accepts the agent's rule %s", strings.TrimSpace, nil}.statement(v.Key, textOf(table, "rule"), table.Line)
		s.does += ", for the reason: " + words(textOf(table, "reason"))
		all = append(all, s)
	}
	return all
}

// readPolicy refuses a project's file that is a link, as the hook does.
func readPolicy(tree *revision.Tree, name string) revision.File {
	if isProjectPolicy(name) && tree.IsLink(name) {
		return revision.File{Name: name, Exists: true, Fault: errors.New("it is a link, and a project's policy must be a file of its own")}
	}
	return tree.Read(name)
}

func policyFault(file revision.File) error {
	if _, err := policy.Parse(file.Name, file.Content, policy.Sources{}); err != nil || !isProjectPolicy(file.Name) {
		return err
	}
	return policy.ProjectFault(file.Name, file.Content)
}

// inherited returns the restrictions that a project's policy gets from those in the folders above it.
func inherited(tree *revision.Tree, name string) []statement {
	var all []statement
	for dir := path.Dir(name); dir != "." && isProjectPolicy(name); {
		dir = path.Dir(dir)
		all = append(all, policyStatements(document(readPolicy(tree, path.Join(dir, policy.ProjectFile))), nil)...)
	}
	return slices.DeleteFunc(all, func(s statement) bool {
		return s.key == "secrets" && strings.Contains(s.value, "/") // a path starts at its own file
	})
}
