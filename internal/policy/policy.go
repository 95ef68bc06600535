// Package policy loads the policy files that apply to a command, and merges them.
//
// Each file is a layer. What tightens adds up from all of them. What loosens
// adds to the table but replaces nothing in it, and counts in a project's file,
// which an agent can write, only as the user last trusted it. The organisation's
// files may limit what the others loosen. A fault in any file
// stops every allow, and switches off no restriction.
package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/reason"
)

// A Policy is every layer that applies, merged. The zero value adds nothing to the built-in rules.
type Policy struct {
	Layers    []*Layer
	Rules     analyzer.Policy
	Scratch   []string // absolute; from the user's own policy only
	ReadTools []string // plugin (MCP) tools that only read, by exact name
	Permits   judge.Permits
	Deny      []Denial
	Guard     []judge.Class // each once
	Log       bool          // keep the decision log in the state folder
	LogFiles  []string      // keep it in each of these
	Notices   []string      // for the person: a project policy that is untrusted, or whose trust has lapsed; and Cuts
	Cuts      []string      // for the person: what the limits cut off
	Limits    Limits
	Warnings  []string // for the person: entries that have no effect
	Examples  []Example
	Accepted  []Acceptance

	root     string
	granted  map[*Layer]permissions // what each layer loosens in effect
	always   []always
	origins  map[*allowlist.Command]Origin // of each of Rules.Commands
	withheld []reason.Finding
	fault    error
}

// An Example is a command that a policy file says must allow, or must ask.
type Example struct {
	File    string
	Line    int
	Command string
	Want    analyzer.Decision
}

// Load reads and merges the policy files. The error has a line for each faulty one.
// Beside an error the policy still has every restriction that could be read, and allows nothing.
func Load(sources Sources) (*Policy, error) {
	return merge(readLayers(sources), sources.Root)
}

// Parse is Load for one policy of the user's own, whose content is given. Of the files it reads only the organisation's.
func Parse(name string, content []byte, sources Sources) (*Policy, error) {
	l := &Layer{Origin: User, Path: name}
	if len(content) > largestFile {
		l.Fault = fmt.Errorf("%s is larger than the limit of %d MiB", name, largestFile>>20)
	} else {
		l.decode(content, sources)
	}
	return merge(append(managedLayers(sources), l), sources.Root)
}

func merge(layers []*Layer, root string) (*Policy, error) {
	p := &Policy{Layers: layers, root: root, granted: map[*Layer]permissions{}}
	sameCause := func(a, b error) bool { return a != nil && b != nil && a.Error() == b.Error() } // a managed folder's
	p.fault = errors.Join(slices.CompactFunc(each(layers, func(l *Layer) error { return l.Fault }), sameCause)...)
	for _, l := range layers {
		if l.Origin == Managed {
			p.Limits = append(p.Limits, l.Limits...)
		}
	}
	for _, l := range layers {
		l.Barred = p.Limits.bar(l) != nil
		p.tighten(l, root)
		p.Warnings = append(p.Warnings, l.Warnings...)
		switch {
		case p.fault != nil:
		case l.Origin == Managed:
			p.loosen(l, l.permissions)
		case l.Barred:
			p.Cuts = append(p.Cuts, p.Limits.Cuts(l)...)
		case l.InForce():
			left, cuts := p.Limits.cut(l)
			p.loosen(l, left)
			p.Cuts = append(p.Cuts, cuts...)
		case l.Origin == Project && l.Loosens():
			withheld := l.withheld()
			p.withheld = append(p.withheld, withheld)
			p.Notices = append(p.Notices, withheld.Message+"; "+withheld.Hint)
		}
	}
	p.Notices = append(p.Notices, p.Cuts...)
	return p, p.fault
}

func (p *Policy) tighten(l *Layer, root string) {
	p.Rules.Secrets = append(p.Rules.Secrets, l.secretPatterns(root)...)
	p.Rules.Ask = append(p.Rules.Ask, l.askReadings()...)
	p.Deny = append(p.Deny, l.denials()...)
	for _, class := range l.guard {
		if !slices.Contains(p.Guard, class) {
			p.Guard = append(p.Guard, class)
		}
	}
	p.addLogs(l)
}

