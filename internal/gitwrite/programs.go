package gitwrite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// This file finds the programs that git would start.

// The hooks that fire on a change to the index, on one to a reference, and on a commit.
const (
	indexHooks  = "post-index-change"
	refHooks    = "reference-transaction"
	commitHooks = refHooks + " pre-commit prepare-commit-msg commit-msg post-commit pre-auto-gc"
)

func (v *visit) run(facts effect.GitFacts, command string) {
	v.step.Note(facts, func() { v.step.Run(v.word(redact.Mask(command))) })
}

// runConfigured records the program of each setting whose key has one of the patterns.
func (v *visit) runConfigured(facts effect.GitFacts, patterns string) {
	for _, s := range v.repo.Config {
		if text.IsOneOf(s.Pattern(), patterns) && s.Value != "" {
			v.run(facts, s.Value)
		}
	}
}

// relyOnSettings doubts the step if an earlier one changes what the probes took from git's files.
func (v *visit) relyOnSettings() {
	v.step.RelyOnGitSettings()
	v.step.RelyOnConfiguration(v.repo.Dir)
	if !isIndifferentToIgnoring(v.Behavior.Model) {
		v.step.RelyOnSettings()
	}
	byBranch := func(s gitprobe.Setting) bool { return strings.HasPrefix(s.Key, "includeif.onbranch:") }
	if slices.ContainsFunc(v.repo.Config, byBranch) && (v.past.moved || v.is(program.GitCheckout, program.GitSwitch, program.GitWorktreeAdd)) {
		v.step.Doubt(v.Span, "git's settings differ from branch to branch")
	}
}

// isIndifferentToIgnoring reports whether a model relies on ignore files only where it says so itself.
func isIndifferentToIgnoring(model program.Model) bool {
	return slices.Contains([]program.Model{
		program.GitAdd, program.GitCommit, program.GitRemove, program.GitMove, program.GitRestore, program.GitCheckout, program.GitSwitch,
		program.GitReset, program.GitStash, program.GitStashSave, program.GitStashApply, program.GitStashPop, program.GitBranch, program.GitTag,
	}, model)
}

// runHooks records those of the space-separated hooks that are installed, or that the line may install.
func (v *visit) runHooks(names string) {
	folders := v.repo.HookFolders()
	for name := range strings.FieldsSeq(names) {
		if v.Has(program.GitNoVerify) && text.IsOneOf(name, "pre-commit commit-msg pre-merge-commit pre-push pre-rebase") {
			continue
		}
		for _, folder := range folders {
			hook := path.Join(folder, name)
			written := func(e effect.Effect) bool {
				return e.Op == effect.Write && e.Target != "" && (e.Target == hook || e.Manner != effect.Records && e.Manner != effect.MakesFolder && world.Within(e.Target, hook))
			}
			if v.repo.Disk.IsExecutable(hook) || slices.ContainsFunc(v.step.Line().Effects, written) {
				v.run(effect.OnTheWay, hook)
			}
		}
		for _, s := range v.repo.Config {
			if s.Pattern() == "hook.*.event" && s.Value == name {
				v.run(effect.OnTheWay, v.repo.Config.Get("hook."+s.Subsection()+".command").Value)
			}
		}
	}
}

// useWorkTree records what a command starts that compares the work tree with the index, beside its hooks.
func (v *visit) useWorkTree(hooks string) {
	v.runHooks(hooks)
	v.runMonitor()
	v.runFilters()
	index, err := v.repo.ReadIndex(v.ctx)
	if v.check(err); err != nil {
		return
	}
	// These two only ask each submodule for its status.
	if index.Gitlinks != nil && v.is(program.GitAdd, program.GitCommit) && v.statusOnlyReads() {
		return
	}
	for _, name := range index.Gitlinks {
		if target, _ := v.step.Line().Project.Resolve(v.repo.Top, name+"/.git"); target.Exists || v.repo.Config.Get("submodule.recurse").IsOn() {
			v.step.Incomplete("%s may enter the submodule %s, which has its own configuration", v.Name, name)
			return
		}
	}
}

func (v *visit) runMonitor() {
	for _, key := range [...]string{"core.fsmonitor", "core.usebuiltinfsmonitor"} {
		if s := v.repo.Config.Get(key); text.IsOneOf(strings.ToLower(s.Value), "true yes on 1") {
			v.run(0, "git fsmonitor--daemon")
		} else if s.IsOn() {
			v.run(0, s.Value)
		}
	}
}

// runFilters records each filter that a handled file has, or any tracked one: refreshing the index may clean them all.
func (v *visit) runFilters() {
	filters := v.repo.Config.Filters()
	// Many machines configure Git LFS for every repository, and few repositories use it.
	if filters == nil || !v.handlesAttributes() && !v.repo.MayMention(v.ctx, "filter", v.handled) {
		return
	}
	used, all := v.attributes("filter")
	for _, s := range filters {
		name := s.Subsection()
		if !all && !slices.Contains(used, name) {
			tracked, err := v.repo.List(v.ctx, "", "ls-files", "-z", "--", ":(top,attr:filter="+name+")")
			if tracked == nil && err == nil {
				continue
			}
		}
		v.run(effect.OnTheWay, s.Value)
	}
}

// attributes returns the values of an attribute among the handled files, and whether the command may bring in others.
func (v *visit) attributes(attribute string) (values []string, mayChange bool) {
	values, err := v.repo.Attribute(v.ctx, attribute, v.handled)
	v.check(err)
	return values, !v.is(program.GitAdd, program.GitCommit) && v.handlesAttributes()
}

func (v *visit) handlesAttributes() bool {
	return slices.ContainsFunc(v.handled, func(name string) bool { return path.Base(name) == gitprobe.AttributesFile })
}

func (v *visit) runMergeDrivers() {
	for _, s := range v.repo.Config {
		if s.Pattern() != "merge.*.driver" {
			continue
		}
		used, all := v.attributes("merge")
		if name := s.Subsection(); all || slices.Contains(used, name) || v.repo.Config.Get("merge.default").Value == name {
			v.run(0, s.Value)
		}
	}
}

// runSigner records the signing program, and reports whether a flag or the setting with this key calls for it.
func (v *visit) runSigner(key string) bool {
	config := v.repo.Config
	if !v.Has(program.GitSign) && (v.Has(program.GitNoSign) || !config.Get(key).IsOn()) {
		return false
	}
	format := cmp.Or(config.Get("gpg.format").Value, "openpgp")
	usual := cmp.Or(config.Get("gpg.program").Value, "gpg")
	switch format {
	case "x509":
		usual = "gpgsm"
	case "ssh":
		usual = "ssh-keygen"
		v.runConfigured(effect.OnTheWay, "gpg.*.defaultkeycommand")
	}
	v.run(effect.OnTheWay, cmp.Or(config.Get("gpg."+format+".program").Value, usual))
	return true
}

func (v *visit) runEditor() {
	env := v.step.Line().Env
	v.run(effect.Editor, cmp.Or(env.Get("GIT_EDITOR"), v.repo.Config.Get("core.editor").Value, env.Get("VISUAL"), env.Get("EDITOR"), "vi"))
}
