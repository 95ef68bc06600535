// Package reach works out what a recursive reader would open or list below the
// paths that it names.
//
// Each tool is modelled by a traversal: where it starts, which links it follows and
// which entries it takes. Where implementations differ, the traversal is their union.
package reach

import (
	"context"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Site is where and how a call runs.
type Site struct {
	Project *world.Project
	Dir     string // real, though it may not exist
	Env     environ.Env
	Program string // the trusted executable that would run, or "" if PATH has none
	Piped   bool   // standard input is certainly a pipe or a file
}

// Check judges what call reaches below the paths that it names. Those paths themselves have already passed.
func Check(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	switch call.Program.Behavior.Model {
	case program.Grep:
		return checkGrep(ctx, site, call)
	case program.Ripgrep:
		return checkRipgrep(ctx, site, call)
	case program.Diff:
		return diffTraversal(site, call).check(ctx, site, call)
	case program.Find:
		return checkFind(ctx, site, call)
	case program.List:
		return lsTraversal(call).check(ctx, site, call)
	case program.Usage:
		return listerTraversal(call).check(ctx, site, call)
	case program.Fd:
		return checkFd(ctx, site, call)
	case program.Tree:
		return checkTree(ctx, site, call)
	}
	// Nothing is known of how any other program walks a tree.
	return traversal{roots: values(call, allowlist.Tree), links: allLinks, opens: true, choose: everything}.check(ctx, site, call)
}

// A Scope is where a call goes through folders.
type Scope struct {
	Roots        []allowlist.Arg // one with no text is the working folder
	Opens        bool            // it reads files there, and not only their names
	FollowsLinks bool
}

// Extent returns the folders that a call goes through, without walking them.
func Extent(site Site, call *allowlist.Call) Scope {
	s := traversal{roots: values(call, allowlist.Tree), links: allLinks, opens: true}
	switch call.Program.Behavior.Model {
	case program.Grep:
		s = grepTraversal(site, call)
	case program.Ripgrep:
		s = traversal{roots: ripgrepRoots(site, call), links: linksOf(call), opens: !listsFiles(call)}
	case program.Find:
		s = findTraversal(call, nil)
	case program.List, program.Usage, program.Fd, program.Tree:
		s = listerTraversal(call)
	}
	return Scope{Roots: s.roots, Opens: s.opens, FollowsLinks: s.links != noLinks}
}

// A Listing is output that consists of paths alone, spelt as the tool prints them.
type Listing struct {
	Names     []string // all that could be printed; the tool may print fewer, in any order
	Separator byte     // a newline or NUL
	Once      bool     // no name is printed more often than it stands in Names
	TooLong   bool     // it is not known because there are too many names
}

// Printed returns what call prints, if that is only paths. The call has passed Check.
func Printed(ctx context.Context, site Site, call *allowlist.Call) (Listing, bool) {
	if slices.ContainsFunc(call.Flags, mayDecorate) {
		return Listing{}, false
	}
	listing, known := Listing{Separator: separator(call), Once: len(call.Uses(allowlist.ListsPaths)) <= 1}, false
	switch call.Program.Behavior.Model {
	case program.Grep:
		listing.Names, known = printedByGrep(ctx, site, call)
	case program.Ripgrep:
		listing.Names, known = printedByRipgrep(ctx, site, call)
	case program.Find:
		listing.Names, known = printedByFind(ctx, site, call)
	case program.Fd:
		listing.Names, known = printedByFd(ctx, site, call)
	case program.List:
		listing.Names, known = printedByLs(site, call)
	}
	if !known || len(listing.Names) > maxNames {
		return Listing{TooLong: len(listing.Names) > maxNames}, false
	}
	return listing, true
}

// mayDecorate reports whether a flag could add anything to a list of paths.
func mayDecorate(use allowlist.Use) bool {
	switch use.Role {
	case allowlist.Narrows, allowlist.ListsPaths, allowlist.EndsWithNUL, allowlist.GivesFirstOperand,
		allowlist.Recurses, allowlist.Includes, allowlist.Excludes, allowlist.ExcludesDirs:
		return false
	}
	return !slices.Contains(selectingRoles, use.Role)
}

func separator(call *allowlist.Call) byte {
	if call.Has(allowlist.EndsWithNUL) {
		return 0
	}
	return '\n'
}

// values returns the words of one kind, whether operands or the values of flags.
func values(call *allowlist.Call, kind allowlist.Kind) []allowlist.Arg {
	var words []allowlist.Arg
	for _, value := range call.Values() {
		if value.Kind == kind {
			words = append(words, value.Arg)
		}
	}
	return words
}

// workingFolder is where a tool starts when it is given no path. It prints the names there without a leading "./".
func workingFolder(call *allowlist.Call) allowlist.Arg {
	return allowlist.Arg{Span: call.Span}
}

// searchRoots returns the paths that a search names, leaving out empty words. If it has no such operand and hasDefault
// is set, it returns the working folder.
func searchRoots(call *allowlist.Call, hasDefault bool) []allowlist.Arg {
	roots := values(call, allowlist.Tree)
	if roots == nil && hasDefault {
		return []allowlist.Arg{workingFolder(call)}
	}
	return slices.DeleteFunc(roots, func(root allowlist.Arg) bool { return root.Text == "" })
}

func isSwitch(use allowlist.Use) bool { return use.Value.Kind == allowlist.None }

// isStream reports whether a word stands for input whose contents are not known.
func isStream(word allowlist.Arg) bool {
	return word.Text == "-" || word.Text == "/dev/stdin"
}
