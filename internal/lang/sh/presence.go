package sh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

// presenceTests records where a line only tests whether an inherited variable is empty. Such a test shows no secret,
// unless the shell prints its commands as it runs them.
type presenceTests struct {
	variables []shell.Variable
	traced    bool
}

// noteOptions notes whether a call turns tracing on. It must see each call of set, and each shell that the line starts.
func (p *presenceTests) noteOptions(call *allowlist.Call) {
	traces := func(word string) bool {
		return word == "xtrace" || strings.HasPrefix(word, "-") && strings.Contains(word, "x")
	}
	p.traced = p.traced || slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return traces(use.Name) }) ||
		slices.ContainsFunc(call.Values(), func(value allowlist.Value) bool { return traces(value.Text) })
}

// testPresence judges [ -n "$NAME" ] and ${NAME:+text} for a variable that the line has not set.
func (r *runner) testPresence(variable shell.Variable) {
	if variable.Tested && !slices.Contains(r.tests.variables, variable) {
		r.tests.variables = append(r.tests.variables, variable)
	}
	if !r.Project.IsPrecise() || !r.Refines() {
		finding := reason.SecretVariable.At(variable.Span, "$%s is not set on this line, so it may hold a secret", variable.Name)
		if !r.Strict {
			finding = finding.WithPack(string(allowlist.PackSecretsPrecise))
		}
		r.Report(finding)
	}
}

// checkTraces reports a finding for each presence test, if any part of the line may be traced.
func (r *runner) checkTraces() {
	if !r.tests.traced && !strings.Contains(r.Env.Get("SHELLOPTS"), "xtrace") {
		return
	}
	for _, variable := range r.tests.variables {
		r.Report(reason.SecretVariable.At(variable.Span, "the shell's trace would print $%s, which may hold a secret", variable.Name).
			WithHint(`test "${` + variable.Name + `:+set}" in its place`))
	}
}
