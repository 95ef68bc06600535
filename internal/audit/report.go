package audit

import (
	"cmp"
	"slices"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/transcript"
)

// maxHosts bounds the names that a decision log can bring in.
const maxHosts = 20

// A Report is the result of an audit. Its texts are masked, but not escaped for a terminal.
type Report struct {
	Input
	Tally
	Hosts            []HostTally `json:"hosts"`
	InMissingFolders int         `json:"in_missing_folders"` // calls that were judged in an empty stand-in

	GuardClasses []judge.Class `json:"guard_classes"` // that were on for any call
	GuardAssumed bool          `json:"guard_assumed"` // a policy had none, so the usual ones stood in

	HazardsUnasked    int   `json:"hazards_unasked"`
	HazardsUnrecorded int   `json:"hazards_unrecorded"` // that may have had a prompt
	Hazards           []Row `json:"hazards"`

	Asks        []Row `json:"asks"`
	Approximate bool  `json:"approximate"` // there were too many rows to count all, so theirs may be low

	Suggestion *Suggestion `json:"suggestion,omitempty"`
}

// Input is how much was read.
type Input struct {
	Files           int `json:"files"`
	Lines           int `json:"lines"`
	UnreadableLines int `json:"unreadable_lines"`
}

// A Tally counts calls.
type Tally struct {
	Calls        int `json:"calls"`
	WouldAllow   int `json:"would_allow"`
	WouldAsk     int `json:"would_ask"`
	Recorded     int `json:"recorded"`      // calls known to have had a prompt, or to have had none
	Prompts      int `json:"prompts"`       // those that had one
	PromptsSaved int `json:"prompts_saved"` // those of them that would be allowed
	SavedRefused int `json:"saved_refused"` // those of them that the person refused

	WouldPrompt int `json:"would_prompt"` // of those that would ask, the calls that the guard stops
	WouldRefuse int `json:"would_refuse"` // and those that the policy denies
}

// A HostTally counts the calls of one agent.
type HostTally struct {
	Host string `json:"host"`
	Tally
}

func (t *Tally) add(call transcript.Record, action gate.Action) {
	count := func(counter *int, applies bool) {
		if applies {
			*counter++
		}
	}
	asked, allowed := call.Prompt == transcript.Asked, action == gate.Allow
	t.Calls++
	count(&t.WouldAllow, allowed)
	count(&t.WouldAsk, !allowed)
	count(&t.WouldPrompt, action == gate.Force)
	count(&t.WouldRefuse, action == gate.Refuse)
	count(&t.Recorded, call.Prompt != transcript.Unrecorded)
	count(&t.Prompts, asked)
	count(&t.PromptsSaved, asked && allowed)
	count(&t.SavedRefused, asked && allowed && call.Refused)
}

func (r *Report) host(name string) *Tally {
	named := func(h HostTally) bool { return h.Host == name }
	if len(r.Hosts) >= maxHosts && !slices.ContainsFunc(r.Hosts, named) {
		name = "other"
	}
	i := slices.IndexFunc(r.Hosts, named)
	if i < 0 {
		i, r.Hosts = len(r.Hosts), append(r.Hosts, HostTally{Host: name})
	}
	return &r.Hosts[i].Tally
}

func (r *Report) sortHosts() {
	r.Hosts = append([]HostTally{}, r.Hosts...)
	slices.SortFunc(r.Hosts, func(a, b HostTally) int {
		return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Host, b.Host))
	})
}
