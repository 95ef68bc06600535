package reach

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// quickLook is how many entries cost about as much to walk as starting rg does.
const quickLook = 2000

// checkRipgrep first walks as if rg skipped nothing, since an ignore file can make it search even a hidden file. It
// runs rg only if that walk does not settle the question.
func checkRipgrep(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	s := traversal{roots: ripgrepRoots(site, call), links: linksOf(call), opens: !listsFiles(call), choose: everything}
	s.roots = slices.DeleteFunc(s.roots, func(root allowlist.Arg) bool { return !isFolder(site, root) })
	ignores := ignoreFilesOf(site, call, s, ".gitignore", ".ignore", ".rgignore", ".git")
	flags, canAsk := selectingFlags(site, call)
	if !canAsk {
		if findings := s.check(ctx, site, call); findings != nil {
			return findings
		}
		return ignores.check(ctx)
	}
	ignoresSettled := ignores.checkIfSmall(ctx)
	if ignores.findings != nil {
		return ignores.findings
	}
	if ignoresSettled && (!s.mayStray(site) || s.walk(ctx, site, quickLook, nil).clean()) {
		return nil
	}
	list := fileList{traversal: s, site: site}
	ended := probe(ctx, site, filesArguments(site, flags, s.roots), 0, func(shown string) bool { return ignores.judgeTo(shown) && list.judge(shown) })
	switch {
	case ignores.findings != nil:
		return ignores.findings
	case ended == failed:
		return []reason.Finding{reason.WalkLimit.At(s.roots[0].Span, "%s --files fails, so rocheck cannot tell which files rg would search", site.Program).
			WithHint("repair that rg, or name the files")}
	case ended == cutShort && !list.seen.done():
		return []reason.Finding{reason.WalkLimit.At(s.roots[0].Span, "rg --files lists more than rocheck can check, or takes too long").
			WithHint("name smaller folders")}
	case ended == complained && list.seen.clean():
		return ignores.check(ctx)
	}
	return list.seen.findings(call, func(pattern string, _ bool) string { return "-g " + quote("!"+pattern) })
}

// listsFiles reports whether the call has --files, which stands in for the pattern and has no value.
func listsFiles(call *allowlist.Call) bool {
	return slices.ContainsFunc(call.Uses(allowlist.GivesFirstOperand), isSwitch)
}

// ripgrepRoots returns none if rg searches its input, or has no pattern to search for.
func ripgrepRoots(site Site, call *allowlist.Call) []allowlist.Arg {
	hasPattern := call.Operands != nil || call.Has(allowlist.GivesFirstOperand)
	searchesInput := site.Piped && !listsFiles(call) && !slices.ContainsFunc(values(call, allowlist.File), isStream)
	return searchRoots(call, hasPattern && !searchesInput)
}

func filesArguments(site Site, flags []string, roots []allowlist.Arg) []string {
	args := slices.Concat([]string{"--no-config", "--files", "--null"}, flags, []string{"--"})
	for _, root := range roots {
		if root.Text != "" {
			args = append(args, site.Project.System().Native(site.Project.Spell(root.Text)))
		}
	}
	return args
}

// A fileList judges the files that rg lists, which come mostly folder by folder.
type fileList struct {
	traversal
	site  Site
	seen  exposure
	count int

	dir     string // of the last file
	secrets world.Secrets
}

func (l *fileList) judge(shown string) bool {
	dir, name := path.Split(shown)
	if l.count++; l.count == 1 || dir != l.dir {
		project := l.site.Project
		target, err := project.Resolve(l.site.Dir, dir)
		if err != nil || !project.Contains(target.Path) {
			return l.seen.admit(l.site, dir, l.rootOf(shown), false)
		}
		l.dir, l.secrets = dir, project.SecretsIn(target.Path)
	}
	if l.links != noLinks {
		l.seen.admit(l.site, shown, l.rootOf(shown), l.opens)
	} else if l.opens && l.secrets.Has(name) {
		l.seen.open(l.site, shown, l.rootOf(shown))
	}
	return l.count <= maxEntries && !l.seen.done()
}

func (l *fileList) rootOf(shown string) allowlist.Arg {
	holds := func(root allowlist.Arg) bool { return strings.HasPrefix(shown, world.Join(root.Text, "")) }
	return l.roots[max(0, slices.IndexFunc(l.roots, holds))]
}

func printedByRipgrep(ctx context.Context, site Site, call *allowlist.Call) ([]string, bool) {
	roots := ripgrepRoots(site, call)
	flags, canAsk := selectingFlags(site, call)
	if !canAsk || !listsFiles(call) && !call.Has(allowlist.ListsPaths) || len(roots) == 0 || slices.ContainsFunc(roots, isStream) {
		return nil, false
	}
	// Input that is not certainly a pipe may still be one, and would be listed as <stdin>.
	names, known := probeAll(ctx, site, filesArguments(site, flags, roots), 0)
	if roots[0].Text == "" && !listsFiles(call) {
		names = append(names, "<stdin>")
	}
	return names, known
}
