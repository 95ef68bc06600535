package install

import (
	"slices"

	"github.com/rocheck/rocheck/internal/host/rules"
)

// Unseen returns those of the tools whose calls none of the hooks meets at the event where it can stop them.
func (t *Target) Unseen(hooks []Hook, tools []string) []string {
	var triggers []trigger
	for _, hook := range hooks {
		triggers = append(triggers, hook.triggers...)
	}
	return slices.DeleteFunc(slices.Clone(tools), func(tool string) bool {
		return slices.ContainsFunc(triggers, func(on trigger) bool {
			return slices.Contains(t.stopEvents, on.event) && rules.MayMatch(on.matcher, tool)
		})
	})
}
