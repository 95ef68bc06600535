package gitsafety

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/reason"
)

// isStockLFS reports whether a filter setting is, word for word, one that git lfs install writes.
func isStockLFS(s gitprobe.Setting) bool {
	switch s.Key + "=" + s.Value {
	case "filter.lfs.clean=git-lfs clean -- %f",
		"filter.lfs.smudge=git-lfs smudge -- %f", "filter.lfs.smudge=git-lfs smudge --skip -- %f",
		"filter.lfs.process=git-lfs filter-process", "filter.lfs.process=git-lfs filter-process --skip":
		return true
	}
	return false
}

// isGenuineLFS is like isStockLFS. Under the git-precise pack, it also accepts what older versions
// wrote, and the program's full path.
func (v *visit) isGenuineLFS(s gitprobe.Setting) bool {
	if stock := isStockLFS(s); stock || !v.Precise || s.Subsection() != "lfs" {
		return stock
	}
	command, arguments, _ := strings.Cut(strings.Replace(s.Value, "git lfs ", "git-lfs ", 1), " ")
	if !strings.Contains(arguments, "-- ") {
		arguments = strings.Replace(arguments, "%f", "-- %f", 1)
	}
	if !isStockLFS(gitprobe.Setting{Key: s.Key, Value: "git-lfs " + arguments}) {
		return false
	}
	installed := v.disk().LookPath(v.Env, v.repo.Base(), "git-lfs")
	if command == "git-lfs" {
		return installed != "" || strings.HasPrefix(s.Value, command) // without the program, git lfs may be an alias
	}
	plain := path.IsAbs(command) && path.Base(command) == "git-lfs" && !strings.ContainsAny(s.Value, shellSyntax) && strings.HasPrefix(s.Value, command)
	return plain && !v.Project.Contains(v.disk().Resolve("/", command)) && (v.isUsers(s) || files.Same(v.disk().Native(command), v.disk().Native(installed)))
}

// checkLFS judges what the genuine LFS filter does, apart from filling its own store. Most machines have that filter
// configured, so it counts only if an attribute selects it.
func (v *visit) checkLFS() {
	if !v.comparesWorkTree() || !slices.ContainsFunc(v.repo.Config, v.isGenuineLFS) || v.repo.GitDir == "" {
		return
	}
	// A repository that is new to LFS always has such effects, so there the filter is looked for first.
	effects := sync.OnceValue(v.lfsEffects)
	if (v.isNewToLFS() || effects() != nil) && v.mayFilter("lfs") {
		v.report(effects()...)
	}
}

func (v *visit) isNewToLFS() bool {
	return v.repo.Config.Get("lfs.repositoryformatversion").Value == ""
}

func (v *visit) lfsEffects() []reason.Finding {
	findings := v.shadowed("git-lfs")
	for _, s := range v.repo.Config {
		if strings.HasPrefix(strings.ToLower(s.Key), "lfs.extension.") && strings.HasSuffix(s.Key, ".clean") && !v.excuses(s) {
			findings = append(findings, reason.GitConfigRuns.At(v.Span, "%s makes Git LFS run a program", v.describe(s)))
		}
	}
	if s := v.repo.Config.Get("lfs.storage"); s.Value != "" && v.disk().Resolve(v.repo.CommonDir, s.Value) != path.Join(v.repo.CommonDir, "lfs") {
		findings = append(findings, reason.GitConfigWrites.At(v.Span, "%s makes Git LFS write there", v.describe(s)))
	}
	return append(findings, v.lfsInstallation()...)
}

// lfsInstallation finds what the filter would set up first, in a repository that is new to it.
func (v *visit) lfsInstallation() []reason.Finding {
	const hint = "run git lfs install once"
	for _, name := range [...]string{"pre-push", "post-checkout", "post-commit", "post-merge"} {
		hook := path.Join(v.repo.HookFolders()[0], name)
		if _, err := v.disk().Stat(hook); err != nil {
			finding := reason.GitConfigWrites.At(v.Span, "Git LFS would install its missing hook %s", v.shown(hook))
			if s := v.repo.Config.Get("core.hookspath"); s.Value != "" {
				finding.Message += ", because of " + v.describe(s)
			}
			return []reason.Finding{finding.WithHint(hint)}
		}
	}
	if v.isNewToLFS() {
		return []reason.Finding{reason.GitConfigWrites.At(v.Span, "Git LFS would add lfs.repositoryformatversion to the configuration").WithHint(hint)}
	}
	return nil
}
