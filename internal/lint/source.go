package lint

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// mostRules bounds the work on one file. Rules that start alike are compared with each other.
const mostRules = 5000

// A reach says for whom, and where, a file's rules hold.
type reach uint8

const (
	committed reach = iota // for all who work on the project
	local                  // for the user, in the project
	personal               // for the user, in every project
	foreign                // in some other project
)

// A source is a file of an agent's rules.
type source struct {
	*rules.File
	name    string // as findings have it
	content []byte
	reach   reach
	hooked  bool        // the agent runs rocheck's hook wherever this user meets these rules
	bar     install.Bar // what turns off the hook, if it is installed but does not run
	entries []*entry
	peers   *peers // set once all files have been read
}

func (s *source) allowsCommands() bool {
	return slices.ContainsFunc(s.Rules, func(r rules.Rule) bool { return r.Decision == rules.Allow && r.Patterns != nil })
}

// targets returns the absolute paths of the files of rules and of the policies to lint.
func (l *linter) targets() (ruleFiles, policyFiles []string, _ error) {
	if i := slices.IndexFunc(l.PolicyFiles, func(name string) bool { return !exists(name) }); i >= 0 {
		return nil, nil, fmt.Errorf("there is no policy %s", l.PolicyFiles[i])
	}
	var all []string
	if l.Paths == nil {
		for _, dir := range l.policies.sources.ProjectFolders() {
			all = append(all, filesOf(dir)...)
		}
		all = append(all, rules.UserFiles(l.Env)...)
		if user := l.policies.sources.UserFile(); l.PolicyFiles == nil && filepath.IsAbs(user) && exists(user) {
			all = append(all, user)
		}
	}
	for _, name := range l.Paths {
		path := world.LocalPath(l.Dir, name)
		switch info, err := os.Stat(path); {
		case err != nil:
			return nil, nil, fmt.Errorf("there is no file %s", name)
		case !info.IsDir():
			all = append(all, filepath.Clean(path))
		case filesOf(path) == nil:
			return nil, nil, fmt.Errorf("%s has no rules of an agent's and no %s: name a project's root, or the files themselves", name, policy.ProjectFile)
		default:
			all = append(all, filesOf(path)...)
		}
	}
	for i, path := range all {
		switch {
		case slices.ContainsFunc(all[:i], func(earlier string) bool { return earlier == path || files.Same(earlier, path) }):
			continue
		case isPolicy(path):
			policyFiles = append(policyFiles, path)
		default:
			ruleFiles = append(ruleFiles, path)
		}
		l.Files = append(l.Files, l.nameOf(path))
	}
	return ruleFiles, policyFiles, nil
}

func filesOf(project string) []string {
	found := rules.ProjectFiles(project)
	if own := filepath.Join(project, policy.ProjectFile); exists(own) {
		found = append(found, own)
	}
	return found
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isPolicy tells rocheck's TOML from Gemini's, which has [[rule]] tables and lies in a folder of its own.
func isPolicy(path string) bool {
	switch {
	case filepath.Base(path) == policy.ProjectFile:
		return true
	case !strings.EqualFold(filepath.Ext(path), ".toml"), strings.Contains(filepath.ToSlash(path), ".gemini/policies/"):
		return false
	}
	return document(path).Get("rule") == nil
}

// document returns as much of a TOML file as can be read. Whoever loads the file reports its faults.
func document(path string) *tomldoc.Value {
	content, _ := files.Read(path, jsonread.MaxSettings)
	content, _ = text.Decode(content)
	table, _ := tomldoc.Parse(content)
	return table
}

func (l *linter) inProject(path string) bool {
	return world.Holds(l.Root, path) || world.Holds(world.RealPath(l.Root), world.RealPath(path))
}

// nameOf returns a path from the current folder if it lies in the project.
func (l *linter) nameOf(path string) string {
	if name, err := filepath.Rel(l.Dir, path); err == nil && world.Holds(l.Root, path) {
		return name
	}
	return path
}

func (l *linter) reachOf(path string) reach {
	switch {
	case slices.ContainsFunc(rules.UserFiles(l.Env), func(own string) bool { return files.Same(own, path) }):
		return personal
	case !l.inProject(path):
		return foreign
	case rules.IsLocal(path):
		return local
	}
	return committed
}

// hasHook counts this project's hook only for this project's rules. If the agent has a hook but runs none, it says why.
func (l *linter) hasHook(s *source) (runs bool, bar install.Bar) {
	for _, agent := range install.All() {
		if agent.Agent != s.Agent {
			continue
		}
		hooks, _ := agent.Installed(l.Env, l.Root) // a file that cannot be read runs no hook
		for _, hook := range hooks {
			if hook.Project && s.reach != committed && s.reach != local {
				continue
			}
			// The rules may be the user's or another project's, where this project's settings lift no bar.
			owner := filepath.Dir(filepath.Dir(s.Path))
			if bar = cmp.Or(agent.BarOf(l.Env, l.Root, hook), agent.BarOf(l.Env, owner, hook)); bar.File == "" {
				return true, bar
			}
		}
	}
	return false, bar
}

// read parses a file of rules, and reports what keeps rocheck or the agent from loading it.
func (l *linter) read(path string) *source {
	s := &source{name: l.nameOf(path), reach: l.reachOf(path)}
	report := func(line int, message, hint string) {
		l.Findings = append(l.Findings, Finding{Code: reason.RuleUnreadable, Severity: Error, File: s.name, Line: line, Message: redact.Mask(message), Hint: hint})
	}
	var err error
	if s.content, err = files.Read(path, jsonread.MaxSettings); err != nil {
		report(1, err.Error(), "")
	}
	s.File, err = rules.Parse(path, s.content)
	if fault, ok := errors.AsType[*rules.Fault](err); ok {
		report(fault.Line, fault.Message, "")
	}
	s.hooked, s.bar = l.hasHook(s)
	if s.Rejected != nil {
		report(s.Rejected.Line, s.Agent.Title+" does not load this file, since "+s.Rejected.Message,
			"remove that; until then none of the file's rules holds, not even those that deny")
	}
	if len(s.Rules) > mostRules {
		report(s.Rules[mostRules].Line, fmt.Sprintf("the file has more than the limit of %d rules", mostRules), "")
		s.Rules = nil
	}
	for i := range s.Rules {
		s.entries = append(s.entries, &entry{Rule: &s.Rules[i], source: s, position: i})
	}
	return s
}
