package corpus

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/reason"
)

// Options are what a run judges by.
type Options struct {
	Profile analyzer.Profile // for the cases whose file names none
	Policy  analyzer.Policy  // a file's own directives add to it; its paths are read as a file's are

	sealed // the rest of a policy file, which decides outcomes
}

type sealed = policy.Sealed

// A Result is a case with the verdict it got.
type Result struct {
	File string
	*Case
	Verdict analyzer.Verdict // in terms of the case's own text, not of the scratch folder

	// Outcome is "prompt" or "refuse" if the hook would do that, and Causes are then why.
	// It is "grant" if tasks and grants would let the command pass.
	Outcome string
	Causes  []reason.Finding

	// Observed is what the command did, if it was executed, that an allow rules out.
	Observed []Observation
}

// An Observation is an effect that executing a command had.
type Observation struct {
	Effect  reason.Effect `json:"effect"`
	Shells  []string      `json:"shells"`
	Message string        `json:"message"`
}

// String returns the message with the shells it holds for.
func (o Observation) String() string {
	return o.Message + " (in " + strings.Join(o.Shells, " and ") + ")"
}

// Skipped reports whether the case expects nothing.
func (r Result) Skipped() bool {
	return r.Want == nil
}

// Unexpected reports whether the verdict or the outcome is not the one expected.
func (r Result) Unexpected() bool {
	return !r.Skipped() && !r.Want.metBy(r)
}

// Failed reports whether the verdict was unexpected, or executing the command proved it wrong.
func (r Result) Failed() bool {
	return r.Unexpected() || len(r.Observed) > 0
}

// Run judges every case of the file, skipped ones too, and returns the results in order.
func (f *File) Run(ctx context.Context, options Options) ([]Result, error) {
	scratch, err := f.Build(ctx, options)
	if err != nil {
		return nil, err
	}
	results, err := scratch.Judge(ctx)
	return results, errors.Join(err, scratch.Close())
}

// Judge is [File.Run] in a project that is already built.
func (s *Scratch) Judge(ctx context.Context) ([]Result, error) {
	cases := s.file.Cases
	results := make([]Result, len(cases))
	for _, batch := range batches(cases) {
		req, err := s.Request(&cases[batch[0]])
		if err != nil {
			return nil, err
		}
		calls := make([]gate.ToolCall, len(batch))
		for i, index := range batch {
			calls[i] = gate.ToolCall{Kind: gate.Shell, Command: s.real(cases[index].Command), Dir: req.Dir, Root: req.Root, Shell: req.Shell}
		}
		for i, outcome := range s.gate(req, cases[batch[0]].settingOrDefault()).PreviewAll(ctx, calls) {
			results[batch[i]] = s.result(&cases[batch[i]], outcome)
		}
	}
	return results, ctx.Err()
}

// gate returns the hook's own gate, under the run's policy and what the file adds to it.
func (s *Scratch) gate(req analyzer.Request, set setting) *gate.Gate {
	base := policy.Unseal(s.options.sealed)
	rules := &policy.Policy{Rules: req.Policy, Guard: slices.Concat(base.Guard, set.guard), Deny: slices.Clip(base.Deny)}
	for _, task := range base.Permits.Tasks {
		task.Dir = "" // the scratch project stands in for the policy's
		rules.Permits.Tasks = append(rules.Permits.Tasks, task)
	}
	rules.Permits.Grants = base.Permits.Grants
	rules.Permits = rules.Permits.With(set.permits)
	for _, command := range set.deny {
		rules.Deny = append(rules.Deny, policy.Denial{Command: effect.Pattern(command)})
	}
	for _, folder := range base.Scratch {
		rules.Scratch = append(rules.Scratch, s.real(absolute(folder)))
	}
	return &gate.Gate{Env: req.Env, Profile: req.Profile, Policy: rules}
}

func (s *Scratch) result(c *Case, outcome gate.Outcome) Result {
	r := Result{File: s.file.Name, Case: c, Verdict: outcome.Verdict}
	r.Verdict.Findings = s.restate(r.Verdict.Findings, c.Command)
	if outcome.Action == gate.Force || outcome.Action == gate.Refuse {
		r.Outcome, r.Causes = string(outcome.Action), s.restate(outcome.Causes, c.Command)
	}
	if outcome.By.IsPermit() {
		r.Outcome = granted
	}
	return r
}

// batches groups the indexes of the cases that share a setting.
func batches(cases []Case) [][]int {
	var all [][]int
	position := map[*setting]int{}
	for i, c := range cases {
		at, seen := position[c.setting]
		if !seen {
			at, all = len(all), append(all, nil)
			position[c.setting] = at
		}
		all[at] = append(all[at], i)
	}
	return all
}

// Request returns what the analyzer is asked for a case.
func (s *Scratch) Request(c *Case) (analyzer.Request, error) {
	set, base := c.settingOrDefault(), s.options.Policy
	env := s.blankValues(s.Environ(c))
	req := analyzer.Request{
		Command: s.real(c.Command),
		Dir:     filepath.FromSlash(s.real(absolute(set.dir))),
		Root:    filepath.FromSlash(s.real(absolute(set.root))),
		Env:     env,
		Shell:   set.shell,
		Profile: s.options.Profile,
		Policy:  base,
	}
	if set.profile != nil {
		req.Profile = *set.profile
	}
	req.Policy.Packs = slices.Concat(base.Packs, set.policy.Packs)
	req.Policy.Ask = slices.Concat(base.Ask, set.policy.Ask)
	req.Policy.Secrets = slices.Concat(base.Secrets, set.policy.Secrets)
	for i, pattern := range req.Policy.Secrets {
		req.Policy.Secrets[i] = s.real(expandTilde(pattern))
	}
	req.Policy.NotSecrets = slices.Concat(base.NotSecrets, set.policy.NotSecrets)
	for i, pattern := range req.Policy.NotSecrets {
		req.Policy.NotSecrets[i] = s.real(expandTilde(pattern))
	}
	req.Policy.ReadRoots = slices.Concat(base.ReadRoots, set.policy.ReadRoots)
	for i, name := range req.Policy.ReadRoots {
		req.Policy.ReadRoots[i] = s.real(absolute(name))
	}
	if err := checkPath(env, req.Dir, req.Root); err != nil {
		return analyzer.Request{}, s.errorAt(c.Line, err)
	}
	return req, nil
}

// restate turns findings in the real command into those in the command as written.
func (s *Scratch) restate(findings []reason.Finding, written string) []reason.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		f.Start, f.End = s.writtenOffset(written, f.Start), s.writtenOffset(written, f.End)
		f.Message, f.Hint = s.Portable(f.Message), s.Portable(f.Hint)
	}
	return findings
}

// writtenOffset takes out of an offset the scratch folder that was put before each [Home].
func (s *Scratch) writtenOffset(written string, offset int) int {
	for from := 0; ; from += len(Home) {
		i := strings.Index(written[from:], Home)
		if i < 0 || offset <= from+i {
			return offset
		}
		from += i
		offset = max(from, offset-len(s.dir))
	}
}
