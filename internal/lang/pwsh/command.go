package pwsh

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/stream"
)

// A site is a command in one of the folders that the shell may be in.
type site struct {
	*runner
	launch.Start
	*call
	step           *effect.Step // nil unless effects are wanted
	expandsOutside bool         // wildcards are expanded outside the project too, which only the effects may do
}

// examine calls judge, and returns the command's output. judge stops where an allowed command may not
// go, such as outside the project. If it stopped, the output is unknown, and judge runs again without
// that limit to record the effects.
func (s site) examine(judge func(site) value) value {
	s.stopped = false
	output := judge(s)
	if !s.stopped {
		return output
	}
	s.expandsOutside = true
	s.Hide(func() { judge(s) })
	return output.forget()
}

func (r *runner) launchIn(folder launch.Start, argv []allowlist.Arg, in input) launch.Launch {
	return launch.Launch{Argv: argv, Dir: folder.Dir, PWD: folder.PWD, In: &stream.Input{Piped: in.piped, Origin: in.origin}, External: true, Exported: r.exports}
}

// command judges a cmdlet or a program, and returns its output.
func (r *runner) command(command *syntax.Command, in input) value {
	entry := r.cmdletFor(command.Name.Value)
	if entry == nil {
		return r.program(command, in)
	}
	c := bind(entry, command)
	if c.in = in; !in.piped {
		c.in.value = nothing()
	}
	r.evaluateArguments(c)
	output, computed := r.compute(c)
	var arrivals []launch.Start
	argv := c.argv()
	for _, folder := range r.folders {
		r.Perform(r.launchIn(folder, argv, in), func(step *effect.Step) {
			s := site{runner: r, Start: folder, call: c, step: step}
			s.noteStep()
			r.Report(c.findings...)
			switch {
			case c.job >= firstChange:
				output = s.change()
			case c.job == enters || c.job == pushes:
				arrivals = union(arrivals, s.enter())
			case !computed:
				output = output.or(s.examine(site.read))
			}
		})
	}
	if c.job == enters || c.job == pushes || c.job == pops {
		r.changeFolder(c, arrivals)
	}
	return output
}

// evaluateArguments evaluates a call's arguments, except for the code that the cmdlet runs for each item.
func (r *runner) evaluateArguments(c *call) {
	for i := range c.bindings {
		b := &c.bindings[i]
		_, isBlock := b.node.(*syntax.Block)
		if b.node == nil || b.kind == kindProperties || b.kind == kindBlock && isBlock {
			continue
		}
		if b.value = r.evaluate(b.node); b.kind == kindInput {
			c.in.value = c.in.then(b.value.forget())
		}
	}
}

// noteStep says what the guard needs to know to follow a secret through the cmdlet.
func (s site) noteStep() {
	if s.step == nil {
		return
	}
	s.step.Reader = s.job < firstChange
	s.step.Matched = s.step.Reader && s.findings == nil
	s.step.Withholds = s.job == counts || s.job == hashes || s.has("Quiet")
	if s.step.Reader && !s.step.Withholds || s.job == tees {
		s.step.Echoes, s.step.Passes = true, func(string) bool { return true }
	}
}
