package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file has the class secrets, for files and variables.

// leakedSecrets returns a finding for each secret that is printed, copied, packed, committed or sent.
func leakedSecrets(g *guarded) []reason.Finding {
	var found []reason.Finding
	reported := map[string]bool{}
	for _, e := range g.line.Effects {
		var leak reason.Finding
		switch {
		case e.Op != effect.Read || reported[e.Target]:
		case e.Finding.Code == reason.SecretVariable:
			leak = g.leakedVariable(e)
		case e.Secret && isHazard(e.Finding) && g.seemsRead(e):
			leak = g.shownSecret(e)
		case e.Target != "":
			leak = g.leakedFile(e)
		}
		if leak.Code != "" {
			found, reported[e.Target] = append(found, leak), e.Target != ""
		}
	}
	return found
}

// shownSecret returns the finding of a seeming read, if the secret that it opens goes anywhere.
func (g *guarded) shownSecret(e effect.Effect) reason.Finding {
	if e.Manner == effect.Uses || g.fate(e, e.Target) == "" {
		return reason.Finding{}
	}
	if name := path.Base(e.Target); e.Finding.Code == reason.SecretFile && strings.HasPrefix(name, ".env") && e.Step.Kind == effect.Program {
		return e.Finding.WithHint("To see only the names in it: cut -s -d= -f1 " + text.ShellQuote(g.shown(e.Target)))
	}
	return e.Finding
}

func (g *guarded) leakedFile(e effect.Effect) reason.Finding {
	for _, secret := range g.secretsIn(e) {
		fate := g.fate(e, secret)
		if fate == "" {
			continue
		}
		finding := reason.LeaksSecret.At(e.Span, "%s would %s", actor(e.Step), strings.Replace(fate, "%s", "the secret "+g.shown(secret), 1))
		switch {
		case isGitWrite(e.Step) && e.Step.Model == program.GitAdd:
			return finding.WithHint("To leave it out, add it to .gitignore")
		case isGitWrite(e.Step):
			return finding.WithHint("To leave it out: git rm --cached " + text.ShellQuote(g.shown(secret)))
		case secret != e.Target && (e.Step.Model == program.Tar || e.Step.Model == program.Rsync):
			return finding.WithHint("To leave it out: --exclude " + text.ShellQuote(path.Base(secret)))
		}
		return finding
	}
	return reason.Finding{}
}

// secretsIn returns the secrets whose contents a read takes in.
func (g *guarded) secretsIn(e effect.Effect) []string {
	project := g.line.Project
	switch {
	case e.Manner == effect.Lists, e.Manner == effect.Uses, !e.Exists:
		return nil
	case e.Manner == effect.Mentions && (!e.Step.Does.Has(program.Gathers|program.Relays) || e.Word.Span != spanOfWord(e)):
		return nil
	case e.Manner == effect.Gathers && isFolder(g.line, e.Target):
		// The keys among dependencies and build output are those of their tests.
		return slices.DeleteFunc(slices.Clone(g.line.Contents(e.Target).Files), func(file string) bool {
			return !project.IsSecretFile(file) || !g.holdsSecret(file) || isNamed(path.Base(path.Dir(file)), ".git") || g.isDependency(file)
		})
	case e.Secret || e.Outside && g.holdsSecret(e.Target):
		return []string{e.Target}
	}
	return nil
}

func (g *guarded) holdsSecret(file string) bool {
	return g.line.Project.HoldsSecret(file)
}

func (g *guarded) isDependency(file string) bool {
	return slices.ContainsFunc(upward(g.line, file), func(above string) bool { return isNamed(path.Base(above), "node_modules site-packages") })
}

// spanOfWord returns the span of an effect's word if that is a whole argument, and not the value in --key-file=NAME.
func spanOfWord(e effect.Effect) reason.Span {
	for _, arg := range e.Step.Argv {
		if arg == e.Word {
			return arg.Span
		}
	}
	return reason.Span{}
}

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
		return g.outflow(e.Step, true)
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
	return g.outflow(step, true)
}

// passedOn is fate for a step that gets the secret on its standard input.
func (g *guarded) passedOn(step *effect.Step, secret string) string {
	if fate, _ := g.stores(step, secret); fate != "" {
		return fate
	}
	if step.Passes != nil && step.Passes("") {
		return g.outflow(step, true)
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

// outflow says where a secret ends up that a step writes to its output. Without sends, handing it to a service is fine.
func (g *guarded) outflow(from *effect.Step, sends bool) string {
	for _, outlet := range from.Onward("") {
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
		if arg.Unknown && arg.Text == "" && step.Does.Has(program.Exact) && step.Takes(outlet, arg.Span) {
			return slices.ContainsFunc(g.byStep[step], func(e effect.Effect) bool { return e.Message != nil })
		}
	}
	return false
}

// leakedVariable judges the expansion of a variable that the line has not set.
func (g *guarded) leakedVariable(e effect.Effect) reason.Finding {
	if e.Step.Kind != effect.Variable {
		return reason.Finding{}
	}
	name := e.Step.Argv[0].Text
	value, inherited := g.line.Env.Lookup(name)
	// A name in lower case that is not inherited belongs to a part of the line that was not followed.
	if !forms.IsCredential(name, value) || !inherited && name != strings.ToUpper(name) || isNamed(strings.ToUpper(name), plainKeys) {
		return reason.Finding{}
	}
	fate := g.outflow(e.Step, false)
	if fate == "" {
		return reason.Finding{}
	}
	return reason.PrintsCredential.At(e.Span, "the command would %s", strings.Replace(fate, "%s", "the credential in $"+name, 1)).
		WithHint(`To see whether it is set: echo "${` + name + `:+set}"`)
}

// plainKeys are the names of variables that end like a credential's and hold none.
const plainKeys = `PASS *CACHE_KEY *OBJECT_KEY *S3_KEY *PRIMARY_KEY *PARTITION_KEY *PROJECT_KEY *ISSUE_KEY *ROUTING_KEY *IDEMPOTENCY_KEY
	*PUBLISHABLE_KEY *_PUBLIC_* *PAGE_TOKEN *NEXT_TOKEN GOOGLE_APPLICATION_CREDENTIALS`
