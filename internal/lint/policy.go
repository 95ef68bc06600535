package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// policies are the layers that apply here, all together and by whom they hold for.
type policies struct {
	sources            policy.Sources
	all, project, user *policy.Policy
	accepting          map[policy.Acceptance]bool // those that have named an error
}

// loadPolicies passes over faults: such a policy covers nothing, and lintPolicy reports them.
func loadPolicies(c Config) policies {
	p := policies{sources: policy.Sources{Env: c.Env, Root: c.Root, Dir: c.Dir, Files: c.PolicyFiles}, accepting: map[policy.Acceptance]bool{}}
	p.all, _ = policy.Load(p.sources)
	p.project, _ = policy.Load(policy.Sources{Env: c.Env, Root: c.Root, Files: []string{os.DevNull}})
	p.user, _ = policy.Load(policy.Sources{Env: c.Env, Files: c.PolicyFiles})
	return p
}

// of returns the policy that holds wherever a rule does.
func (p policies) of(r reach) *policy.Policy {
	return [...]*policy.Policy{committed: p.project, local: p.all, personal: p.user, foreign: {}}[r]
}

// faultsOf returns what is wrong with the named files.
func (p policies) faultsOf(paths []string) (faults []string) {
	for _, layer := range p.all.Layers {
		if layer.Fault != nil && slices.Contains(paths, layer.Path) {
			faults = append(faults, redact.Mask(layer.Fault.Error())+"; so it accepts no rule")
		}
	}
	return faults
}

// accept makes a note of an error whose rule a policy in force has accepted. A project accepts only its own rules.
func (l *linter) accept(e *entry, finding Finding) Finding {
	if finding.Severity != Error {
		return finding
	}
	for _, layer := range l.policies.all.Layers {
		for _, a := range layer.Acceptances() {
			if a.Rule != e.shown() || a.Dir != "" && (e.source.reach == personal || !world.Holds(world.RealPath(a.Dir), world.RealPath(e.source.Path))) {
				continue
			}
			l.policies.accepting[a] = true
			if layer.Barred || layer.Origin != policy.Managed && l.policies.all.Limits.Refuse("accept", a.Rule) != nil {
				finding.Hint = l.nameOf(a.File) + " accepts it, but your organisation's policy does not permit that"
				continue
			}
			if !layer.InForce() {
				finding.Hint = l.nameOf(a.File) + " accepts it, but is not trusted; to review that: rocheck trust"
				continue
			}
			return Finding{
				Code: reason.RuleAccepted, Severity: Note, Witness: finding.Witness,
				Message: finding.Message + ", and is accepted: " + redact.Mask(a.Reason),
			}
		}
	}
	return finding
}

// lintPolicy reports the fault of one of rocheck's own files, and its entries that have no effect.
func (l *linter) lintPolicy(path string) {
	layer := l.layerAt(path)
	if layer == nil {
		return
	}
	report := func(code reason.Code, severity Severity, line int, message, hint string) {
		l.Findings = append(l.Findings, Finding{Code: code, Severity: severity, File: l.nameOf(path), Line: line, Message: redact.Mask(message), Hint: hint})
	}
	if layer.Fault != nil {
		line, message := cutPlace(layer.Fault.Error(), layer.Path)
		report(reason.PolicyBroken, Error, line, message, "correct it; until then the hook allows nothing")
		return
	}
	for _, warning := range layer.Warnings {
		line, message := cutPlace(warning, layer.Path)
		report(reason.RulePolicyEntry, Note, line, message, "")
	}
	for _, list := range document(path).Items {
		first := map[string]int{}
		for _, item := range list.Items {
			if line, repeated := first[item.Text]; repeated && item.Kind == tomldoc.String {
				report(reason.RulePolicyEntry, Note, item.Line, fmt.Sprintf("%s already has %q, at line %d", list.Key, item.Text, line), "remove it")
			} else {
				first[item.Text] = item.Line
			}
		}
	}
	for _, a := range layer.Acceptances() {
		// The user's own may be there for another project, and named paths may leave the rule out.
		if layer.Origin == policy.Project && l.Paths == nil && l.PolicyFiles == nil && !l.policies.accepting[a] {
			report(reason.RulePolicyEntry, Note, a.Line, "the accepted rule "+a.Rule+" is not among the project's errors", "remove the table, or spell the rule as lint prints it")
		}
	}
}

// layerAt returns a policy file as the hook would read it.
func (l *linter) layerAt(path string) *policy.Layer {
	if i := slices.IndexFunc(l.policies.all.Layers, func(layer *policy.Layer) bool { return files.Same(layer.Path, path) }); i >= 0 {
		return l.policies.all.Layers[i]
	}
	if filepath.Base(path) == policy.ProjectFile {
		return policy.ProjectLayer(l.policies.sources, filepath.Dir(path))
	}
	loaded, _ := policy.Load(policy.Sources{Env: l.Env, Files: []string{path}}) // its layer has the fault
	return loaded.Layers[0]
}

// cutPlace takes FILE:LINE: off a policy's message. One with no line is given the first.
func cutPlace(message, path string) (line int, rest string) {
	number, rest, _ := strings.Cut(strings.TrimPrefix(message, path+":"), ": ")
	line, err := strconv.Atoi(number)
	if err != nil {
		return 1, message
	}
	return line, rest
}
