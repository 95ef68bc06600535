package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/judge"
)

func (p *parser) directive(line int, keyword, value string, s *setting) error {
	switch keyword {
	case "link":
		return p.file.layout.addLink(line, value)
	case "executable":
		return p.file.layout.addExecutable(line, value)
	case "git":
		return p.file.layout.addRepository(value)
	case "git-config":
		return p.file.layout.addGitConfig(line, value)
	case "untracked":
		return addNames(&p.file.layout.untracked, line, keyword, value)
	case "staged":
		return addNames(&p.file.layout.staged, line, keyword, value)
	case "modified":
		return addNames(&p.file.layout.modified, line, keyword, value)
	case "guard":
		return s.setGuard(value)
	case "deny":
		s.deny = extend(s.deny, value)
	case "tasks":
		return s.addTask(value)
	case "grants":
		return s.setGrants(value)
	case "profile":
		return s.setProfile(value)
	case "packs":
		return s.setPacks(value)
	case "secrets":
		s.policy.Secrets = strings.Fields(value)
	case "not-secrets":
		s.policy.NotSecrets = strings.Fields(value)
	case "read-roots":
		s.policy.ReadRoots = strings.Fields(value)
	case "ask-first":
		s.policy.Ask = extend(s.policy.Ask, value)
	case "dir":
		s.dir = value
	case "root":
		s.root = value
	case "shell":
		s.shell = strings.ToLower(value)
	case "env":
		return s.addEnv(value)
	}
	return nil
}

// extend adds to a list that earlier cases still hold, or empties it for a bare directive.
func extend(list []string, value string) []string {
	if value == "" {
		return nil
	}
	return append(slices.Clip(list), value)
}

func (s *setting) setProfile(name string) error {
	if name == "" {
		s.profile = nil
		return nil
	}
	s.profile = new(analyzer.Profile)
	return s.profile.UnmarshalText([]byte(strings.ToLower(name)))
}

func (s *setting) setPacks(names string) error {
	s.policy.Packs = nil
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		pack := allowlist.Pack(name)
		if !slices.Contains(allowlist.Packs(), pack) {
			return fmt.Errorf("unknown pack %q: the packs are %v", name, allowlist.Packs())
		}
		s.policy.Packs = append(s.policy.Packs, pack)
	}
	return nil
}

func (s *setting) setGuard(names string) error {
	s.guard = nil
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		if !slices.Contains(judge.Classes(), judge.Class(name)) {
			return fmt.Errorf("unknown guard class %q: the classes are %v", name, judge.Classes())
		}
		s.guard = append(s.guard, judge.Class(name))
	}
	return nil
}

func (s *setting) addTask(entry string) error {
	if entry == "" {
		s.permits.Tasks = nil
		return nil
	}
	task, err := judge.NewTask(entry, "")
	if err != nil {
		return fmt.Errorf("%q cannot be a task: %w", entry, err)
	}
	s.permits.Tasks = append(slices.Clip(s.permits.Tasks), task)
	return nil
}

func (s *setting) setGrants(names string) error {
	s.permits.Grants = nil
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		if !slices.Contains(judge.Grants(), judge.Grant(name)) {
			return fmt.Errorf("unknown grant %q: the grants are %v", name, judge.Grants())
		}
		s.permits.Grants = append(s.permits.Grants, judge.Grant(name))
	}
	return nil
}

func (s *setting) addEnv(entry string) error {
	if entry != "" && (strings.Index(entry, "=") < 1 || strings.Contains(entry, "\x00")) {
		return fmt.Errorf("expected NAME=value, not %q", entry)
	}
	s.env = extend(s.env, entry)
	return nil
}
