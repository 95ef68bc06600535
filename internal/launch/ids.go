package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// picksIDs reports whether a call's one filter only walks down to a field that gh
// declares as an integer, as `.jobs[] | select(.name == "x") | .databaseId` does.
func picksIDs(call *allowlist.Call) bool {
	filters := call.Uses(program.FiltersJSON)
	if len(filters) != 1 || hasFlag(call, "--help") {
		return false
	}
	stages := strings.Split(filters[0].Value.Text, "|")
	last := strings.TrimSpace(stages[len(stages)-1])
	return (strings.HasSuffix(last, ".databaseId") || strings.HasSuffix(last, ".number")) && !slices.ContainsFunc(stages, buildsValues)
}

// buildsValues reports whether a stage of a filter may do more than pick among its input.
func buildsValues(stage string) bool {
	const pathBytes = text.Letters + text.Digits + ".[]"
	stage = strings.TrimSpace(stage)
	if test, selects := strings.CutPrefix(stage, "select("); selects {
		test, closed := strings.CutSuffix(test, ")")
		return !closed || strings.ContainsAny(test, `()\#`) || strings.Count(test, `"`)%2 != 0
	}
	return !strings.HasPrefix(stage, ".") || !text.ConsistsOf(stage, pathBytes)
}
