package judge

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file follows a secret from the step that reads it to where it ends up.

// fate says what becomes of a secret that an effect reads, with %s for the secret. It is empty if it stays unseen.
func (g *guarded) fate(e effect.Effect, secret string) string {
	if e.Step.Kind != effect.Input {
		return g.handling(e.Step, secret)
	}
	taken := false
	for _, step := range g.line.Steps {
		if step.Kind != effect.Program || step.Stdin.File != e.Word {
			continue
		}
		taken = true
		if fate := g.passedOn(step, secret); fate != "" {
			return fate
		}
	}
	if !taken && e.Step.Stdout != nil && e.Step.Stdout.Sink == effect.Captured { // $(<file)
		return g.fateOfOutput(e.Step, true)
	}
	return ""
}

// handling is fate for a step that opens the secret itself.
func (g *guarded) handling(step *effect.Step, secret string) string {
	switch {
	case step.Model == program.GitAdd:
		return "stage %s"
	case step.Model == program.GitCommit:
		return "commit %s"
	case isGitWrite(step), step.Withholds:
		return ""
	}
	if fate, kept := g.stores(step, secret); kept || fate != "" {
		return fate
	}
	if step.Does.Has(program.Gathers) && !step.Does.Has(program.RunsCode) && step.Model == "" {
		return "copy %s"
	}
	return g.fateOfOutput(step, true)
}

// passedOn is fate for a step that gets the secret on its standard input.
func (g *guarded) passedOn(step *effect.Step, secret string) string {
	if fate, _ := g.stores(step, secret); fate != "" {
		return fate
	}
	if step.Passes != nil && step.Passes("") {
		return g.fateOfOutput(step, true)
	}
	return ""
}

// stores says where a step sends or writes a secret. It is kept if the step writes it only under names that are secret too.
func (g *guarded) stores(step *effect.Step, secret string) (fate string, kept bool) {
	for _, e := range g.byStep[step] {
		file := e.Target
		switch {
		case e.Message != nil:
			return "send %s to " + e.Message.To, false
		case e.Op != effect.Write || changesOnlyMode(e) || e.Manner == effect.MakesFolder || e.Manner == effect.Records:
			continue
		case e.Source != "" && secret != "" && !world.Within(e.Source, secret):
			continue
		case e.Source != "" && secret != "":
			file += secret[len(e.Source):]
		case step.Model == program.Sed && file != secret && !strings.HasPrefix(file, secret):
			continue
		}
		switch {
		case file == "":
			return "copy %s", false
		case file == secret || g.line.Project.IsSecretFile(file) && !g.entersProject(secret, file):
			kept = true
		case isPacker(step):
			return "pack %s into " + g.shown(file), false
		default:
			return "copy %s to " + g.shown(file), false
		}
	}
	return "", kept
}

// entersProject reports whether one of the user's own keys, from a folder such as ~/.ssh, gets a copy where it could be committed.
func (g *guarded) entersProject(secret, file string) bool {
	project := g.line.Project
	return project.InRoot(file) && !project.InRoot(secret) && strings.HasPrefix(secret, g.home+"/.") && !strings.HasPrefix(path.Base(secret), ".env")
}

// fateOfOutput says where a secret ends up that a step writes to its output. Without sends, handing it to a service is fine.
func (g *guarded) fateOfOutput(from *effect.Step, sends bool) string {
	return g.fateAt(from.Onward(""), sends)
}

// fateAt is fateOfOutput for a secret that reaches some outlets.
func (g *guarded) fateAt(outlets []*effect.Outlet, sends bool) string {
	for _, outlet := range outlets {
		if outlet == nil {
			return "print %s"
		}
		if file := world.Locate(outlet.Dir, outlet.File.Text); outlet.Sink == effect.Redirected && !isDevice(file) && !g.line.Project.IsSecretFile(file) {
			return "copy %s to " + outlet.File.Text
		}
		for _, step := range g.line.Steps {
			if !step.Reads(outlet) && !g.postsWhole(step, outlet) {
				continue
			}
			if fate, _ := g.stores(step, ""); fate != "" && (sends || !strings.HasPrefix(fate, "send")) && !step.Does.Has(program.RunsCode) {
				return fate
			}
		}
	}
	return ""
}

// postsWhole reports whether captured output is all of an argument of a step that sends something, as in curl -d "$(cat .env)".
func (g *guarded) postsWhole(step *effect.Step, outlet *effect.Outlet) bool {
	for _, arg := range step.Argv {
		if arg.Unknown && arg.Text == "" && (step.Does.Has(program.Exact) || step.Model == program.UsesGit) && step.Takes(outlet, arg.Span) {
			return g.sends(step)
		}
	}
	return false
}
