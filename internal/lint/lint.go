// Package lint finds the permission rules of agents that let through more than anyone
// meant, those that rocheck covers more tightly, and those that have no effect.
//
// It keeps no list of bad rules. For each rule it makes commands from the catalogue,
// keeps those that the rule admits, and has the analyzer and the guard judge them in a
// sample project. A command that does harm there is the finding's witness.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/reason"
)

// A Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error Severity = "error"
	Note  Severity = "note"
)

// A Finding is one thing that lint has to say. Its texts hold no credential, but are not escaped for a terminal.
type Finding struct {
	Code     reason.Code `json:"code"`
	Severity Severity    `json:"severity"`
	File     string      `json:"file"`
	Line     int         `json:"line"`
	Rule     string      `json:"rule"`
	Witness  string      `json:"witness"`
	Message  string      `json:"message"`
	Hint     string      `json:"hint"`

	removable *rules.Rule // what Fix cuts out for it, if anything
}

// A Config says what to lint, and from where.
type Config struct {
	Env         environ.Env
	Dir, Root   string
	Paths       []string // files and project folders; none stands for the project's files and the user's
	PolicyFiles []string // stand in for the user's policy
}

// A Result is what one run found.
type Result struct {
	Findings []Finding // by file, and then by line
	Files    []string  // all that were read
	Warnings []string

	sources []*source
}

// Count returns how many findings have a severity.
func (r *Result) Count(severity Severity) (n int) {
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

type linter struct {
	Config
	Result
	policies policies
	sample   *sample
}

// Run lints. It changes no file but those of its own sample project.
func Run(ctx context.Context, config Config) (_ *Result, err error) {
	l := &linter{Config: config, policies: loadPolicies(config)}
	ruleFiles, policyFiles, err := l.targets()
	if err != nil {
		return nil, err
	}
	for _, path := range ruleFiles {
		l.sources = append(l.sources, l.read(path))
	}
	if slices.ContainsFunc(l.sources, (*source).allowsCommands) {
		if l.sample, err = newSample(ctx, config); err != nil {
			return nil, fmt.Errorf("cannot make the sample project in which rules are tried: %w", err)
		}
		defer func() { err = errors.Join(err, l.sample.remove()) }()
	}
	l.lintRules(ctx)
	for _, path := range policyFiles {
		l.lintPolicy(path)
	}
	l.Warnings = l.policies.faultsOf(config.PolicyFiles)
	slices.SortStableFunc(l.Findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(l.Files, a.File)-slices.Index(l.Files, b.File), a.Line-b.Line)
	})
	return &l.Result, ctx.Err()
}

// An entry is a rule, with what is wrong with it whatever other allow rules there are.
type entry struct {
	*rules.Rule
	source   *source
	position int     // among the rules of its file
	finding  Finding // its code is empty if nothing is
}

// lintRules gives each rule one finding at most: its error, or else that it is dead, or else its note.
func (l *linter) lintRules(ctx context.Context) {
	var entries []*entry
	for _, s := range l.sources {
		entries, s.peers = append(entries, s.entries...), l.peersOf(s)
	}
	for _, e := range entries {
		e.finding = l.accept(e, l.judge(ctx, e))
	}
	for _, e := range entries {
		finding := e.finding
		switch dead := e.deadFinding(); {
		case finding.Severity == Error:
			finding.removable = dead.removable
		case dead.Code != "":
			finding = dead
		}
		if finding.Code != "" {
			finding.File, finding.Line, finding.Rule = e.source.name, e.Line, e.shown()
			l.Findings = append(l.Findings, finding)
		}
	}
}

// judge looks at one rule by itself.
func (l *linter) judge(ctx context.Context, e *entry) Finding {
	switch {
	case holdsCredential(e.Rule):
		return Finding{
			Code: reason.RuleCredential, Severity: Error, Message: e.shown() + " holds a credential",
			Hint: "remove the rule, and change the credential if this file was ever shared",
		}
	case e.Decision != rules.Allow || e.Patterns == nil || ctx.Err() != nil:
		return Finding{}
	case !e.IsForPowerShell() && isFragment(e.Rule):
		return Finding{Code: reason.RuleFragment, Severity: Note, Message: e.shown() + " is not a whole command", Hint: "remove it", removable: e.Rule}
	}
	harm, narrowed := l.worstUse(ctx, e)
	if harm.code != "" {
		return Finding{Code: harm.code, Severity: Error, Witness: harm.witness, Message: e.shown() + " can " + harm.does, Hint: l.remedy(ctx, e, harm)}
	}
	if covered := l.coverFinding(ctx, e); covered.Code != "" || narrowed.code == "" {
		return covered
	}
	return Finding{
		Code: reason.RuleNarrowed, Severity: Note, Hint: "remove it, since another version may not prompt",
		Message: fmt.Sprintf("%s reads as if it could %s, but %s still prompts for %s", e.shown(), narrowed.does, e.source.Agent.Title, narrowed.witness),
	}
}
