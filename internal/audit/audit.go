// Package audit judges the calls of past sessions, and sums up what rocheck
// would have done with them. Its memory does not grow with their number.
package audit

import (
	"context"
	"errors"
	"slices"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	hostrules "github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/transcript"
	"github.com/rocheck/rocheck/reason"
)

// Calls wait to be judged together, since those of one folder share their git probes.
const (
	batchCalls = 8192
	batchBytes = 512 << 10

	chunkCommands = 256 // judged in one look at the filesystem, which remembers each path it meets
)

// A Goal is what an audit finds out besides its totals.
type Goal uint8

// The goals.
const (
	Reasons     Goal = iota // why calls ask, and what would clear each reason
	Suggestions             // those, and the entries that would clear the most calls
	TotalsOnly
)

// Config is what an audit judges by.
type Config struct {
	Env     environ.Env
	Profile analyzer.Profile
	Policy  func(root, dir string) (*policy.Policy, error) // root is "" for a project that is gone
	Warn    func(message string)                           // about a project's policy
	Goal    Goal
}

// An Audit takes calls one at a time.
type Audit struct {
	config Config
	codes  map[reason.Code]reason.Info

	waiting      map[place][]transcript.Record
	calls, bytes int // waiting
	err          error

	report        Report
	asks, hazards ranking
	savings       map[string]*saving // by the key of their need
}

// New starts an audit.
func New(config Config) *Audit {
	a := &Audit{config: config, codes: map[reason.Code]reason.Info{}, waiting: map[place][]transcript.Record{}, savings: map[string]*saving{}}
	for _, info := range reason.All() {
		a.codes[info.Code] = info
	}
	return a
}

// Add takes one call.
func (a *Audit) Add(ctx context.Context, call transcript.Record) {
	at := placeOf(call)
	a.waiting[at] = append(a.waiting[at], call)
	a.calls++
	a.bytes += len(call.Host) + len(call.Command) + len(call.Dir) + len(call.Root)
	if a.calls >= batchCalls || a.bytes >= batchBytes {
		a.flush(ctx)
	}
}

// Report sums up the calls so far, with at most top rows in each list.
func (a *Audit) Report(ctx context.Context, top int) (Report, error) {
	a.flush(ctx)
	report := a.report
	report.Asks, report.Hazards = a.asks.top(top), a.hazards.top(top)
	report.GuardClasses = append([]judge.Class{}, report.GuardClasses...)
	report.Approximate = report.Approximate || a.asks.lossy || a.hazards.lossy
	if a.config.Goal == Suggestions {
		report.Suggestion = a.suggest(ctx, top)
	}
	report.sortHosts()
	return report, errors.Join(a.err, ctx.Err())
}

func (a *Audit) flush(ctx context.Context) {
	for _, at := range sortedPlaces(a.waiting) {
		if a.err == nil {
			a.err = a.judgePlace(ctx, at, a.waiting[at])
		}
	}
	clear(a.waiting)
	a.calls, a.bytes = 0, 0
}

// judgePlace judges each distinct command of one folder once.
func (a *Audit) judgePlace(ctx context.Context, at place, calls []transcript.Record) error {
	site, err := at.visit()
	if err != nil {
		return err
	}
	for _, by := range callersOf(calls) {
		var commands []string
		callsOf := map[string][]transcript.Record{}
		for _, call := range calls {
			if command := site.relocate(call.Command); callerOf(call) == by {
				if callsOf[command] == nil {
					commands = append(commands, command)
				}
				callsOf[command] = append(callsOf[command], call)
			}
		}
		for chunk := range slices.Chunk(commands, chunkCommands) {
			for _, j := range a.judge(ctx, site, by, chunk) {
				for _, call := range callsOf[j.command] {
					a.count(call, site, &j)
				}
			}
		}
	}
	return site.leave()
}

// A caller is an agent with one of its shells. Each has rules of its own.
type caller struct{ agent, shell string }

func callerOf(call transcript.Record) caller { return caller{call.Host, call.Shell} }

func callersOf(calls []transcript.Record) []caller {
	var callers []caller
	for _, call := range calls {
		if by := callerOf(call); !slices.Contains(callers, by) {
			callers = append(callers, by)
		}
	}
	return callers
}

