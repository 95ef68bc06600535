package audit

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/rocheck/rocheck/internal/discover"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/transcript"
)

// A Suggestion is the entries that would have saved the most prompts, and what they save together.
type Suggestion struct {
	Saved
	Entries []SuggestedEntry `json:"entries"`
}

// A SuggestedEntry counts the calls that pass with the whole suggestion, and would not without it.
type SuggestedEntry struct {
	Key     policyedit.Key `json:"key"`
	Value   string         `json:"value"`
	File    string         `json:"file"` // "" for the policy of a project that is gone
	Example string         `json:"example"`
	Saved
}

// Saved counts calls that would pass.
type Saved struct {
	Calls      int `json:"calls"`
	Prompts    int `json:"prompts"`    // those that are recorded to have had a prompt
	Unrecorded int `json:"unrecorded"` // those that may have had one
	Refused    int `json:"refused"`    // those that did not run
}

func (s *Saved) add(more Saved) {
	s.Calls, s.Prompts, s.Unrecorded, s.Refused = s.Calls+more.Calls, s.Prompts+more.Prompts, s.Unrecorded+more.Unrecorded, s.Refused+more.Refused
}

// worth counts the prompts that the person answered with yes, or may have.
func (s *Saved) worth() int {
	return s.Prompts + s.Unrecorded - s.Refused
}

// A saving is the calls that have one need.
type saving struct {
	Saved
	need    need
	example string // the shortest
}

func (a *Audit) countSaving(call transcript.Record, n need) {
	if n == nil {
		return
	}
	key, example := n.key(), shorten(redact.Mask(call.Command))
	if a.savings[key] == nil {
		if len(a.savings) == maxRows {
			a.report.Approximate = true
			return
		}
		a.savings[key] = &saving{need: n, example: example}
	}
	s := a.savings[key]
	s.example = shorter(s.example, example)
	s.Calls++
	switch call.Prompt {
	case transcript.Asked:
		s.Prompts++
	case transcript.Unrecorded:
		s.Unrecorded++
	case transcript.Unasked:
	}
	if call.Refused {
		s.Refused++
	}
}

func shorter(a, b string) string {
	if a == "" || len(b) < len(a) {
		return b
	}
	return a
}

// suggest takes, again and again, the need that saves the most for each entry that it adds.
func (a *Audit) suggest(ctx context.Context, top int) *Suggestion {
	var savings []*saving
	for _, key := range slices.Sorted(maps.Keys(a.savings)) {
		savings = append(savings, a.savings[key])
	}
	screen := taskScreen{config: a.config, projects: map[string]*discover.Project{}}
	var chosen []placedEntry
	for {
		best := bestAddition(savings, chosen, top-len(chosen))
		if best == nil {
			return a.describe(chosen, savings)
		}
		if i := slices.IndexFunc(best, func(entry placedEntry) bool { return !screen.passes(ctx, entry) }); i >= 0 {
			savings = slices.DeleteFunc(savings, func(s *saving) bool { return slices.Contains(s.need, best[i]) })
		} else {
			chosen = append(chosen, best...)
		}
	}
}

// bestAddition returns at most room entries, or nil if none would clear a call that the person let run.
func bestAddition(savings []*saving, chosen []placedEntry, room int) need {
	var additions []*saving
	byKey := map[string]*saving{}
	for _, s := range savings {
		rest := s.need.without(chosen)
		if len(rest) == 0 || len(rest) > room {
			continue
		}
		key := rest.key()
		if byKey[key] == nil {
			byKey[key] = &saving{need: rest}
			additions = append(additions, byKey[key])
		}
		byKey[key].add(s.Saved)
	}
	if additions = slices.DeleteFunc(additions, func(s *saving) bool { return s.Calls == s.Refused }); len(additions) == 0 {
		return nil
	}
	return slices.MaxFunc(additions, func(a, b *saving) int {
		return cmp.Or(cmp.Compare(a.worth()*len(b.need), b.worth()*len(a.need)), cmp.Compare(a.Calls*len(b.need), b.Calls*len(a.need)))
	}).need
}

func (n need) without(entries []placedEntry) need {
	return slices.DeleteFunc(slices.Clone(n), func(entry placedEntry) bool { return slices.Contains(entries, entry) })
}

func (a *Audit) describe(chosen []placedEntry, savings []*saving) *Suggestion {
	suggestion := &Suggestion{Entries: make([]SuggestedEntry, len(chosen))}
	for i, entry := range chosen {
		suggestion.Entries[i] = SuggestedEntry{Key: entry.Key, Value: entry.Value, File: entry.File(policy.Sources{Env: a.config.Env, Root: entry.project})}
	}
	for _, s := range savings {
		if len(s.need.without(chosen)) > 0 {
			continue
		}
		suggestion.add(s.Saved)
		for _, entry := range s.need {
			row := &suggestion.Entries[slices.Index(chosen, entry)]
			row.add(s.Saved)
			row.Example = shorter(row.Example, s.example)
		}
	}
	slices.SortStableFunc(suggestion.Entries, func(a, b SuggestedEntry) int {
		return cmp.Or(cmp.Compare(b.worth(), a.worth()), cmp.Compare(b.Calls, a.Calls))
	})
	return suggestion
}

// A taskScreen holds back the entries that `rocheck init` would leave out, and any that holds a credential.
type taskScreen struct {
	config   Config
	projects map[string]*discover.Project
}

func (s taskScreen) passes(ctx context.Context, entry placedEntry) bool {
	switch {
	case redact.Mask(entry.Value) != entry.Value, entry.Key == policyedit.Tasks && !(judge.Task{Text: entry.Value}).IsPortable():
		return false
	case entry.project == "":
		return entry.Key != policyedit.Tasks || !discover.SoundsHarmful(entry.Value)
	case s.projects[entry.project] == nil:
		s.projects[entry.project] = discover.Open(entry.project, s.config.Env, s.config.Warn)
	}
	project := s.projects[entry.project]
	if entry.Key == policyedit.Grants {
		_, harm := project.Hooks(ctx)
		return harm == ""
	}
	return project.Task(ctx, entry.Value, "").Harm == ""
}
