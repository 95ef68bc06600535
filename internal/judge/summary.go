package judge

import (
	"cmp"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// A Summary is what all the stages of a call would do.
type Summary struct {
	Writes     bool   `json:"writes"`
	Deletes    bool   `json:"deletes"`
	Overwrites bool   `json:"overwrites"` // a file that has contents
	Runs       bool   `json:"runs"`       // code, or a program that is in no table
	Sends      []Send `json:"sends,omitempty"`

	// Never lists, in words for a person, why no tier may approve the call: it leaves
	// the machine, reads a secret, uses sudo, changes settings or cannot be parsed.
	Never []string `json:"never,omitempty"`
}

// A Send is something that leaves the machine.
type Send struct {
	Destination string   `json:"destination"`
	Preview     string   `json:"preview,omitempty"`
	Attachments []string `json:"attachments,omitempty"`
}

// The reasons for Never that have several causes.
const (
	unfollowed      = "rocheck cannot tell everything that it would do"
	readsSecret     = "it reads a secret"
	leavesMachine   = "it leaves the machine"
	changesSettings = "it changes the settings of rocheck or of an agent"
	changesStartup  = "it changes a shell start-up file, which every later shell would run"
	changesGit      = "it changes git's hooks or configuration, which later commands would run"
)

// UsesSecret reports whether the call reads or changes a secret.
func (s Summary) UsesSecret() bool {
	return slices.Contains(s.Never, readsSecret)
}

// Summarize sums up a line for the desk's tiers and cards.
func Summarize(line *effect.Line, settings Settings) Summary {
	b := summaryBuilder{line: line, settings: settings}
	for _, step := range line.Steps {
		b.addTraits(step.Does)
	}
	for _, e := range line.Effects {
		b.add(e)
	}
	return b.Summary
}

type summaryBuilder struct {
	Summary
	line     *effect.Line
	settings Settings
}

func (b *summaryBuilder) neverIf(holds bool, why string) {
	if holds && !slices.Contains(b.Never, why) {
		b.Never = append(b.Never, why)
	}
}

func (b *summaryBuilder) addTraits(does program.Trait) {
	b.Deletes = b.Deletes || does.Has(program.Deletes)
	b.neverIf(does.Has(program.Elevates), "it runs as another user")
	b.neverIf(does.Has(program.Configures), changesSettings)
	b.neverIf(does.Has(program.HooksGit), changesGit)
}

func (b *summaryBuilder) add(e effect.Effect) {
	b.neverIf(e.Unfollowed(), unfollowed)
	b.neverIf(e.Secret || e.SecretName, readsSecret) // editing a secret shows it too
	switch e.Op {
	case effect.Read:
		b.addRead(e)
	case effect.Write, effect.Delete:
		b.addChange(e)
	case effect.Run:
		b.Runs = true
	case effect.Network:
		b.addSend(e)
	}
}

func (b *summaryBuilder) addRead(e effect.Effect) {
	switch {
	case e.Target == "":
	case e.Manner == effect.Mentions:
		b.addMention(e, e.Target)
	case e.Manner == effect.Gathers:
		b.addFolder(e.Target)
	case e.Manner == effect.Searches:
		b.neverIf(b.line.Project.HoldsHome(e.Target), "it may read a secret in your home folder")
	}
}

// addFolder adds a folder that is read whole.
func (b *summaryBuilder) addFolder(folder string) {
	if b.line.Project.HoldsHome(folder) {
		b.neverIf(true, "it may read a secret in your home folder")
		return
	}
	contents := b.line.Contents(folder)
	b.neverIf(contents.SecretName != "", "it may read the secret "+contents.SecretName)
	b.neverIf(contents.Partial, unfollowed)
}

// addMention adds a real path that may be read or changed in any way.
func (b *summaryBuilder) addMention(e effect.Effect, target string) {
	b.addNames(append(named(e), target))
	// In a folder such as .ssh, any name is a secret.
	b.neverIf(b.line.Project.IsSecret(target) || b.line.Project.IsSecret(target+"/any"), readsSecret)
	b.neverIf(!b.line.Project.InRoot(target) && b.settings.below(target), "it is given a folder that holds the settings of rocheck or of an agent")
}

func (b *summaryBuilder) addNames(paths []string) {
	if slices.ContainsFunc(paths, isStartupFile) {
		b.neverIf(true, changesStartup)
		return
	}
	b.neverIf(slices.ContainsFunc(paths, b.settings.has), changesSettings)
	b.neverIf(slices.ContainsFunc(paths, isGitSetting), changesGit)
}

func (b *summaryBuilder) addChange(e effect.Effect) {
	b.Writes = true
	if e.Manner == effect.Records {
		return
	}
	b.addNames(named(e))
	b.neverIf(e.Manner != effect.MakesFolder && !slices.ContainsFunc(named(e), isStartupFile) && b.settings.below(e.Target), changesSettings)
	if e.Git.Has(effect.Kept) {
		return
	}
	switch e.Manner {
	case effect.Replaces, effect.Copies, effect.Moves, effect.Links, effect.Unpacks:
		isDevice := world.Within("/dev", e.Target) || world.Within("/proc", e.Target)
		b.Overwrites = b.Overwrites || e.Target != "" && !isDevice && b.line.Project.Size(e.Target) > 0
	case effect.Edits, effect.Substitutes:
		b.Overwrites = b.Overwrites || e.Step.Kind != effect.Tool && e.Exists
	}
	if e.Manner == effect.Links && e.Source != "" {
		b.addMention(e, e.Source)
	}
	b.Deletes = b.Deletes || e.Op == effect.Delete && !b.line.Moves(e)
}

func (b *summaryBuilder) addSend(e effect.Effect) {
	send := Send{Destination: cmp.Or(e.Word.Text, e.Target, "another machine"), Preview: e.Finding.Message}
	if message := e.Message; message != nil {
		send = Send{Destination: cmp.Or(message.To, send.Destination), Preview: message.Text, Attachments: message.Files}
	}
	same := func(other Send) bool {
		return other.Destination == send.Destination && other.Preview == send.Preview && slices.Equal(other.Attachments, send.Attachments)
	}
	// Skip a connection that is known only from a finding if the program's model has described it better.
	if !slices.ContainsFunc(b.Sends, same) && (e.Finding.Code == "" || !b.describesSend(e.Step)) {
		b.Sends = append(b.Sends, send)
	}
	b.neverIf(true, leavesMachine)
}

func (b *summaryBuilder) describesSend(step *effect.Step) bool {
	return slices.ContainsFunc(b.line.Effects, func(e effect.Effect) bool {
		return e.Step == step && e.Op == effect.Network && e.Finding.Code == ""
	})
}
