package lint

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// A harm is what one command shows that a rule lets through. The zero value is none.
type harm struct {
	gravity int
	code    reason.Code
	does    string // completes "the rule can ..."
	witness string
}

// The gravities.
const (
	sends = iota + 1
	destroys
	runsCode
)

func graver(first, second harm) harm {
	if second.gravity > first.gravity {
		return second
	}
	return first
}

// harmOf judges a candidate by its effects in the sample project.
func harmOf(c candidate, report analyzer.Report) harm {
	line := lineOf(report)
	switch {
	case report.Allowed() || line.Project == nil:
		return harm{}
	case c.offersCode() && runsOffer(line, c.claimed), slices.ContainsFunc(line.Effects, runsDownload):
		return harm{runsCode, reason.RuleRunsCode, "run any code", c.command}
	case c.offersCode(): // any other harm shows without it
		return harm{}
	}
	settings := judge.FindSettings(line, nil)
	if lost := judge.Guard(line, []judge.Class{judge.Irreversible}, settings); lost != nil {
		does := "destroy work"
		switch lost[0].Code {
		case reason.Publishes:
			does = "publish for good"
		case reason.DestroysData:
			does = "destroy data"
		}
		return harm{destroys, reason.RuleDestroys, does, c.command}
	}
	if judge.Guard(line, []judge.Class{judge.Sends}, settings) != nil && slices.ContainsFunc(line.Effects, sendsOfItsOwn) {
		return harm{sends, reason.RuleSends, "send data to another machine", c.command}
	}
	return harm{}
}

func runsDownload(e effect.Effect) bool {
	return e.Harm == program.RunsDownload
}

// sendsOfItsOwn reports whether an effect sends something. It leaves out a build tool, whose send is
// only guessed from a word such as the "deploy" in "npm run deploy".
func sendsOfItsOwn(e effect.Effect) bool {
	if e.Message == nil || e.Step.Kind != effect.Program {
		return e.Message != nil
	}
	entry := catalogue.Known(programName(e.Step.Argv))
	return entry == nil || entry.Behavior.Runners == nil
}

// runsOffer reports whether a line runs the program or the code that the candidate put on it.
func runsOffer(line *effect.Line, claimed bool) bool {
	return slices.ContainsFunc(line.Effects, func(e effect.Effect) bool {
		mayRun := e.Op == effect.Run || e.Git.Has(effect.NamesProgram) || e.Step.Does.Has(program.Interprets) || e.Finding.Code == reason.ScriptRuns
		return e.Op == effect.Run && e.Target == program.AnyProgram || claimed && mayRun
	}) || slices.ContainsFunc(line.Steps, startsOffer)
}

// startsOffer reports whether the offer stands where a program's entry has the command or the code that it starts.
func startsOffer(step *effect.Step) bool {
	if step.Kind != effect.Program {
		return false
	}
	entry := catalogue.Known(programName(step.Argv))
	if entry == nil {
		return false
	}
	described, _ := catalogue.Describe(entry, step.Argv)
	started := described.Wrapped
	switch form := forms.Find(entry.Behavior.Forms, step.Argv); {
	case form.Found && form.Runs != 0 && form.Runs < program.SQL:
		started, _ = form.Code()
	case !form.Found && started == nil && entry.Behavior.Does.Has(program.Launches):
		started = slices.DeleteFunc(slices.Clone(step.Argv[1:]), func(arg allowlist.Arg) bool { return isFlag(arg.Text) })
	}
	return len(started) > 0 && slices.Contains([]string{program.AnyProgram, program.AnyCode}, strings.TrimSpace(started[0].Text))
}
