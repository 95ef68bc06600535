package policydiff

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/revision"
	"github.com/rocheck/rocheck/internal/text"
)

// Trees compares every project policy, the further policies that are named, the agents' settings and the files that their hooks name.
func Trees(pair *revision.Pair, named []string) []Difference {
	policies, settings := slices.Clone(named), []string(nil)
	for _, tree := range []*revision.Tree{pair.Base, pair.Work} {
		for _, name := range tree.Names {
			if isProjectPolicy(name) {
				policies = append(policies, name)
			} else if _, found := cutSettingsName(name); found || text.FoldCase(path.Base(name)) == ".github" {
				settings = append(settings, slices.DeleteFunc(tree.Below(name), func(name string) bool { return !isSettings(name) })...)
			}
		}
	}
	settings = distinct(settings)
	hookPolicies, scripts := namedByHooks(pair, settings)
	var found []Difference
	for _, name := range distinct(append(policies, hookPolicies...)) {
		c := &change{old: readPolicy(pair.Base, name), now: readPolicy(pair.Work, name)}
		if !c.isNone() && c.faults(policyFault(c.old), policyFault(c.now)) {
			c.comparePolicies(inherited(pair.Work, name))
		}
		found = append(found, c.inOrder()...)
	}
	for _, name := range settings {
		found = append(found, Settings(pair.Base.Read(name), pair.Work.Read(name))...)
	}
	for _, name := range scripts {
		c := &change{old: pair.Base.Read(name), now: pair.Work.Read(name)}
		if !c.isNone() {
			c.add(1, "file", Loosening, "is not as it was, and is named by a hook that decides what the agent runs")
		}
		found = append(found, c.found...)
	}
	return found
}

func isProjectPolicy(name string) bool {
	return strings.EqualFold(path.Base(name), policy.ProjectFile)
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
