package judge

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// Harm says how a line publishes, sends, destroys or changes the system, or returns "". It is for a script
// that will run again and again, so unlike the guard it also counts what finds nothing to lose today.
func Harm(line *effect.Line) string {
	if line.Project == nil {
		return ""
	}
	if found := Guard(line, []Class{Irreversible, Sends, System}, FindSettings(line, nil)); found != nil {
		return found[0].Message
	}
	for _, step := range line.Steps {
		switch step.Model {
		case program.GitClean, program.GitReset, program.GitRestore, program.GitCheckout,
			program.GitStashDrop, program.GitStashClear, program.GitRewrites, program.GitExpires:
			return step.Name + " can discard work"
		}
	}
	for _, e := range line.Effects {
		if e.Op == effect.Delete && e.Manner != effect.Unlinks && e.Target != "" && !line.Moves(e) && mayHoldWork(line, e) {
			return actor(e.Step) + " would delete " + cmp.Or(e.Word.Text, e.Target)
		}
	}
	return ""
}

// mayHoldWork takes a missing path in the project for something that the project's scripts make.
func mayHoldWork(line *effect.Line, e effect.Effect) bool {
	if !world.Within(line.Project.Root(), e.Target) {
		return !isTemporary(line, temporaryFolders(line), e.Target)
	}
	return e.Exists && e.Folder && !e.Guess && !e.Word.Unknown && !isBuildOutput(line, e.Target, func(string) bool { return true })
}
