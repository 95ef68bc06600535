package sh

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
)

// A line with a trap always asks. The trap's command is followed only for its effects.

// A trap is source that the shell runs later, with the state in which it was set.
type trap struct {
	source allowlist.Arg
	set    state
}

func (r *runner) noteTrap(l builtinCall) {
	step := r.LastProgram()
	if len(l.Argv) > 2 && step != nil && step.Model == program.Trap && l.Argv[0].Span == step.Argv[0].Span && !l.Argv[1].Unknown {
		r.traps = append(r.traps, trap{l.Argv[1], l.state})
	}
}

// runTraps follows a script's traps as if they ran at its end, when the variables that they use have been set.
func (r *runner) runTraps(end flow) {
	traps := r.traps
	r.traps = nil
	for _, t := range traps {
		states := slices.Clone(end.succeeded)
		for i := range states {
			states[i] = states[i].filledFrom(t.set)
		}
		if len(states) == 0 {
			states = []state{t.set}
		}
		r.Hide(func() {
			node, _ := shell.Parse(t.source.Text, r.dialect, reader{r, r.Shell})
			for _, s := range states {
				r.InScript(t.source, s.dir, func() { r.aside().run(node, s, &stream.Input{Empty: true}) })
			}
		})
	}
}

// filledFrom adds to s the variables that only other has. The state in a subshell may have such variables.
func (s state) filledFrom(other state) state {
	for name, v := range other.vars {
		if _, set := s.vars[name]; !set {
			s = s.with(name, v)
		}
	}
	return s
}
