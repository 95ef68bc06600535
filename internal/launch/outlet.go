package launch

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/reason"
)

// This file follows where output goes. It does nothing unless effects are wanted.

// Divert judges commands whose output goes to a new outlet, and returns that.
func (w *Walk) Divert(to effect.Outlet, judge func()) *effect.Outlet {
	if w.line == nil {
		judge()
		return nil
	}
	outlet := new(effect.Outlet)
	toStderr := w.toStderr
	*outlet, outlet.Outer, w.stdout, w.toStderr = to, w.stdout, outlet, false
	judge()
	w.stdout, w.toStderr = outlet.Outer, toStderr
	return outlet
}

// ToStderr marks the commands that are judged until end is called. Their output goes to standard error, past any pipe.
func (w *Walk) ToStderr() (end func()) {
	was := w.toStderr
	w.toStderr = true
	return func() { w.toStderr = was }
}

// Capture judges the commands of a substitution.
func (w *Walk) Capture(at reason.Span, judge func()) {
	if outlet := w.Divert(effect.Outlet{Sink: effect.Captured}, judge); outlet != nil {
		w.expand(outlet, at)
	}
}

// Keep judges the value of an assignment, and notes which captured outputs the variable then holds.
func (w *Walk) Keep(variable string, judge func()) {
	w.expanded = nil
	if judge(); w.expanded != nil {
		w.kept[variable] = w.expanded
	}
}

// KeepInput says that the current step puts the rest of a line of its input into a variable.
func (w *Walk) KeepInput(variable string) {
	if w.step == nil {
		return
	}
	if w.step.Passes == nil {
		w.step.Passes, w.step.Stdout = func(string) bool { return true }, &effect.Outlet{Sink: effect.Captured, Outer: w.stdout}
	}
	w.kept[variable] = []*effect.Outlet{w.step.Stdout}
}

// Recall notes that a variable is expanded at a span, and with it any captured output that it holds.
func (w *Walk) Recall(variable string, at reason.Span) {
	for _, outlet := range w.kept[variable] {
		w.expand(outlet, at)
	}
}

func (w *Walk) expand(outlet *effect.Outlet, at reason.Span) {
	outlet.UsedAt(at, w.outerScript, w.stdout)
	if len(w.expanded) < maxKept && !slices.Contains(w.expanded, outlet) {
		w.expanded = append(w.expanded, outlet)
	}
}

// maxKept bounds the substitutions that one variable is known to hold.
const maxKept = 16

// noteRelay records how much of its input or its arguments the step's program prints again.
func (w *Walk) noteRelay(call *allowlist.Call) {
	step, behavior := w.step, call.Behavior
	step.Echoes = behavior.Model == program.Echo || behavior.Model == program.Printf
	if behavior.Does.Has(program.Relays) {
		behavior.Does &^= program.Withholds
	}
	step.Withholds = behavior.Does.Has(program.Withholds) || behavior.Output == program.Counts || call.Has(allowlist.ListsPaths) || dropsValues(call)
	switch {
	case call.Wrapped != nil && behavior.Model != program.Xargs, behavior.Model == program.Shell: // its command has a step of its own
	case behavior.Model == program.Xargs && call.Wrapped != nil && call.Wrapped[0].Text != "echo":
	case behavior.Does.Has(program.Withholds | program.RunsCode | program.Sends), behavior.Output == program.Counts, call.Program.Builtin, call.Has(allowlist.ListsPaths):
	case behavior.Model == program.Grep || behavior.Model == program.Ripgrep:
		step.Passes = func(line string) bool { return !dropsValues(call) && (line == "" || mayMatch(call, line)) }
	case behavior.Does.Has(program.Relays) || catalogue.Reader(call.Program.Names()[0]) != nil && mayReadInput(call):
		step.Passes = func(string) bool { return !dropsValues(call) }
	}
}

// mayMatch reports whether a search may print a line. A search for the name of a credential is assumed to match.
func mayMatch(call *allowlist.Call, line string) bool {
	var patterns []allowlist.Value
	for _, use := range call.Uses(allowlist.GivesFirstOperand) {
		patterns = append(patterns, use.Value)
	}
	if patterns == nil && len(call.Operands) > 0 {
		patterns = call.Operands[:1]
	}
	return call.Behavior.Does.Has(program.Inverts) || slices.ContainsFunc(patterns, func(pattern allowlist.Value) bool {
		words := strings.FieldsFunc(pattern.Text, func(r rune) bool { return strings.ContainsRune(`\|()^$=.* `, r) })
		// Read basic and extended expressions alike, as the more permissive of the two, and ignore letter case.
		re, err := regexp.Compile("(?i)" + strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")").Replace(pattern.Text))
		return pattern.Unknown || pattern.Kind != allowlist.Text || err != nil || re.MatchString(line) ||
			slices.ContainsFunc(words, func(word string) bool { return redact.IsSecretName("_" + word) })
	})
}

// dropsValues reports whether a filter is one of the usual ways to keep only the names of NAME=VALUE lines, or of a JSON object.
func dropsValues(call *allowlist.Call) bool {
	var texts []string
	for _, value := range call.Values() {
		texts = append(texts, strings.ReplaceAll(value.Text, " ", ""))
	}
	firstField := slices.Contains(texts, "=") && (slices.Contains(texts, "1") || slices.Contains(texts, "{print$1}"))
	return firstField || hasFlag(call, "-o") && len(texts) > 0 && matchesOnlyName(texts[0]) || slices.ContainsFunc(texts, func(script string) bool {
		return script == "keys" || strings.HasSuffix(script, "|keys") ||
			strings.HasPrefix(script, "s") && strings.HasPrefix(script[min(2, len(script)):], "=.") && !strings.ContainsAny(script, `&\`)
	})
}

// matchesOnlyName reports whether a pattern such as ^[A-Z_]* takes no more of a line NAME=VALUE than its name.
func matchesOnlyName(pattern string) bool {
	const name = "NAME_1="
	re, err := regexp.Compile(strings.ReplaceAll(pattern, `\+`, "+"))
	return err == nil && strings.HasPrefix(pattern, "^") && !strings.ContainsAny(pattern, ".|") && re.MatchString(name) &&
		!slices.ContainsFunc([]string{"a", "A", "1", `"`}, func(value string) bool { return len(re.FindString(name+value)) > len(name) })
}
