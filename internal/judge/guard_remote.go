package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/reason"
)

// This file has the half of each class that needs no file of this machine.

// findRemote returns what the class prompts for beyond files.
func (c Class) findRemote(line *effect.Line) []reason.Finding {
	judge := map[Class]func(effect.Effect) reason.Finding{
		Secrets: printedCredential, Irreversible: lostElsewhere, System: changedSystem, Sends: sentContent,
	}[c]
	if judge == nil {
		return nil
	}
	var found []reason.Finding
	for _, e := range line.Effects {
		if finding := judge(e); finding.Code != "" {
			found = append(found, finding)
		}
	}
	if c == System {
		found = append(found, elevations(line)...)
	}
	return found
}

// atStake gives a code to the words in which the catalogue describes a harm.
func atStake(code reason.Code, e effect.Effect) reason.Finding {
	return code.At(e.Span, "%s", e.Finding.Message).WithHint(e.Finding.Hint)
}

func printedCredential(e effect.Effect) reason.Finding {
	if e.Harm == program.PrintsCredential && e.Step.Printed() || e.Harm == program.PrintsEnvironment && printsVariable(e.Step) {
		return atStake(reason.PrintsCredential, e)
	}
	return reason.Finding{}
}

// printsVariable reports whether a credential gets through the filters behind a step that prints the environment.
func printsVariable(step *effect.Step) bool {
	return slices.ContainsFunc(credentialLines(step.Line()), step.PrintsLine)
}

// credentialLines returns the variables that hold a credential, as NAME=VALUE. The first
// stands for those that the agent's shell may hold and the hook has not inherited.
func credentialLines(line *effect.Line) []string {
	lines := []string{"_=_"}
	for _, variable := range line.Env {
		if name, value, _ := strings.Cut(variable, "="); value != "" && forms.IsCredential(name, value) {
			lines = append(lines, variable)
		}
	}
	return lines
}

func lostElsewhere(e effect.Effect) reason.Finding {
	switch {
	case e.Harm == program.Destroys:
		return atStake(reason.DestroysData, e)
	case e.Harm == program.Publishes:
		return atStake(reason.Publishes, e)
	case e.Op == effect.Write && isDisk(e):
		return reason.DestroysData.At(e.Span, "%s would overwrite the disk %s", actor(e.Step), e.Word.Text)
	case e.Op != effect.Network || e.Message == nil:
	case e.Git.Has(effect.DeletesRemote):
		return reason.ForcedPush.At(e.Span, "%s would delete branches or tags from the remote", e.Step.Name)
	case e.Git.Has(effect.Forced):
		return reason.ForcedPush.At(e.Span, "%s would overwrite what the remote holds, even commits that you have never fetched", e.Step.Name).
			WithHint("To overwrite only what you have seen: --force-with-lease")
	}
	return reason.Finding{}
}

// isDisk goes by the name of a device, as Linux, macOS and the BSDs give them.
func isDisk(e effect.Effect) bool {
	if e.Manner != effect.Replaces && e.Manner != effect.Copies && e.Manner != effect.Edits {
		return false
	}
	disks := []string{"sd", "hd", "vd", "xvd", "nvme", "mmcblk", "md", "dm-", "mapper/", "disk", "rdisk", "ada", "da", "zvol/"}
	return slices.ContainsFunc(named(e), func(file string) bool {
		return slices.ContainsFunc(disks, func(disk string) bool { return strings.HasPrefix(file, "/dev/"+disk) })
	})
}

func changedSystem(e effect.Effect) reason.Finding {
	switch e.Harm {
	case program.ChangesSystem:
		return atStake(reason.ConfiguresSystem, e)
	case program.RunsDownload:
		return atStake(reason.RunsDownload, e)
	}
	return reason.Finding{}
}

func elevations(line *effect.Line) []reason.Finding {
	var found []reason.Finding
	for _, step := range line.Steps {
		if step.Does.Has(program.Elevates) {
			at := cmp.Or(step.Script, new(step.Span()))
			found = append(found, reason.OtherUser.At(*at, "%s would run a command with the rights of another user", step.Name))
		}
	}
	return found
}

func sentContent(e effect.Effect) reason.Finding {
	switch step := e.Step; {
	case e.Harm == program.Publishes && !step.Does.Has(program.Sends):
		return atStake(reason.SendsContent, e)
	case e.Message == nil, nettools.IsLoopback(e.Target):
	case step.Does.Has(program.Sends), step.Kind == effect.Output, nettools.Models(step.Model):
		what := "something"
		if files := e.Message.Files; files != nil {
			what = strings.Join(files, ", ")
		}
		return reason.SendsContent.At(e.Span, "%s would send %s to %s", actor(step), what, redact.Mask(cmp.Or(e.Message.To, "another machine")))
	}
	return reason.Finding{}
}
