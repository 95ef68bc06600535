// Package policyedit adds entries to the user's policy and to a project's. It only
// inserts text, so a file keeps its comments, its layout and its encoding.
package policyedit

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
)

// A Key names a list of a policy.
type Key string

// The lists that entries are added to.
const (
	Packs     Key = "packs"
	ReadRoots Key = "read-roots"
	Guard     Key = "guard"
	Grants    Key = "grants"
	Tasks     Key = "tasks"
)

// Meaning says what the entries of a list are.
func (k Key) Meaning() string {
	switch k {
	case Packs:
		return "Further reads that pass without a prompt."
	case ReadRoots:
		return "Folders outside the project that may be read."
	case Guard:
		return "Kinds of harm that always bring up the agent's prompt."
	case Grants:
		return "Kinds of work that pass without a prompt."
	case Tasks:
		return "Commands that pass without a prompt. Each trusts all that the project's code does when it runs."
	}
	return ""
}

// An Entry is one item of a list.
type Entry struct {
	Key   Key
	Value string
	Note  string // the comment beside it, if any
	Off   bool   // it is written as a comment, to record that the user does not want it
}

// PackEntry returns the entry that turns a pack on.
func PackEntry(pack allowlist.Pack) Entry {
	return Entry{Key: Packs, Value: string(pack), Note: pack.Summary()}
}

// GrantEntry returns the entry for a grant.
func GrantEntry(grant judge.Grant) Entry {
	return Entry{Key: Grants, Value: string(grant), Note: grant.Summary()}
}

// item returns the entry as it stands in its list.
func (e Entry) item() string {
	if e.Off {
		return "# " + quote(e.Value) + ","
	}
	return quote(e.Value) + ","
}

// Origin says whose policy the entry belongs in. Trust in a project's code is given project by project.
func (e Entry) Origin() policy.Origin {
	if e.Key == Tasks || e.Key == Grants && e.Value == string(judge.GitHooks) {
		return policy.Project
	}
	return policy.User
}

// Barred returns why the organisation's limits would void the entry, or nil. The project's root may be unknown.
func (e Entry) Barred(limits policy.Limits, root string) error {
	if err := limits.Refuse(string(e.Key), e.Value); err != nil || e.Origin() == policy.User || root == "" {
		return err
	}
	return limits.Refuse("projects", root)
}

// File returns the policy that the entry belongs in, or "" if that is a project's and there is none.
func (e Entry) File(sources policy.Sources) string {
	switch {
	case e.Origin() == policy.User:
		return sources.UserFile()
	case sources.Root == "":
		return ""
	}
	return filepath.Join(sources.Root, policy.ProjectFile)
}

// Lists returns the text of a policy that has the entries, and nothing else.
func Lists(entries []Entry) string {
	var b strings.Builder
	for _, list := range byKey(entries) {
		b.WriteString(definition(list))
	}
	return b.String()
}

// byKey groups entries in their order, and drops those that are repeated.
func byKey(entries []Entry) [][]Entry {
	var lists [][]Entry
	for _, entry := range entries {
		switch i := slices.IndexFunc(lists, func(list []Entry) bool { return list[0].Key == entry.Key }); {
		case i < 0:
			lists = append(lists, []Entry{entry})
		case !slices.ContainsFunc(lists[i], func(e Entry) bool { return e.Value == entry.Value }):
			lists[i] = append(lists[i], entry)
		}
	}
	return lists
}
