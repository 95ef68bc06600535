// Package propose works out the policy that `rocheck init` offers a new user.
package propose

import (
	"context"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/discover"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/world"
)

// An Item is an entry that the user may choose. Its note says what that would trust.
type Item struct {
	policyedit.Entry
	Usual  bool // most users want it
	Chosen bool
}

// A Proposal is what the policy files lack.
type Proposal struct {
	User    *policyedit.File
	Project *policyedit.File // nil outside a project

	Items    []Item             // the user's, and then the project's
	LeftOut  []policyedit.Entry // each with the reason as its note
	Unlisted int                // tasks beyond the limits

	limits policy.Limits
	given  []allowlist.Pack // the packs that the organisation has turned on
	root   string
}

// New reads the policy files and the project. It changes nothing, and runs nothing of the project's.
func New(ctx context.Context, sources policy.Sources, warn func(message string)) (*Proposal, error) {
	user, err := policyedit.Open(sources, policy.User)
	if err != nil {
		return nil, err
	}
	managed, _ := policy.LoadManaged(sources.Env) // a fault leaves the limits
	p := &Proposal{User: user, limits: managed.Limits, given: managed.Rules.Packs, root: sources.Root}
	p.addUsual()
	if !isProject(sources) {
		return p, nil
	}
	if p.Project, err = policyedit.Open(sources, policy.Project); err != nil {
		return nil, err
	}
	project := discover.Open(sources.Root, sources.Env, warn)
	p.addHooks(project.Hooks(ctx))
	p.addTasks(withRules(ctx, project, project.Tasks(ctx), sources, warn))
	return p, ctx.Err()
}

// isProject is false for a folder in which every command asks, such as the home.
func isProject(sources policy.Sources) bool {
	_, problems := world.Open(world.Config{Root: sources.Root, Home: sources.Env.Home()})
	return problems == nil
}

func (p *Proposal) addUsual() {
	for _, pack := range []allowlist.Pack{
		allowlist.PackGitPrecise, allowlist.PackSecretsPrecise, allowlist.PackGH,
		allowlist.PackTmp, allowlist.PackDeps, allowlist.PackSystem, allowlist.PackVersions,
	} {
		if !slices.Contains(p.given, pack) {
			p.offer(policyedit.PackEntry(pack))
		}
	}
	for _, class := range judge.UsualClasses() {
		p.offer(policyedit.Entry{Key: policyedit.Guard, Value: string(class), Note: class.Summary()})
	}
	p.offer(policyedit.GrantEntry(judge.Edits))
	p.offer(policyedit.GrantEntry(judge.Git))
}

func (p *Proposal) addHooks(programs []string, harm string) {
	entry := policyedit.GrantEntry(judge.GitHooks)
	switch {
	case programs == nil, p.has(entry):
	case harm != "":
		p.leaveOut(entry, harm)
	default:
		entry.Note = "all that git starts on the way, which today is " + brief(strings.Join(programs, ", "))
		p.offer(entry)
	}
}

// has reports whether an entry would add nothing. One that is meant for every project has to be in the user's file.
func (p *Proposal) has(entry policyedit.Entry) bool {
	return p.User.Has(entry) || entry.Origin() == policy.Project && p.Project.Has(entry)
}

// offer adds a usual entry. It is chosen, unless the user has switched it off before.
func (p *Proposal) offer(entry policyedit.Entry) {
	file := p.User
	if entry.Origin() == policy.Project {
		file = p.Project
	}
	if !p.has(entry) && p.admit(entry) {
		p.Items = append(p.Items, Item{Entry: entry, Usual: true, Chosen: !file.HasOff(entry)})
	}
}

// admit leaves out an entry that the organisation does not permit.
func (p *Proposal) admit(entry policyedit.Entry) bool {
	if entry.Barred(p.limits, p.root) == nil {
		return true
	}
	p.leaveOut(entry, "your organisation's policy does not permit it")
	return false
}

func (p *Proposal) leaveOut(entry policyedit.Entry, harm string) {
	entry.Note = brief(harm)
	p.LeftOut = append(p.LeftOut, entry)
}

// Files returns the user's policy, and the project's if there is a project.
func (p *Proposal) Files() []*policyedit.File {
	return slices.DeleteFunc([]*policyedit.File{p.User, p.Project}, func(f *policyedit.File) bool { return f == nil })
}

// Apply adds the chosen entries to a file that is yet to be saved, and returns their number. A usual one that
// was switched off goes in as a comment, though a project gets no file for those alone.
func (p *Proposal) Apply(file *policyedit.File) (chosen int, err error) {
	var entries []policyedit.Entry
	for _, item := range p.Items {
		if item.Origin() != file.Layer.Origin || !item.Chosen && !item.Usual {
			continue
		}
		if item.Off = !item.Chosen; item.Chosen {
			chosen++
		}
		entries = append(entries, item.Entry)
	}
	if chosen == 0 && file == p.Project {
		return 0, nil
	}
	return chosen, file.Add(entries...)
}

// Policy returns the policy of any project as it is once the files are saved.
func (p *Proposal) Policy(sources policy.Sources) (*policy.Policy, error) {
	drafts := []*policy.Layer{p.User.Layer}
	if p.Project != nil && slices.ContainsFunc(sources.ProjectFolders(), func(dir string) bool {
		return world.RealPath(dir) == world.RealPath(p.Project.Layer.Dir)
	}) {
		drafts = append(drafts, p.Project.Layer)
	}
	present, _ := policy.Load(sources) // a fault stays in its layer
	return present.With(sources.Root, drafts...)
}
