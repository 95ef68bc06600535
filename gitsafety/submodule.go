package gitsafety

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxNesting bounds submodules inside submodules.
const maxNesting = 16

// checkGitlinks reports a finding if the index holds a submodule that the command could enter. An index entry of that
// kind, called a gitlink, is enough, in any folder and with or without .gitmodules. With the git-precise pack, it
// checks what git would do in each submodule instead.
func (v *visit) checkGitlinks() {
	if v.is("submodule status") && !v.Precise {
		v.report(reason.GitSubmodule.At(v.Span, "%s runs git in each submodule, which has its own configuration", v.Name))
		return
	}
	if v.repo.Top == "" {
		return
	}
	long := !v.has("-s --short --porcelain -z --null") || v.has("--long --no-short")
	if s := v.repo.Config.Get("status.submodulesummary"); s.IsOn() && v.is("status") && long && !v.excuses(s) {
		v.report(reason.GitSubmodule.At(v.Span, "%s makes git status run git submodule", v.describe(s)).WithHint("add --short"))
	}
	enters := v.entersSubmodules() || v.searchesSubmodules()
	if !enters && (v.Precise || !v.is("diff", "describe")) {
		return
	}
	x, err := v.repo.ReadIndex(v.ctx)
	switch {
	case err != nil:
		v.fail(err)
	case x.Gitlinks == nil:
	case v.Precise && !v.added && !v.searchesSubmodules():
		v.checkSubmodules(x.Gitlinks)
	case enters:
		v.reportSubmodule(x.Gitlinks[0])
	default:
		v.report(reason.GitSubmodule.At(v.Span, "%s is a submodule, which some forms of %s enter", x.Gitlinks[0], v.Name))
	}
}

// checkSubmodules judges the git status that the command starts in each submodule which is checked out.
func (v *visit) checkSubmodules(names []string) {
	if v.ignoresSubmodules() {
		return
	}
	for _, name := range names {
		if _, err := v.disk().Lstat(path.Join(v.repo.Tracked(name), ".git")); files.Missing(err) || v.leavesOut(name) {
			continue
		}
		if why := v.obstacleIn(name); why != "" {
			if !v.comparesOnlyCommits() {
				v.report(reason.GitSubmodule.At(v.Span, "%s would enter the submodule %s: %s", v.Name, name, why))
			}
			return
		}
	}
}

// obstacleIn says why git status is not a plain read in a submodule, if it is not.
func (v *visit) obstacleIn(name string) string {
	dir := v.repo.Tracked(name)
	switch {
	case (v.printsPatch() || v.makesHiddenPatch()) && v.diffsSubmodules():
		return "without --submodule=short, the patch shows what changed there"
	case v.depth == maxNesting || v.ctx.Err() != nil:
		return "there are too many to check"
	case !v.isRealFolder(name):
		return "its folder is behind a link"
	}
	repo, err := v.repo.Submodule(v.ctx, dir)
	if err != nil {
		return err.Error()
	}
	if repo.Top != dir {
		return "it is not the work tree of its own repository"
	}
	// Git hands its own flags on, through the environment.
	flags := slices.DeleteFunc(slices.Clone(v.Flags), func(use allowlist.Use) bool { return !isGlobal(use) || use.Role == allowlist.GitDirectory })
	call := &allowlist.Call{Name: "git status", Span: v.Span, Flags: append(flags, allowlist.Use{Name: "--porcelain"})}
	inner := v.visit(v.ctx, Site{Git: v.site.Git, Dir: dir}, command{Call: call, sub: "status"})
	inner.repo, inner.depth = repo, v.depth+1
	if findings := inner.runStages(inner.checkLocation, inner.checkRepository); findings != nil {
		return findings[0].Message
	}
	return ""
}

// isRealFolder reports whether a name from the top leads to a folder, through no link.
func (v *visit) isRealFolder(name string) bool {
	for ; name != "." && isLocal(name); name = path.Dir(name) {
		if info, err := v.disk().Lstat(v.repo.Tracked(name)); err != nil || !info.IsDir() {
			return false
		}
	}
	return name == "."
}

// ignoresSubmodules reports whether a flag keeps the command from checking submodules for changes. The patches of
// git status -v ignore that flag.
func (c command) ignoresSubmodules() bool {
	uses := c.named("--ignore-submodules")
	if uses == nil || c.is("status") && c.printsPatch() {
		return false
	}
	last := uses[len(uses)-1].Value
	return !last.Unknown && (last.Kind == allowlist.None || text.IsOneOf(last.Text, "all dirty"))
}

// leavesOut reports whether the command is limited to plain paths, none of which overlaps the named submodule.
func (v *visit) leavesOut(name string) bool {
	if !v.is("status", "diff") || v.is("status") && v.printsPatch() || v.repo.Base() != v.repo.Top {
		return false
	}
	dir, limited := strings.ToLower(v.repo.Tracked(name)), false
	unusual := func(r rune) bool { return r > '~' || strings.ContainsRune(`:*?[\`, r) }
	for _, operand := range v.Operands {
		if v.is("diff") && !operand.AfterDashes && v.Dashes {
			continue
		}
		named := strings.ToLower(path.Join(v.site.Dir, operand.Text))
		if v.is("diff") && !v.Dashes || operand.Loose || !isLocal(operand.Text) || strings.ContainsFunc(operand.Text, unusual) ||
			world.Within(named, dir) || world.Within(dir, named) {
			return false
		}
		limited = true
	}
	return limited
}

// comparesOnlyCommits reports whether git diff is given two commits, and so leaves the work
// tree alone. That takes a probe, and counts only under the git-precise pack.
func (v *visit) comparesOnlyCommits() bool {
	if !v.Precise || !v.is("diff") || len(v.Operands) == 0 || v.comparesPaths() || v.repo.MayFetch(v.ctx) {
		return false
	}
	var names []string
	for _, operand := range v.Operands {
		if operand.Loose || operand.AfterDashes || !isPlainRevision(operand.Text) || len(names) > 1 {
			break
		}
		ends := revisionNames(operand.Text)
		for _, name := range ends[min(1, len(ends)-1):] {
			names = append(names, name+"^{commit}")
		}
	}
	types, err := v.objectTypes(names)
	return err == nil && len(types) > 1 && !slices.Contains(types, "")
}

func (v *visit) reportSubmodule(name string) {
	finding := reason.GitSubmodule.At(v.Span, "%s would enter the submodule %s, which has its own configuration", v.Name, name)
	switch {
	case v.searchesSubmodules():
		finding.Message += ", because of " + v.describe(v.repo.Config.Get("submodule.recurse"))
		finding.Hint = "add --no-recurse-submodules"
	case !v.entersSubmodules():
		if !v.has("--submodule") {
			finding.Message += ", because of " + v.describe(v.repo.Config.Get("diff.submodule"))
		}
		finding.Hint = "use --submodule=short"
	}
	v.report(finding)
}

func (v *visit) searchesSubmodules() bool {
	return v.is("grep") && v.repo.Config.Get("submodule.recurse").IsOn() && !v.has("--no-recurse-submodules")
}

// diffsSubmodules reports whether a patch shows what changed inside a submodule, not only its commit.
func (v *visit) diffsSubmodules() bool {
	if uses := v.named("--submodule"); uses != nil {
		return uses[len(uses)-1].Value.Text != "short"
	}
	// Git skips a value that it does not know, so an earlier one may still count.
	shows := false
	for _, s := range v.repo.Config {
		if s.Key == "diff.submodule" && text.IsOneOf(s.Value, "short log diff") {
			shows = s.Value != "short"
		}
	}
	return shows
}
