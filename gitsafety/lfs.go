package gitsafety

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

const maxAttributes = 1 << 20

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

// checkLFS judges what the genuine LFS filter does beyond filling its own store.
// Most machines have it configured, so it counts only where attributes call for it.
func (v *visit) checkLFS() {
	if !v.comparesWorkTree() || !slices.ContainsFunc(v.repo.Config, isStockLFS) || v.repo.GitDir == "" {
		return
	}
	findings := v.lfsEffects()
	if findings == nil {
		return
	}
	used, err := v.usesLFS()
	if err != nil {
		v.fail(err)
	}
	if used {
		v.report(findings...)
	}
}

func (v *visit) lfsEffects() []reason.Finding {
	findings := v.shadowed("git-lfs")
	for _, s := range v.repo.Config {
		if strings.HasPrefix(strings.ToLower(s.Key), "lfs.extension.") && strings.HasSuffix(s.Key, ".clean") {
			findings = append(findings, reason.GitConfigRuns.At(v.Span, "%s makes Git LFS run a program", v.describe(s)))
		}
	}
	if s := v.repo.Config.Get("lfs.storage"); s.Value != "" && gitprobe.Resolve(v.repo.CommonDir, s.Value) != filepath.Join(v.repo.CommonDir, "lfs") {
		findings = append(findings, reason.GitConfigWrites.At(v.Span, "%s makes Git LFS write there", v.describe(s)))
	}
	return append(findings, v.lfsInstallation()...)
}

// lfsInstallation finds what the filter would set up first, in a repository that is new to it.
func (v *visit) lfsInstallation() []reason.Finding {
	const hint = "run git lfs install once"
	for _, name := range [...]string{"pre-push", "post-checkout", "post-commit", "post-merge"} {
		hook := filepath.Join(v.repo.HookFolders()[0], name)
		if _, err := os.Stat(hook); err != nil {
			finding := reason.GitConfigWrites.At(v.Span, "Git LFS would install its missing hook %s", v.shown(hook))
			if s := v.repo.Config.Get("core.hookspath"); s.Value != "" {
				finding.Message += ", because of " + v.describe(s)
			}
			return []reason.Finding{finding.WithHint(hint)}
		}
	}
	if v.repo.Config.Get("lfs.repositoryformatversion").Value == "" {
		return []reason.Finding{reason.GitConfigWrites.At(v.Span, "Git LFS would add lfs.repositoryformatversion to the configuration").WithHint(hint)}
	}
	return nil
}

// usesLFS reports whether an attributes file that git would read for the command mentions the filter.
func (v *visit) usesLFS() (bool, error) {
	x, err := v.repo.ReadIndex(v.ctx)
	if err != nil {
		return false, err
	}
	// These take attributes from where we do not look.
	if v.repo.Config.Get("attr.tree").Value != "" || v.comparesPaths() && slices.ContainsFunc(v.operandPaths(), gitprobe.IsFolder) {
		return true, nil
	}
	for _, name := range x.Attributes {
		if _, err := os.Lstat(v.repo.Tracked(name)); err != nil {
			return true, nil // git falls back on the copy in the index
		}
	}
	candidates := v.sharedAttributes()
	for folder := range x.Folders {
		candidates = append(candidates, v.repo.Tracked(folder+gitprobe.AttributesFile))
	}
	for _, path := range v.operandPaths() { // which need not be tracked
		for dir := filepath.Dir(path); world.Within(v.repo.Base(), dir) && dir != v.repo.Base(); dir = filepath.Dir(dir) {
			candidates = append(candidates, filepath.Join(dir, gitprobe.AttributesFile))
		}
	}
	return slices.ContainsFunc(candidates, mentionsLFS), nil
}

// sharedAttributes returns the attributes files that apply to the whole repository.
func (v *visit) sharedAttributes() []string {
	env := environ.Env(v.Env)
	paths := []string{
		filepath.Join(v.repo.CommonDir, "info", "attributes"),
		filepath.Join(env.Home(), ".config", "git", "attributes"),
		"/etc/gitattributes",
		filepath.Join(v.site.Git, "..", "..", "etc", "gitattributes"),
	}
	if dir := env.Get("XDG_CONFIG_HOME"); dir != "" {
		paths = append(paths, filepath.Join(dir, "git", "attributes"))
	}
	if name := v.repo.Config.Get("core.attributesfile").Value; name != "" {
		paths = append(paths, gitprobe.Resolve(v.repo.Base(), v.expandHome(name)))
	}
	return paths
}

func mentionsLFS(attributes string) bool {
	content, err := files.Read(attributes, maxAttributes)
	if err != nil {
		return !files.Missing(err) && attributes != os.DevNull
	}
	return bytes.Contains(content, []byte("filter=lfs"))
}
