package gitsafety

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// checkGitlinks asks wherever the index holds a submodule that the command could enter.
// A gitlink is enough for that, in any folder, with or without .gitmodules.
func (v *visit) checkGitlinks() {
	if v.repo.Top == "" {
		return
	}
	long := !v.has("-s --short --porcelain -z --null") || v.has("--long --no-short")
	if s := v.repo.Config.Get("status.submodulesummary"); s.IsOn() && v.is("status") && long {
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
	case enters:
		v.reportSubmodule(x.Gitlinks[0])
	default:
		v.report(reason.GitSubmodule.At(v.Span, "%s is a submodule, which some forms of %s enter", x.Gitlinks[0], v.Name).
			WithPack(string(allowlist.PackGitPrecise)))
	}
}

func (v *visit) reportSubmodule(name string) {
	finding := reason.GitSubmodule.At(v.Span, "%s would enter the submodule %s, under that one's own configuration", v.Name, name)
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
		if s.Key == "diff.submodule" && isOneOf(s.Value, "short log diff") {
			shows = s.Value != "short"
		}
	}
	return shows
}
