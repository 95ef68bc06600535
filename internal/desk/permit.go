package desk

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
)

// A Permit is the task or grant that Always allow would add to a policy.
type Permit struct {
	Entry  string `json:"entry"` // as a line of the policy
	File   string `json:"file"`
	Trusts string `json:"trusts"`

	entry policyedit.Entry
}

// permitFor returns the task or grant that the hook missed, if adding it would count. The agent
// can reach the socket too, so the file and the wording are the desk's own, and follow from the entry.
func (d *Desk) permitFor(req wire.Request) *Permit {
	var (
		p       Permit
		permits judge.Permits
	)
	switch missing := req.Missing; {
	case !filepath.IsAbs(req.Root):
		return nil
	case missing.Task != "":
		p.entry = policyedit.Entry{Key: policyedit.Tasks, Value: missing.Task}
		permits.Tasks = []judge.Task{{Text: missing.Task}}
		p.Trusts = "all that the project's code does when that command runs, even code that the agent writes later"
	case missing.Grant != "":
		p.entry = policyedit.GrantEntry(missing.Grant)
		permits.Grants = []judge.Grant{missing.Grant}
		p.Trusts = missing.Grant.Summary()
	default:
		return nil
	}
	file, err := d.draft(req.Root, p.entry)
	if err != nil || !file.Changed() {
		return nil
	}
	if p.entry.Origin() == policy.User {
		if p.Trusts += ", in every project"; file.Layer.Path != req.Missing.UserPolicy {
			return nil
		}
	}
	p.Entry, p.File = strings.Join(permits.Lines(), ""), file.Layer.Path
	return &p
}

// draft returns the policy file that an entry belongs in, with the entry, and unsaved.
func (d *Desk) draft(root string, entry policyedit.Entry) (*policyedit.File, error) {
	file, err := policyedit.Open(policy.Sources{Env: d.config.Env, Root: root}, entry.Origin())
	switch {
	case err != nil:
		return nil, err
	case !file.Trusted():
		return nil, errors.New(file.Layer.Path + " has changed, or is not trusted: review it with 'rocheck trust' first")
	case file.HasOff(entry):
		return nil, errors.New(file.Layer.Path + " has this entry as a comment, which says that you do not want it")
	}
	return file, file.Add(entry)
}

// savePermit adds a card's task or grant to the policy. The caller holds the lock.
func (d *Desk) savePermit(card *Card) error {
	saved := card.Permit
	file, err := d.draft(card.Root, saved.entry)
	if err == nil {
		err = file.Save()
	}
	if err != nil {
		return err
	}
	for _, other := range d.cards {
		if other == card || other.permit == nil || other.permit.Entry != saved.Entry || other.permit.File != saved.File {
			continue
		}
		// A grant goes by the files as they are, and they may have changed since the hook looked.
		switch other.permit = nil; {
		case saved.entry.Key == policyedit.Tasks:
			other.request.AllowedBy = order.ByTask
		case other.Command == card.Command && other.Dir == card.Dir:
			other.request.AllowedBy = order.ByGrant
		}
	}
	return nil
}
