package judge

import (
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
)

// leavesAlone reports whether no change affects what another stage does.
func (w *work) leavesAlone(stages []analyzer.Stage) bool {
	for _, change := range w.changes {
		for i, stage := range stages {
			if change.kind != created && within(change.path, stage.Dir) || i != change.stage && w.affects(change, stages, i) {
				return false
			}
		}
	}
	return true
}

func (w *work) affects(change change, stages []analyzer.Stage, index int) bool {
	stage, changer := stages[index], stages[change.stage]
	if stage.Kind == analyzer.ListsFiles {
		// A new name could match, and be a flag or a script. A command's own globs are expanded before it runs.
		own := slices.ContainsFunc(changer.Argv, func(arg allowlist.Arg) bool { return arg.Span == stage.Target.Span })
		return change.kind != removed && !own
	}
	args, program := []allowlist.Arg{stage.Target}, ""
	if stage.Kind == analyzer.RunsProgram {
		args, program = stage.Argv[1:], filepath.Base(stage.Argv[0].Text)
	}
	// These take settings, or the commands to run, from the files that they find.
	configurable := lists("git gh rg fd fdfind find", program)
	if configurable && (w.project.InRoot(change.path) || !w.project.InRoot(stage.Dir)) {
		return true
	}
	return slices.ContainsFunc(args, func(arg allowlist.Arg) bool {
		path := w.resolve(stage.Dir, arg.Text)
		if configurable && !w.project.InRoot(path) {
			return true
		}
		prepares := index < change.stage && (program == "mkdir" || program == "cd")
		return change.kind == received && !prepares && (within(change.path, path) || within(path, change.path))
	})
}
