package reach

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// checkGrep judges a call of grep. It also checks .gitignore files, since Claude Code runs ugrep for grep, and has it read them.
func checkGrep(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	s := grepTraversal(site, call)
	if findings := s.check(ctx, site, call); findings != nil {
		return findings
	}
	return ignoreFilesOf(site, call, s, ".gitignore").check(ctx)
}

// grepTraversal covers all that GNU, BSD and busybox grep or ugrep would open. ugrep reads the files of a folder
// that it is given, even without -r.
func grepTraversal(site Site, call *allowlist.Call) traversal {
	recursive, links := grepRecursion(call)
	s := traversal{roots: searchRoots(call, recursive), links: links, opens: true}
	if links == noLinks && s.mayStray(site) && !isSystemGrep(site) {
		s.links = fileLinks
	}
	filter, understood := readGrepFilter(call)
	s.choose = func(e entry) (take, enter bool) {
		if e.in.depth == 0 {
			return !e.mode.IsDir(), true
		}
		if e.mode.IsDir() {
			return false, recursive && !matchesAny(filter.folders, e.name)
		}
		return filter.admits(e), false
	}
	if understood {
		s.exclude = excludeForGrep
	}
	return s
}

func excludeForGrep(pattern string, folder bool) string {
	if folder {
		return "--exclude-dir=" + quote(pattern)
	}
	return "--exclude=" + quote(pattern)
}

func grepRecursion(call *allowlist.Call) (recursive bool, links linkRule) {
	links = linksOf(call)
	for _, use := range call.Uses(allowlist.Recurses) {
		action := use.Value.Text
		recursive = recursive || action != "skip" && action != "read"
		if strings.HasPrefix(action, "d") { // ugrep's dereference-recurse
			links = allLinks
		}
	}
	return recursive || links == allLinks || slices.ContainsFunc(call.Flags, includesFolders), links
}

// includesFolders reports whether a flag selects files in other folders, which makes ugrep 7 recurse.
func includesFolders(use allowlist.Use) bool {
	pattern := use.Value
	return use.Role == allowlist.Includes && (pattern.Unknown || strings.Contains(pattern.Text, "/")) ||
		use.Role == allowlist.Selects && pattern.Kind == allowlist.Text
}

// isSystemGrep reports whether the grep on PATH is GNU's or BSD's. Under -r, those two skip links to files, and so does
// Claude Code's ugrep. busybox and ugrep 3 open them.
func isSystemGrep(site Site) bool {
	program, err := site.Project.Resolve(site.Dir, site.Program)
	if name := path.Base(program.Path); site.Program == "" || err != nil || !strings.HasSuffix(name, "grep") || name == "ugrep" {
		return false
	}
	return !site.Project.SameFile(program.Path, path.Join(path.Dir(program.Path), "busybox"))
}

// A grepFilter is the --include and --exclude flags of a call. The zero value admits everything.
type grepFilter struct {
	files   []allowlist.Use
	folders []allowlist.Use
}

// readGrepFilter reads a call's filter. It fails for an unknown pattern, and for one that ugrep reads as an
// exception or applies to folders.
func readGrepFilter(call *allowlist.Call) (grepFilter, bool) {
	filter := grepFilter{files: call.Uses(allowlist.Includes, allowlist.Excludes), folders: call.Uses(allowlist.ExcludesDirs)}
	odd := slices.ContainsFunc(slices.Concat(filter.files, filter.folders), func(use allowlist.Use) bool {
		pattern := use.Value.Text
		return use.Value.Unknown || pattern == "" || pattern[0] == '!' || pattern[0] == '^' ||
			use.Role == allowlist.Includes && strings.HasSuffix(pattern, "/")
	})
	if odd || call.Has(allowlist.Selects) {
		return grepFilter{}, false
	}
	return filter, true
}

// admits reports whether grep may read a file. The last flag that matches decides. If none matches, GNU grep reads the
// file unless the very first flag is an --include.
func (f grepFilter) admits(e entry) bool {
	for _, use := range slices.Backward(f.files) {
		pattern := use.Value.Text
		if use.Role == allowlist.Includes && mayInclude(pattern, e) {
			return true
		}
		if use.Role == allowlist.Excludes && world.Match(pattern, e.name) == world.Yes {
			return false
		}
	}
	return len(f.files) == 0 || f.files[0].Role == allowlist.Excludes
}

// mayInclude reports whether an --include pattern may match an entry. BSD grep also tries the pattern on the whole
// path, and ugrep reads one with a slash as git would.
func mayInclude(pattern string, e entry) bool {
	if world.Match(path.Base(pattern), e.name) != world.No {
		return true
	}
	if !strings.ContainsAny(strings.TrimPrefix(pattern, "*"), "*?[") {
		return false // only the end of a path is tested, and that is the name
	}
	return world.Match(pattern, e.shown()) != world.No || world.Match(pattern, "./"+e.shown()) != world.No
}

// matchesAny reports whether every implementation matches name with the value of one of the flags.
func matchesAny(uses []allowlist.Use, name string) bool {
	return slices.ContainsFunc(uses, func(use allowlist.Use) bool {
		return !use.Value.Unknown && world.Match(use.Value.Text, name) == world.Yes
	})
}

func printedByGrep(ctx context.Context, site Site, call *allowlist.Call) ([]string, bool) {
	s := grepTraversal(site, call)
	if !call.Has(allowlist.ListsPaths) || len(s.roots) == 0 || slices.ContainsFunc(s.roots, isStream) {
		return nil, false
	}
	// -Z is short for --null only in GNU grep. Claude Code leaves such a call to the grep on PATH.
	isZ := func(use allowlist.Use) bool { return use.Name == "-Z" }
	if slices.ContainsFunc(call.Flags, isZ) && (site.Project.System().OS() != "linux" || !isSystemGrep(site)) {
		return nil, false
	}
	// With no path, some version of grep may list "(standard input)". Only a plain -r with no piped input rules that out.
	if s.roots[0].Text == "" && (site.Piped || !slices.ContainsFunc(call.Uses(allowlist.Recurses, allowlist.FollowsLinks), isSwitch)) {
		return nil, false
	}
	names, findings := s.names(ctx, site, call)
	for _, name := range names {
		if bare, dotted := strings.CutPrefix(name, "./"); dotted {
			names = append(names, bare) // as ugrep prints it
		}
	}
	return names, findings == nil
}

// CountsOneFile reports whether a call is grep -c on one file or on its input, and so prints one number.
func CountsOneFile(project *world.Project, dir string, call *allowlist.Call) bool {
	counts := func(use allowlist.Use) bool { return use.Name == "-c" }
	other := func(use allowlist.Use) bool {
		return !counts(use) && !slices.Contains([]string{"-i", "-v", "-E", "-F", "-w", "-x"}, use.Name)
	}
	if call.Behavior.Model != program.Grep || !slices.ContainsFunc(call.Flags, counts) || slices.ContainsFunc(call.Flags, other) ||
		len(call.Operands) > 2 || call.Stray != nil {
		return false
	}
	if len(call.Operands) < 2 {
		return true
	}
	target, err := project.Resolve(dir, call.Operands[1].Text)
	return err == nil && !target.Mode.IsDir() && !call.Operands[1].Loose // ugrep names the files of a folder
}
