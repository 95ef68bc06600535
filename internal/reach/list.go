package reach

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// listerTraversal describes the tools that go through every folder and read only names.
func listerTraversal(call *allowlist.Call) traversal {
	s := traversal{roots: values(call, allowlist.Path), links: linksOf(call), choose: everything}
	if !slices.ContainsFunc(call.Operands, func(operand allowlist.Value) bool { return operand.Kind == allowlist.Path }) {
		s.roots = append(s.roots, workingFolder(call))
	}
	return s
}

func checkTree(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	s := listerTraversal(call)
	if findings := s.check(ctx, site, call); findings != nil || !call.Has(allowlist.ReadsIgnoreFiles) {
		return findings
	}
	levels := treeLevels(call)
	s.choose = func(e entry) (take, enter bool) { return true, e.in.depth <= levels }
	ignores := ignoreFilesOf(site, call, s, ".gitignore", ".git")
	for _, use := range call.Uses(allowlist.ReadsIgnoreFiles) {
		if !isSwitch(use) {
			ignores.judgeFolder(use.Value.Text) // newer versions take a folder for its .gitignore
		}
	}
	return ignores.check(ctx)
}

// treeLevels returns how deep tree goes. The last -L decides.
func treeLevels(call *allowlist.Call) int {
	levels := math.MaxInt
	for _, use := range call.Flags {
		if use.Name == "-L" {
			count, err := strconv.Atoi(use.Value.Text)
			if err != nil || use.Value.Unknown {
				return math.MaxInt
			}
			levels = count
		}
	}
	return levels
}

func lsTraversal(call *allowlist.Call) traversal {
	s, recursive := listerTraversal(call), call.Has(allowlist.Recurses)
	if call.Has(allowlist.ListsPaths) && !recursive { // ls -d looks into no folder, so the .. that .* matches is not a root
		s.roots = slices.DeleteFunc(s.roots, func(root allowlist.Arg) bool { return root.Loose && root.Text == ".." })
	}
	s.choose = func(e entry) (take, enter bool) { return true, recursive || e.in.depth == 0 }
	return s
}

// printedByLs returns the names that ls prints, for the forms that print no heading. Those list one folder, or look into none.
func printedByLs(site Site, call *allowlist.Call) ([]string, bool) {
	if call.Has(allowlist.Recurses) || call.Stray != nil || site.Env.Get("QUOTING_STYLE") != "" {
		return nil, false
	}
	if _, coloured := site.Env.Lookup("CLICOLOR_FORCE"); coloured {
		return nil, false
	}
	roots := listerTraversal(call).roots
	var names []string
	for _, root := range roots {
		switch {
		case call.Has(allowlist.ListsPaths) && root.Text == "":
			names = append(names, ".")
		case call.Has(allowlist.ListsPaths) || !isFolder(site, root):
			names = append(names, root.Text)
		case len(roots) > 1:
			return nil, false
		default:
			return namesIn(site, root, call)
		}
	}
	return names, true
}

func namesIn(site Site, root allowlist.Arg, call *allowlist.Call) ([]string, bool) {
	target, err := site.Project.Resolve(site.Dir, root.Text)
	if err != nil {
		return nil, false
	}
	entries, err := site.Project.List(target.Path)
	// To the superuser, BSD ls always shows hidden files.
	system := site.Project.System()
	hidden := call.Has(allowlist.Selects) || system.OS() != "linux" && system.IsSuperuser()
	var names []string
	if call.Has(allowlist.Selects) {
		names = []string{".", ".."}
	}
	for _, found := range entries {
		if hidden || found.Name[0] != '.' {
			names = append(names, found.Name)
		}
	}
	return names, err == nil
}
