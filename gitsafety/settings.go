package gitsafety

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/reason"
)

const indexHook = "post-index-change"

// A danger is what one setting can make a read do.
type danger struct {
	code    reason.Code
	does    string // completes "makes git ..."
	affects bool   // it does so to this very command
	spared  string // the flag that would spare the command, under the git-precise pack
}

// checkSettings applies the blanket rule: a setting that could affect some read
// makes every git command ask. The git-precise pack narrows it to the reads affected.
func (v *visit) checkSettings() {
	for _, s := range v.repo.Config {
		d := v.dangerOf(s)
		if d.code == "" || v.Precise && !d.affects {
			continue
		}
		finding := d.code.At(v.Span, "%s makes git %s", v.describe(s), d.does)
		switch {
		case !d.affects:
			finding = finding.WithPack(string(allowlist.PackGitPrecise))
		case v.Precise && d.spared != "":
			finding = finding.WithHint("add " + d.spared)
		}
		v.report(finding)
	}
	v.checkMergeDrivers()
}

func (v *visit) dangerOf(s gitprobe.Setting) danger {
	// For these, any occurrence counts: git does not read them in the usual order.
	switch pattern := s.Pattern(); {
	case isOneOf(pattern, "trace2.normaltarget trace2.perftarget trace2.eventtarget") && s.IsOn():
		return danger{code: reason.GitConfigWrites, does: "write a trace", affects: true}
	case s.MakesPartial():
		return danger{reason.GitPartialClone, "fetch the objects it misses", v.fetchesLazily(), "--no-lazy-fetch before the subcommand (git 2.45)"}
	}
	if d := v.programOf(s); d.code != "" && s.Value != "" && v.repo.Config.Get(s.Key) == s {
		return d
	}
	return danger{}
}

func (v *visit) programOf(s gitprobe.Setting) danger {
	switch s.Pattern() {
	case "core.fsmonitor", "core.usebuiltinfsmonitor":
		if s.IsOn() {
			return danger{reason.GitConfigRuns, "start a file system monitor", v.startsMonitor(s), "-c " + s.Key + "=false before the subcommand"}
		}
	case "diff.external", "diff.*.command":
		return danger{reason.GitConfigRuns, "run an external diff", v.runsExternalDiff(), "--no-ext-diff"}
	case "diff.*.textconv":
		// Git for Windows ships this one, and it only converts documents.
		stock := s.Scope == "system" && s.Key == "diff.astextplain.textconv" && s.Value == "astextplain"
		return danger{reason.GitConfigRuns, "run a converter on files", v.convertsText() && !stock, "--no-textconv"}
	case "filter.*.clean", "filter.*.smudge", "filter.*.process":
		if !isStockLFS(s) {
			return danger{code: reason.GitConfigRuns, does: "run a filter on files", affects: v.comparesWorkTree() || v.smudgesForTextconv()}
		}
	case "gpg.program", "gpg.*.program":
		// Whatever checks a signature asks for that, with or without this setting.
		return danger{code: reason.GitConfigRuns, does: "run a program to check signatures", affects: v.added}
	}
	return danger{}
}

// startsMonitor reports whether the command may load the index while a monitor's setting is in force.
func (v *visit) startsMonitor(monitor gitprobe.Setting) bool {
	leadsToIndex := func(s gitprobe.Setting) bool {
		return strings.HasPrefix(s.Value, ":") || s.Key == "log.follow" && s.IsOn() && v.isLog() && v.Operands != nil
	}
	return !v.turnsOff(monitor.Key) && (v.readsIndex() || slices.ContainsFunc(v.repo.Config, leadsToIndex))
}

// smudgesForTextconv reports whether the command may check a file out to hand it to a converter.
func (v *visit) smudgesForTextconv() bool {
	return v.convertsText() && slices.ContainsFunc(v.repo.Config, func(s gitprobe.Setting) bool { return s.Pattern() == "diff.*.textconv" })
}

func (v *visit) fetchesLazily() bool {
	if !v.has("--no-lazy-fetch") && !isOneOf(environ.Env(v.Env).Get("GIT_NO_LAZY_FETCH"), "1 true") {
		return true
	}
	_, honoured := v.repo.VersionAtLeast(v.ctx, gitprobe.NoLazyFetchMinor)
	return !honoured
}

// checkMergeDrivers catches the spellings of --remerge-diff that the table cannot see.
func (v *visit) checkMergeDrivers() {
	if !v.isLog() {
		return
	}
	byDefault := v.repo.Config.Get("log.diffmerges")
	for _, use := range v.named("-m --diff-merges") {
		switch style := use.Value.Text; {
		case isOneOf(style, "r remerge"):
			v.report(reason.FlagRuns.At(use.Span, "this makes %s redo merges, with their merge drivers", v.Name))
		case (use.Name == "-m" || isOneOf(style, "on m")) && isOneOf(byDefault.Value, "r remerge"):
			v.report(reason.GitConfigRuns.At(use.Span, "%s makes %s redo merges, with their merge drivers", v.describe(byDefault), use.Name).
				WithHint("use --diff-merges=separate"))
		}
	}
}

// checkHook looks for the one hook that a read can fire.
func (v *visit) checkHook() {
	locks, set := environ.Env(v.Env).Lookup("GIT_OPTIONAL_LOCKS")
	spared := v.is("status") && (v.has("--no-optional-locks") || set && gitprobe.IsOff(locks)) // git diff refreshes regardless
	if !v.refreshesIndex() || spared || v.repo.Top == "" {
		return
	}
	hint := ""
	if v.is("status") {
		hint = "git --no-optional-locks status leaves the index alone"
	}
	for _, dir := range v.repo.HookFolders() {
		if hook := filepath.Join(dir, indexHook); gitprobe.IsExecutable(hook) {
			v.report(reason.GitHook.At(v.Span, "%s would run the hook %s", v.Name, v.shown(hook)).WithHint(hint))
		}
	}
	for _, s := range v.repo.Config {
		if s.Pattern() == "hook.*.event" && s.Value == indexHook {
			v.report(reason.GitHook.At(v.Span, "%s makes %s run a hook", v.describe(s), v.Name).WithHint(hint))
		}
	}
}

// describe names a setting so that a person can find it: "diff.external = difft (in .git/config)".
func (v *visit) describe(s gitprobe.Setting) string {
	return s.Masked() + " (in " + cmp.Or(v.shown(v.repo.FileOf(s)), "the environment") + ")"
}
