package analyzer

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

// A launch is one argument list about to run.
type launch struct {
	argv  []allowlist.Arg
	state state
	in    *input

	// external says that it is no builtin: it is named by a path, or a program starts it.
	external bool
	// ifs is the IFS set in front of it, if any.
	ifs *value
	// pipes are the words that were <(...).
	pipes []reason.Span
}

func (j *judge) simple(node shell.Simple, s state, in *input) flow {
	if len(node.Words) == 0 {
		return j.assign(node, s, in)
	}
	readings := j.readings(node.Words, s, in)
	var result flow
	for i, argv := range readings {
		l := launch{argv: argv, state: s, in: in, pipes: pipesIn(node.Words)}
		for k, assign := range node.Assigns {
			v := j.scalar(assign.Value, s, in)
			// Only as the last assignment, since bash expands any later one with it.
			if assign.Name == "IFS" && k == len(node.Assigns)-1 && len(argv) > 0 && argv[0].Text == "read" {
				l.ifs = &v
			} else {
				j.checkSetting(assign.Name, v, assign.Span)
			}
		}
		if next := j.launch(l); i == 0 {
			result = next
		} else {
			result = result.or(next)
		}
	}
	return result
}

// launch judges a program with its arguments.
func (j *judge) launch(l launch) flow {
	if j.steps++; len(l.argv) == 0 || j.exhausted() {
		return unchanged(l.state)
	}
	l.external = l.external || strings.Contains(l.argv[0].Text, "/")
	j.trace(Stage{Argv: l.argv, Dir: l.state.dir})
	j.checkAskList(l.argv)
	before := len(j.findings)
	entry, executable := j.identify(l)
	if entry == nil {
		return unchanged(l.state)
	}
	call, findings := entry.Match(l.argv)
	if !j.report(findings...) {
		j.checkNamed(call, l.state)
		return unchanged(l.state)
	}
	if l.pipes != nil {
		j.checkPipes(l.pipes, call.Values())
	}
	if entry.Builtin {
		if result := j.builtin(call, l); !l.external {
			return result
		}
		return unchanged(l.state)
	}
	j.checkReads(call, executable, l)
	result := j.wrapped(call, executable, l)
	if len(j.findings) == before && result.output == nil {
		result.output = j.predict(call, executable, l)
	}
	return result
}

// checkReads judges all that a call would open.
func (j *judge) checkReads(call *allowlist.Call, executable string, l launch) {
	git := gitsafety.Site{Git: executable, Dir: l.state.dir, PWD: l.state.pwd}
	if call.Program.Name == "git" {
		j.checkGit(call, git)
		return
	}
	for _, helper := range call.Program.Helpers {
		j.findProgram(allowlist.Arg{Text: helper, Span: call.Span}, l.state)
	}
	if j.checkNamed(call, l.state) {
		j.report(reach.Check(j.ctx, j.site(executable, l), call)...)
		switch call.Program.Behavior.Model {
		case program.Tree:
			j.checkTreeSteps(l.argv[1:], l.state.dir)
		case program.Dates:
			j.checkDateFile(call)
		}
	}
	if call.Program.Pack == allowlist.PackGH {
		git.Git = j.findProgram(allowlist.Arg{Text: "git", Span: call.Span}, l.state)
		j.report(j.git.CheckIndirect(j.ctx, git, call.Span)...)
	}
}

// checkDateFile refuses GNU's date -f. With -j, which GNU's lacks, the value is BSD's format.
func (j *judge) checkDateFile(call *allowlist.Call) {
	for _, use := range call.Flags {
		if use.Value.Kind == allowlist.File && !hasFlag(call, "-j") {
			j.report(reason.FlagReads.At(use.Span, "%s makes date open any time zone file that a line of its file names", use.Name).
				WithHint("give each date with -d"))
		}
	}
}

// checkNamed judges the paths on the line, and reports whether all pass.
func (j *judge) checkNamed(call *allowlist.Call, s state) bool {
	passed := true
	for _, value := range call.Values() {
		switch {
		case value.Unknown:
		case value.Kind == allowlist.Folder:
			passed = j.checkPlainPath(value.Arg) && j.report(j.project.CheckInside(s.dir, value.Text, value.Span)...) && passed
		case value.Kind.IsPath():
			passed = j.checkPath(value.Arg, s) && passed
		}
	}
	return passed
}

func (j *judge) site(executable string, l launch) reach.Site {
	return reach.Site{Project: j.project, Dir: l.state.dir, Env: j.env, Program: executable, Piped: l.in.piped}
}

// checkAskList applies the policy's ask list. An entry matches a command that has
// its program and then its words in order, so that flags in between do not hide it.
func (j *judge) checkAskList(argv []allowlist.Arg) {
	for _, rule := range j.Policy.Ask {
		words := strings.Fields(rule)
		if len(words) == 0 || !sameProgram(words[0], argv[0].Text) {
			continue
		}
		words = words[1:]
		for _, arg := range argv[1:] {
			if len(words) > 0 && (arg.Text == words[0] || strings.HasPrefix(arg.Text, words[0]+"=")) {
				words = words[1:]
			}
		}
		if len(words) == 0 {
			j.report(reason.PolicyAsk.At(argv[0].Span, "your policy asks first for %s", rule))
		}
	}
}

// isBuiltIn reports whether a call's entry is the table's own, or a policy's extension of git's.
func isBuiltIn(call *allowlist.Call) bool {
	return call.Program.Name == "git" || call.Program.Behavior.Input != 0 || call.Program.Behavior.Output != 0 || call.Program.Behavior.Model != ""
}

func sameProgram(a, b string) bool {
	a, b = path.Base(a), path.Base(b)
	entry := allowlist.Lookup(a)
	return a == b || entry != nil && slices.Contains(entry.Names(), b)
}
