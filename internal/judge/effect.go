// Package judge tells what a call that is not a proved read would do, for the
// tiers, the cards and the scratch folders. Unlike a verdict, a summary proves
// nothing about a program that it does not know.
package judge

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/reason"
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

	// Asked is an entry of the policy's ask list that may run where the analyzer does not look.
	Asked string `json:"-"`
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
	changesSettings = "it changes the settings of rocheck or of an agent"
	changesGit      = "it changes git's hooks or configuration, which later commands would run"
)

// maxWalk bounds the walk through a folder that is moved, copied or searched.
const maxWalk = 10_000

// A Request is a call as the analyzer would be given it.
type Request struct {
	analyzer.Request
	PolicyFiles []string // those that are read in place of the user's, and so are settings
}

// OfCommand summarises a shell command.
func OfCommand(ctx context.Context, req Request) Summary {
	req.Profile = analyzer.Standard
	s, ok := newSurvey(req)
	if !ok {
		return Summary{Runs: true, Never: []string{unfollowed}}
	}
	verdict, stages := analyzer.Trace(ctx, req.Request)
	s.addStages(stages)
	if len(s.foreign) > 0 {
		// The analyzer stops at a folder outside. Let it in, to learn of the secrets there, and of what is run on them.
		req.Policy.ReadRoots = slices.Concat(req.Policy.ReadRoots, s.foreign)
		verdict, stages = analyzer.Trace(ctx, req.Request)
		s.addStages(stages)
	}
	for _, finding := range verdict.Findings {
		s.addFinding(finding)
	}
	if slices.Contains(s.Never, unfollowed) {
		s.addAsked(strings.FieldsFunc(req.Command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`'\"\\", r) }))
	}
	s.attachInputs()
	return s.Summary
}

// OfEdit summarises a tool that changes the named files. It ignores req.Command.
func OfEdit(req Request, files []string) Summary {
	s, ok := newSurvey(req)
	if !ok || len(files) == 0 {
		return Summary{Writes: true, Never: []string{unfollowed}}
	}
	s.Writes = true
	for _, file := range files {
		s.addChange(req.Dir, allowlist.Arg{Text: file})
	}
	return s.Summary
}

// OfTool summarises a tool that nothing describes, by the texts among its arguments. It ignores req.Command.
func OfTool(req Request, texts []string) Summary {
	s, ok := newSurvey(req)
	if !ok {
		return Summary{Runs: true, Never: []string{unfollowed}}
	}
	s.Runs = true
	for _, text := range texts {
		if rest, found := strings.CutPrefix(text, "~/"); found {
			text = filepath.Join(environ.Env(req.Env).Home(), rest)
		}
		s.addMention(req.Dir, text, false)
	}
	return s.Summary
}

// A survey builds the summary of one call.
type survey struct {
	Summary
	places
	req     Request
	foreign []string // folders outside the project that a reader is given
	inputs  []string // files that a redirection reads
}

func newSurvey(req Request) (*survey, bool) {
	known, ok := openPlaces(req)
	return &survey{places: known, req: req}, ok
}

func (s *survey) never(why string) {
	if !slices.Contains(s.Never, why) {
		s.Never = append(s.Never, why)
	}
}

func (s *survey) send(send Send) {
	same := func(other Send) bool {
		return other.Destination == send.Destination && other.Preview == send.Preview && slices.Equal(other.Attachments, send.Attachments)
	}
	if !slices.ContainsFunc(s.Sends, same) {
		s.Sends = append(s.Sends, send)
	}
	s.never("it leaves the machine")
}

// attachInputs shows redirected files as attachments. Stages do not say whose input each is.
func (s *survey) attachInputs() {
	for i := range s.Sends {
		for _, file := range s.inputs {
			if files := &s.Sends[i].Attachments; file != "/dev/null" && !slices.Contains(*files, file) {
				*files = append(*files, file)
			}
		}
	}
}

// addAsked notes an entry of the policy's ask list whose words are among these, in order.
func (s *survey) addAsked(words []string) {
	for _, entry := range s.req.Policy.Ask {
		sought := strings.Fields(entry)
		for _, word := range words {
			name, _, _ := strings.Cut(word, "=")
			if len(sought) > 0 && (name == sought[0] || filepath.Base(word) == filepath.Base(sought[0])) {
				sought = sought[1:]
			}
		}
		if len(sought) == 0 {
			s.Asked = entry
		}
	}
}

func (s *survey) addFinding(finding reason.Finding) {
	switch finding.Code {
	case reason.ParseError, reason.UnsupportedSyntax, reason.AmbiguousSyntax, reason.TooLong, reason.TooComplex,
		reason.InternalError, reason.UnsafeRoot, reason.UnknownValue, reason.UnresolvedPath, reason.WalkLimit,
		reason.FlagRuns, reason.ScriptRuns, reason.ScriptWrites, reason.ScriptReads, reason.GitProbeFailed, reason.GitUnnamedBlob:
		s.never(unfollowed)
	}
	switch info, _ := reason.Lookup(finding.Code); info.Effect {
	case reason.Secret:
		s.never(readsSecret)
	case reason.Writes:
		s.Writes = true
	case reason.Runs:
		s.Runs = true
	case reason.Network:
		if len(s.Sends) == 0 {
			s.send(Send{Destination: "another machine", Preview: finding.Message})
		}
	}
}
