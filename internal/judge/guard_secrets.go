package judge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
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
		case e.Harm == program.PrintsCredential, e.Harm == program.PrintsEnvironment:
			leak = g.savedCredential(e)
		case e.Finding.Code == reason.SecretVariable:
			leak = g.leakedVariable(e)
		case e.Secret && effect.IsAboutSecret(e.Finding) && isHazard(e.Finding) && g.seemsRead(e):
			leak = g.shownSecret(e)
		case e.Target != "":
			leak = g.leakedFile(e)
		case e.Word.Unknown && g.line.Prefix(e) == "/proc/" && g.line.EndsIn(e, "/environ") && g.fate(e, "") != "":
			leak = reason.PrintsCredential.At(e.Span, "%s would print the environment of a process, with any credential in it", actor(e.Step))
		}
		if leak.Code != "" {
			found, reported[e.Target] = append(found, leak), e.Target != ""
		}
	}
	return found
}

// shownSecret returns the finding of a command that looks like a read, if the secret that it opens goes anywhere.
func (g *guarded) shownSecret(e effect.Effect) reason.Finding {
	if e.Manner == effect.Uses || g.fate(e, e.Target) == "" {
		return reason.Finding{}
	}
	if name := path.Base(e.Target); e.Finding.Code == reason.SecretFile && strings.HasPrefix(name, ".env") && e.Step.Kind == effect.Program {
		return e.Finding.WithHint("To see only the names in it: cut -s -d= -f1 " + shell.Join(g.shown(e.Target)))
	}
	return e.Finding
}

func (g *guarded) leakedFile(e effect.Effect) reason.Finding {
	secrets := g.secretsIn(e)
	for _, secret := range secrets {
		fate := g.fate(e, secret)
		if fate == "" {
			continue
		}
		what := "the secret " + g.shown(secret)
		if len(secrets) > 1 {
			what = fmt.Sprintf("%d secrets (%s)", len(secrets), g.someOf(secrets))
		}
		finding := reason.LeaksSecret.At(e.Span, "%s would %s", actor(e.Step), strings.Replace(fate, "%s", what, 1))
		switch {
		case len(secrets) > 1: // a hint for one would leave the others in
		case isGitWrite(e.Step) && e.Step.Model == program.GitAdd:
			return finding.WithHint("To leave it out, add it to .gitignore")
		case isGitWrite(e.Step):
			return finding.WithHint("To leave it out: git rm --cached " + shell.Join(g.shown(secret)))
		case secret != e.Target && (e.Step.Model == program.Tar || e.Step.Model == program.Rsync):
			return finding.WithHint("To leave it out: --exclude " + shell.Join(path.Base(secret)))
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
	case e.Manner == effect.Mentions && !g.isPayload(e):
		return nil
	case (e.Manner == effect.Gathers || e.Manner == effect.Mentions) && isFolder(g.line, e.Target):
		// The keys among dependencies and build output are those of their tests.
		return slices.DeleteFunc(slices.Clone(g.line.Contents(e.Target).Files), func(file string) bool {
			return !project.IsSecretFile(file) || !project.HoldsSecret(file) || isNamed(path.Base(path.Dir(file)), ".git") || g.isDependency(file)
		})
	case e.Secret && !g.isDependency(e.Target):
		return []string{e.Target}
	}
	return nil
}

func (g *guarded) isDependency(file string) bool {
	return slices.ContainsFunc(upward(g.line, file), func(above string) bool { return isNamed(path.Base(above), "node_modules site-packages") })
}

// isPayload guesses whether a program with no exact entry copies or sends a file that it is given. The value
// of a flag, as in --key-file, is only handed to it, and a folder is sent only to an address that follows it.
func (g *guarded) isPayload(e effect.Effect) bool {
	argv := e.Step.Argv
	i := slices.Index(argv, e.Word)
	switch {
	case i < 1:
		return false
	case e.Step.Does.Has(program.Gathers | program.Relays):
		return true
	case e.Folder && !strings.Contains(argv[min(i+1, len(argv)-1)].Text, "://"), strings.HasPrefix(argv[i-1].Text, "-"):
		return false
	}
	return e.Step.Does.Has(program.Sends) && g.sends(e.Step)
}

func (g *guarded) sends(step *effect.Step) bool {
	return slices.ContainsFunc(g.byStep[step], func(e effect.Effect) bool { return e.Message != nil })
}

// savedCredential judges a credential that a program prints into a file, not to the agent. One that is
// sent is taken to be handed to its service, but no service needs the whole environment.
func (g *guarded) savedCredential(e effect.Effect) reason.Finding {
	if printedCredential(e).Code != "" {
		return reason.Finding{}
	}
	what, lines := "a credential", []string{""}
	if e.Harm == program.PrintsEnvironment {
		what, lines = "the environment, with any credential in it,", credentialLines(g.line)
	}
	for _, line := range lines {
		if fate := g.fateAt(e.Step.Onward(line), e.Harm == program.PrintsEnvironment); fate != "" {
			return reason.PrintsCredential.At(e.Span, "%s would %s", actor(e.Step), strings.Replace(fate, "%s", what, 1))
		}
	}
	return reason.Finding{}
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
	fate := g.fateOfOutput(e.Step, false)
	if fate == "" {
		return reason.Finding{}
	}
	return reason.PrintsCredential.At(e.Span, "the command would %s", strings.Replace(fate, "%s", "the credential in $"+name, 1)).
		WithHint(`To see whether it is set: echo "${` + name + `:+set}"`)
}

// plainKeys are the names of variables that end like a credential's and hold none.
const plainKeys = `PASS *CACHE_KEY *OBJECT_KEY *S3_KEY *PRIMARY_KEY *PARTITION_KEY *PROJECT_KEY *ISSUE_KEY *ROUTING_KEY *IDEMPOTENCY_KEY
	*PUBLISHABLE_KEY *_PUBLIC_* *PAGE_TOKEN *NEXT_TOKEN GOOGLE_APPLICATION_CREDENTIALS`
