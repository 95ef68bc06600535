package analyzer

import (
	"context"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// A Stage is one thing that a command line may do.
type Stage struct {
	Kind   StageKind
	Argv   []allowlist.Arg // of a RunsProgram stage; empty for the others
	Target allowlist.Arg   // of the others
	Dir    string          // real, though it may not exist
}

// A StageKind says what a stage does.
type StageKind uint8

// The kinds of stage.
const (
	RunsProgram StageKind = iota // or a builtin; a wrapper and its command are a stage each
	ReadsFile                    // by a redirection
	WritesFile                   // by a redirection
	ListsFiles                   // a glob, or a program whose output of paths becomes arguments
)

// Trace is Check, and also returns every stage that it met.
//
// Deprecated: use [Analyze], which tells what each stage does to which file.
func Trace(ctx context.Context, req Request) (Verdict, []Stage) {
	verdict, line := walk(ctx, req.session(), req.Command, true)
	kinds := map[effect.StepKind]StageKind{
		effect.Program: RunsProgram, effect.Input: ReadsFile, effect.Output: WritesFile, effect.Listing: ListsFiles,
	}
	var stages []Stage
	for _, step := range line.Steps {
		kind, isStage := kinds[step.Kind]
		if !isStage || step.Hidden {
			continue
		}
		words := slices.Clone(step.Argv)
		for i := 0; step.Script != nil && i < len(words); i++ {
			words[i].Span = *step.Script
		}
		if kind == RunsProgram {
			stages = append(stages, Stage{Kind: kind, Argv: words, Dir: step.Dir})
		} else {
			stages = append(stages, Stage{Kind: kind, Target: words[0], Dir: step.Dir})
		}
	}
	return verdict, stages
}