// A judgement is what the hook would make of one command, with its switch on.
type judgement struct {
	command  string
	action   gate.Action
	allowed  bool
	findings []reason.Finding
	hazards  []reason.Finding
	cause    reason.Finding // the one to show for an ask
	fix      string         // what a policy needs to allow it, if anything can
	need     need           // the same with tasks and grants, if suggestions are wanted
}

func (a *Audit) judge(ctx context.Context, site site, by caller, commands []string) []judgement {
	judged := make([]judgement, len(commands))
	rules, err := a.config.Policy(site.project, site.dir)
	if err != nil {
		a.config.Warn(err.Error())
		for i, command := range commands {
			judged[i] = judgement{command: command, cause: reason.PolicyAsk.At(reason.Span{}, "the policy of %s cannot be loaded", site.project)}
		}
		return judged
	}
	for _, notice := range slices.Concat(rules.Notices, rules.Warnings) {
		a.config.Warn(notice)
	}
	env := append(slices.Clip(a.config.Env), "PWD="+site.dir) // as the hook inherits it from the agent
	g := gate.Gate{Env: env, Profile: a.config.Profile, Policy: a.withGuard(rules)}
	calls := hostrules.ShellCalls(agents.Lookup(by.agent), env, by.shell, site.dir, site.root, commands)
	for i, outcome := range g.PreviewAll(ctx, calls) {
		judged[i] = judgement{command: commands[i], action: outcome.Action, allowed: outcome.Action == gate.Allow, findings: outcome.Verdict.Findings, hazards: outcome.Causes}
		if missing := missingSecrets(outcome.Verdict.Findings); missing != nil && outcome.Action == gate.Silent {
			judged[i].action, judged[i].hazards = gate.Force, missing
		}
		if outcome.By == gate.ByHost {
			judged[i].findings = []reason.Finding{reason.PolicyAsk.At(reason.Span{}, "%s", calls[i].DeferReason)}
		}
	}
	req := analyzer.Request{Dir: site.dir, Root: site.root, Env: env, Shell: by.shell, Profile: a.config.Profile, Policy: analyzer.Policy{Secrets: calls[0].Secrets}}
	if a.config.Goal != TotalsOnly {
		a.findFixes(ctx, site, rules.Apply(req), judged)
	}
	if a.config.Goal == Suggestions {
		a.findNeeds(ctx, site, g, calls, judged)
	}
	return judged
}

// withGuard turns on the usual classes where a policy has none, to show what they would catch.
func (a *Audit) withGuard(rules *policy.Policy) *policy.Policy {
	guarded := *rules
	if guarded.Guard == nil {
		guarded.Guard, a.report.GuardAssumed = judge.UsualClasses(), true
	}
	for _, class := range guarded.Guard {
		if !slices.Contains(a.report.GuardClasses, class) {
			a.report.GuardClasses = append(a.report.GuardClasses, class)
		}
	}
	return &guarded
}

// missingSecrets returns the reads of secrets about which the guard is quiet only because
// they are gone today. It takes them from a line that the guard has passed.
func missingSecrets(findings []reason.Finding) (missing []reason.Finding) {
	for _, finding := range findings {
		if finding.Code == reason.SecretFile && finding.Pack == "" {
			missing = append(missing, finding)
		}
	}
	return missing
}

func (a *Audit) count(call transcript.Record, site site, j *judgement) {
	a.report.add(call, j.action)
	a.report.host(call.Host).add(call, j.action)
	if site.gone() {
		a.report.InMissingFolders++
	}
	if j.allowed || a.config.Goal == TotalsOnly {
		return
	}
	a.countSaving(call, j.need)
	show := a.presenter(call.Command, site)
	a.asks.add(show.ask(j), 0)
	if j.hazards == nil || call.Refused || call.Prompt == transcript.Asked {
		return
	}
	if call.Prompt == transcript.Unasked {
		a.report.HazardsUnasked++
		a.hazards.add(show.hazard(j.hazards[0]), 1)
	} else {
		a.report.HazardsUnrecorded++
		a.hazards.add(show.hazard(j.hazards[0]), 0)
	}
}
