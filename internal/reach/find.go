package reach

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Passed returns the paths that find could hand to the -exec at call.Flags[index].
func Passed(ctx context.Context, site Site, call *allowlist.Call, index int) ([]string, []reason.Finding) {
	wanted := &call.Flags[index]
	s := findTraversal(call, func(use *allowlist.Use) bool { return use == wanted })
	names, findings := s.names(ctx, site, call)
	if findings != nil {
		return nil, findings
	}
	return names, nil
}

func checkFind(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	return findTraversal(call, nil).check(ctx, site, call)
}

func printedByFind(ctx context.Context, site Site, call *allowlist.Call) ([]string, bool) {
	if call.Has(allowlist.ListsPaths) && call.Has(allowlist.EndsWithNUL) {
		return nil, false
	}
	prints := func(use *allowlist.Use) bool {
		return use.Role == allowlist.ListsPaths || use.Role == allowlist.EndsWithNUL
	}
	names, findings := findTraversal(call, prints).names(ctx, site, call)
	return names, findings == nil
}

// findTraversal describes find. It takes the entries for which find may reach a watched action. If watched is nil, it
// takes all that find does not prune.
func findTraversal(call *allowlist.Call, watched func(*allowlist.Use) bool) traversal {
	options := readFindOptions(call)
	expression := parseFind(call.Flags)
	run := evaluation{watched: watched}
	choose := func(e entry) (take, enter bool) {
		depth := e.in.depth
		if depth < options.minDepth {
			return watched == nil, depth < options.maxDepth
		}
		hit, pruned := run.on(e, expression)
		pruned = pruned && !options.depthFirst
		return hit || watched == nil && !pruned, depth < options.maxDepth && !pruned
	}
	return traversal{roots: findRoots(call, options), links: linksOf(call), choose: choose}
}

// findOptions hold for the whole walk, wherever they stand in the expression.
type findOptions struct {
	minDepth, maxDepth int
	depthFirst         bool // this turns -prune off
}

func readFindOptions(call *allowlist.Call) findOptions {
	options := findOptions{maxDepth: math.MaxInt}
	for _, use := range call.Flags {
		switch use.Name {
		case "-mindepth":
			options.minDepth = depthOr(0, use.Value)
		case "-maxdepth":
			options.maxDepth = depthOr(math.MaxInt, use.Value)
		case "-depth", "-d":
			options.depthFirst = true
		}
	}
	return options
}

// depthOr returns the depth that value names, or widest if that is not certain.
func depthOr(widest int, value allowlist.Value) int {
	depth, err := strconv.Atoi(value.Text)
	if err != nil || value.Unknown {
		return widest
	}
	return depth
}

func findRoots(call *allowlist.Call, options findOptions) []allowlist.Arg {
	roots := make([]allowlist.Arg, len(call.Operands))
	for i, operand := range call.Operands {
		roots[i] = operand.Arg
	}
	// To BSD find and bfs, the number in "-depth 2" is not a path.
	isPath := func(root allowlist.Arg) bool {
		return !options.depthFirst || !text.ConsistsOf(root.Text, text.Digits+"+")
	}
	if !slices.ContainsFunc(roots, isPath) {
		roots = append(roots, allowlist.Arg{Text: ".", Span: call.Span})
	}
	return roots
}
