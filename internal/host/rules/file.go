package rules

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/text"
)

// A Decision is what a rule says of the calls that it matches.
type Decision uint8

// The decisions, from the loosest.
const (
	Allow Decision = iota
	Ask
	Deny
)

func (d Decision) String() string {
	return [...]string{"allow", "ask", "deny"}[d]
}

// A Rule is one entry of an agent's permissions.
type Rule struct {
	Decision Decision
	Text     string // as written, or in short where it has several fields; it may hold a credential
	Line     int
	Patterns []Pattern // the shell commands that it matches; none if it is about another tool
	Scope    string    // the subagent or the modes that it is limited to; "" for none
	Rank     int       // where two rules of one scope match, the higher decides

	matches    func(command string) bool // set where Patterns are only samples
	otherTools bool                      // it has Patterns, and is about further tools too
	start, end int                       // in the file's text; end is 0 if the rule cannot be cut out
	// In JSON, the offsets of the commas before and after it; 0 for none.
	commaBefore, commaAfter int
}

// A File is the rules in one file of an agent's.
type File struct {
	Path  string
	Agent *agents.Agent
	Rules []Rule // in the order of the file
	// Rejected is why the agent would not load the file, though its rules could be made out.
	Rejected *Fault

	text  []byte // in UTF-8, with no byte order mark
	lines text.Lines
	raw   []byte
}

// A Fault is something wrong with a file of rules.
type Fault struct { //nolint:errname // it is also data, as File.Rejected
	Line    int
	Message string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("line %d: %s", f.Line, f.Message)
}

// Parse reads the rules in a file's content. The name tells whose they are, and any
// JSON that it does not place is taken for Claude Code's. The file is never nil: beside
// an error, which is a [*Fault], it has the rules that could be read.
func Parse(name string, content []byte) (*File, error) {
	f := &File{Path: name, Agent: agentOf(name), raw: content}
	var err error
	if f.text, err = text.Decode(content); err != nil {
		return f, &Fault{1, err.Error()}
	}
	f.lines = text.LinesOf(f.text)
	var fault *Fault
	switch {
	case f.Agent == &agents.Codex:
		fault = f.parseCodex()
	case strings.EqualFold(filepath.Ext(name), ".toml"):
		fault = f.parseGeminiPolicy()
	default:
		fault = f.parseJSON()
	}
	if fault != nil {
		return f, fault
	}
	return f, nil
}

func agentOf(name string) *agents.Agent {
	name = strings.ToLower(filepath.ToSlash(name))
	base, folder := path.Base(name), path.Base(path.Dir(name))
	switch {
	case path.Ext(base) == ".rules":
		return &agents.Codex
	case path.Ext(base) == ".toml", folder == ".gemini", folder == "gemini-cli":
		return &agents.Gemini
	case strings.HasPrefix(base, "opencode."), folder == "opencode" && base == "config.json":
		return &agents.OpenCode
	case folder == ".cursor", base == "cli-config.json":
		return &agents.Cursor
	}
	return &agents.Claude
}

// HeedsAllow reports whether an allow from rocheck spares the agent's prompt, and so can take the place of a rule.
func (f *File) HeedsAllow() bool {
	return f.Agent != &agents.Gemini && f.Agent != &agents.Cursor
}