func (p *Policy) loosen(l *Layer, granted permissions) {
	p.granted[l] = granted
	p.Rules.Packs = append(p.Rules.Packs, granted.packs...)
	p.Rules.NotSecrets = append(p.Rules.NotSecrets, l.notSecretPatterns(granted.notSecrets)...)
	p.Rules.ReadRoots = append(p.Rules.ReadRoots, granted.readRoots...)
	p.ReadTools = append(p.ReadTools, granted.readTools...)
	p.Scratch = append(p.Scratch, granted.scratch...)
	p.Permits = p.Permits.With(granted.permits)
	p.Examples = append(p.Examples, l.examples...)
	p.Accepted = append(p.Accepted, granted.accepted...)
	p.always = append(p.always, granted.always...)

	if len(granted.programs) > 0 {
		p.addPrograms(granted.programs, l.Origin)
	}
}

// addPrograms takes the programs of one file, in which no two have the same name.
func (p *Policy) addPrograms(programs []*allowlist.Command, origin Origin) {
	if p.origins == nil {
		p.origins = map[*allowlist.Command]Origin{}
	}
	earlier := indexByName(p.Rules.Commands)
	for _, program := range programs {
		switch same := earlier[program.Names()[0]]; {
		case same == nil:
			p.Rules.Commands, p.origins[program] = append(p.Rules.Commands, program), origin
		case p.origins[same] == origin: // only files of the same layer add to each other's description of a program
			graft(same, program)
		}
	}
}

// Apply returns req under this policy. Secrets already in req.Policy are kept.
func (p *Policy) Apply(req analyzer.Request) analyzer.Request {
	secrets := slices.Concat(req.Policy.Secrets, p.Rules.Secrets)
	req.Policy = p.Rules
	req.Policy.Secrets = secrets
	return req
}

// Check judges req under this policy.
func (p *Policy) Check(ctx context.Context, req analyzer.Request) analyzer.Verdict {
	return p.CheckApplied(ctx, p.Apply(req))
}

// CheckApplied is Check for a request that the policy has been applied to.
func (p *Policy) CheckApplied(ctx context.Context, req analyzer.Request) analyzer.Verdict {
	if p.Deny != nil { // deny entries are matched against the effects, so those are needed
		return p.Conclude(analyzer.Analyze(ctx, req)).Verdict
	}
	return p.annotate(analyzer.Check(ctx, req))
}

// CheckAll judges each of commands under this policy, as [analyzer.CheckAll] does.
func (p *Policy) CheckAll(ctx context.Context, req analyzer.Request, commands []string) []analyzer.Verdict {
	if p.Deny != nil {
		return each(p.AnalyzeAll(ctx, req, commands), func(r analyzer.Report) analyzer.Verdict { return r.Verdict })
	}
	return each(analyzer.CheckAll(ctx, p.Apply(req), commands), p.annotate)
}

// Analyze is Check that also tells what the command would do.
func (p *Policy) Analyze(ctx context.Context, req analyzer.Request) analyzer.Report {
	return p.Conclude(analyzer.Analyze(ctx, p.Apply(req)))
}

// AnalyzeAll is to Analyze as CheckAll is to Check.
func (p *Policy) AnalyzeAll(ctx context.Context, req analyzer.Request, commands []string) []analyzer.Report {
	return each(analyzer.AnalyzeAll(ctx, p.Apply(req), commands), p.Conclude)
}

// Conclude adds to a report what only the policy knows. A denied command asks, and one that asked already keeps its code.
func (p *Policy) Conclude(report analyzer.Report) analyzer.Report {
	if denied := p.Denies(effect.Of(report)); denied != nil {
		findings := slices.Concat(report.Findings, denied)
		if report.Allowed() {
			report.Verdict = analyzer.Verdict{Code: reason.PolicyDeny}
		}
		report.Findings = findings
	}
	report.Verdict = p.annotate(report.Verdict)
	return report
}

// annotate makes any verdict an ask while a file has a fault. Otherwise it tells of
// withheld trust after the last finding of an ask. Whether trust would have changed
// the verdict stays unknown: finding out would send probes where the file says.
func (p *Policy) annotate(verdict analyzer.Verdict) analyzer.Verdict {
	verdict.Findings = p.Attribute(verdict.Findings)
	if p.fault != nil {
		broken := reason.PolicyBroken.At(reason.Span{}, "the policy cannot be loaded: %v", p.fault)
		return analyzer.Verdict{Code: broken.Code, Findings: append([]reason.Finding{broken}, verdict.Findings...)}
	}
	if last := len(verdict.Findings) - 1; last >= 0 {
		for _, note := range p.withheld {
			note.Span = verdict.Findings[last].Span
			verdict.Findings = append(slices.Clip(verdict.Findings), note)
		}
	}
	return verdict
}
