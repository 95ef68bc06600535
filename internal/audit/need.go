package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/world"
)

// A need is the entries that a call lacks in order to pass, in a fixed order.
type need []placedEntry

// A placedEntry is an entry of the user's policy, or of one project's.
type placedEntry struct {
	policyedit.Entry
	project string // for an entry that belongs in a project's policy, unless the project is gone
}

// findNeeds finds what each call that asks would need. That stands only once the hook's own order of decision has allowed the call with it.
func (a *Audit) findNeeds(ctx context.Context, site site, g gate.Gate, calls []gate.ToolCall, judged []judgement) {
	var asking []int
	for i := range judged {
		if j := &judged[i]; j.action == gate.Silent {
			w, _ := a.widen(site, j)
			j.need, asking = w.need(), append(asking, i)
		}
	}
	// Any pack that a finding names is on for the search, and tmp also lets a grant write there.
	var found []int
	for _, more := range [...]need{nil, widening{packs: []allowlist.Pack{allowlist.PackTmp}}.need()} {
		for _, group := range byNeed(judged, asking) {
			start := judged[group[0]].need.with(more)
			for k, permits := range start.gate(g).NeededAll(ctx, pick(calls, group)) {
				if permits != nil {
					judged[group[k]].need, found = start.with(site.needOf(*permits)), append(found, group[k])
				}
			}
		}
		asking = slices.DeleteFunc(asking, func(i int) bool { return slices.Contains(found, i) || !namesTemporary(judged[i].command, a.config.Env) })
	}
	proved := make([]need, len(judged))
	for _, group := range byNeed(judged, found) {
		n := judged[group[0]].need
		if slices.ContainsFunc(n, func(entry placedEntry) bool { return entry.Barred(g.Policy.Limits, entry.project) != nil }) {
			continue
		}
		for k, outcome := range n.gate(g).PreviewAll(ctx, pick(calls, group)) {
			if outcome.Action == gate.Allow {
				proved[group[k]] = n
			}
		}
	}
	for i := range judged {
		judged[i].need = proved[i]
	}
}

// namesTemporary spares most commands a second search.
func namesTemporary(command string, env environ.Env) bool {
	return strings.Contains(strings.ToLower(command), "tmp") || strings.Contains(command, cmp.Or(env.Get("TMPDIR"), "/tmp"))
}

// byNeed groups those of the judgements that need the same.
func byNeed(judged []judgement, indexes []int) map[string][]int {
	groups := map[string][]int{}
	for _, i := range indexes {
		key := judged[i].need.key()
		groups[key] = append(groups[key], i)
	}
	return groups
}

func pick(calls []gate.ToolCall, indexes []int) []gate.ToolCall {
	picked := make([]gate.ToolCall, len(indexes))
	for k, i := range indexes {
		picked[k] = calls[i]
	}
	return picked
}

func (w widening) need() need {
	var n need
	for _, pack := range w.packs {
		n = append(n, placedEntry{Entry: policyedit.Entry{Key: policyedit.Packs, Value: string(pack)}})
	}
	for _, root := range w.readRoots {
		n = append(n, placedEntry{Entry: policyedit.Entry{Key: policyedit.ReadRoots, Value: root}})
	}
	return n
}

func (s site) needOf(permits judge.Permits) need {
	var n need
	add := func(key policyedit.Key, value string) {
		entry := placedEntry{Entry: policyedit.Entry{Key: key, Value: value}}
		if entry.Origin() == policy.Project && s.project != "" {
			entry.project = world.FindRoot(s.project)
		}
		n = append(n, entry)
	}
	for _, grant := range permits.Grants {
		add(policyedit.Grants, string(grant))
	}
	for _, task := range permits.Tasks {
		add(policyedit.Tasks, task.Text)
	}
	return n
}

func (n need) with(more need) need {
	both := slices.Concat(n, more)
	slices.SortFunc(both, func(a, b placedEntry) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	return slices.Compact(both)
}

func (n need) key() string {
	var b strings.Builder
	for _, entry := range n {
		fmt.Fprintf(&b, "%s %q %q\n", entry.Key, entry.Value, entry.project)
	}
	return b.String()
}

// gate returns g with the entries added to its policy.
func (n need) gate(g gate.Gate) *gate.Gate {
	wider := *g.Policy
	for _, entry := range n {
		switch entry.Key {
		case policyedit.Packs:
			wider.Rules.Packs = append(slices.Clip(wider.Rules.Packs), allowlist.Pack(entry.Value))
		case policyedit.ReadRoots:
			wider.Rules.ReadRoots = append(slices.Clip(wider.Rules.ReadRoots), entry.Value)
		case policyedit.Grants:
			wider.Permits = wider.Permits.With(judge.Permits{Grants: []judge.Grant{judge.Grant(entry.Value)}})
		case policyedit.Tasks:
			wider.Permits = wider.Permits.With(judge.Permits{Tasks: []judge.Task{{Text: entry.Value, Dir: entry.project}}})
		case policyedit.Guard: // it lets nothing pass
		}
	}
	g.Policy = &wider
	return &g
}
