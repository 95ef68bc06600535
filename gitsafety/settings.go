package gitsafety

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const indexHook = "post-index-change"

// A danger is what one setting can make a read do.
type danger struct {
	code    reason.Code
	does    string      // completes "makes git ..."
	affects func() bool // reports whether the setting affects this very command
	hint    string      // how to make the command pass under the git-precise pack
}

// checkSettings applies the blanket rule: a setting that could affect some read makes every git command ask. The
// git-precise pack narrows that to the commands that the setting does affect.
func (v *visit) checkSettings() {
	for _, s := range v.repo.Config {
		d := v.dangerOf(s)
		if d.code == "" || v.isStockOnWindows(s) || d.code == reason.GitConfigRuns && v.excuses(s) || v.Precise && d.affects != nil && !d.affects() {
			continue
		}
		finding := d.code.At(v.Span, "%s makes git %s", v.describe(s), d.does)
		if v.Precise && !v.added {
			finding = finding.WithHint(d.hint)
		}
		v.report(finding)
	}
	v.checkMergeDrivers()
}

func (v *visit) dangerOf(s gitprobe.Setting) danger {
	// For these, any occurrence counts: git does not read them in the usual order.
	switch pattern := s.Pattern(); {
	case text.IsOneOf(pattern, "trace2.normaltarget trace2.perftarget trace2.eventtarget") && s.IsOn():
		return danger{code: reason.GitConfigWrites, does: "write a trace"}
	case s.MakesPartial():
		return danger{reason.GitPartialClone, "fetch the objects it misses", v.fetchesLazily, v.hintAgainstFetch()}
	}
	if d := v.programOf(s); d.code != "" && s.Value != "" && v.repo.Config.Get(s.Key) == s {
		return d
	}
	return danger{}
}

func (v *visit) programOf(s gitprobe.Setting) danger {
	runs := func(does, hint string, affects func(gitprobe.Setting) bool) danger {
		return danger{reason.GitConfigRuns, does, func() bool { return affects(s) }, hint}
	}
	switch s.Pattern() {
	case "core.fsmonitor", "core.usebuiltinfsmonitor":
		if s.IsOn() {
			return runs("start a file system monitor", "add -c "+s.Key+"=false before the subcommand", v.startsMonitor)
		}
	case "diff.external", "diff.*.command":
		return runs("run an external diff", "add --no-ext-diff", v.startsExternalDiff)
	case "diff.*.textconv":
		return runs("run a converter on files", v.hintAgainstConverter(), v.startsConverter)
	case "filter.*.clean", "filter.*.smudge", "filter.*.process":
		if !v.isGenuineLFS(s) {
			return runs("run a filter on files", "", v.startsFilter)
		}
	case "merge.*.driver":
		if v.is("merge-tree") {
			return danger{code: reason.GitConfigRuns, does: "run a merge driver"}
		}
	case "gpg.program", "gpg.*.program":
		// A command that checks a signature asks anyway, with or without this setting.
		return runs("run a program to check signatures", "", func(gitprobe.Setting) bool { return v.added })
	}
	return danger{}
}

func (v *visit) hintAgainstFetch() string {
	if v.Precise && !v.readsNoObject() && v.repo.MayFetch(v.ctx) {
		return "from git 2.45 on, --no-lazy-fetch before the subcommand prevents that"
	}
	return "add --no-lazy-fetch before the subcommand"
}

func (c command) hintAgainstConverter() string {
	switch {
	case c.is("status"):
		return "drop -v"
	case c.is("range-diff"):
		return ""
	}
	return "add --no-textconv"
}

func (v *visit) startsExternalDiff(s gitprobe.Setting) bool {
	// Some versions of git run an external diff for flags such as --stat. They do so only to tell whether a change is
	// ignored, or to set the exit status.
	if v.seeksHazards() && !v.added && !v.printsPatch() && !v.has("--exit-code --quiet "+ignoringChanges) {
		return false
	}
	return v.runsExternalDiff() && (s.Key == "diff.external" || v.mayUseDriver(s.Subsection()))
}

func (v *visit) startsConverter(s gitprobe.Setting) bool {
	return v.convertsText() && !isStockConverter(s) && v.mayUseDriver(s.Subsection())
}

// isStockConverter recognises the converter that Git for Windows ships, which only converts documents.
func isStockConverter(s gitprobe.Setting) bool {
	return s.Scope == "system" && s.Key == "diff.astextplain.textconv" && s.Value == "astextplain"
}

// isStockOnWindows reports whether a setting is part of Git for Windows itself, and so is exempt from the blanket rule.
func (v *visit) isStockOnWindows(s gitprobe.Setting) bool {
	const helpers = "astextplain antiword docx2txt.pl odt2txt pdftotext sed cat"
	return v.disk().OnWindows() && isStockConverter(s) && v.isUsers(s) &&
		(!v.convertsText() || !slices.ContainsFunc(strings.Fields(helpers), func(helper string) bool { return v.shadowed(helper) != nil }))
}

func (v *visit) startsFilter(s gitprobe.Setting) bool {
	return v.mayFilter(s.Subsection()) || v.smudgesForDriver() && v.mayHaveAttribute("filter="+s.Subsection(), true)
}

// startsMonitor reports whether the command may load the index while a monitor's setting is in force.
func (v *visit) startsMonitor(monitor gitprobe.Setting) bool {
	leadsToIndex := func(s gitprobe.Setting) bool {
		return strings.HasPrefix(s.Value, ":") || s.Key == "log.follow" && s.IsOn() && v.isLog() && v.Operands != nil
	}
	return !v.turnsOff(monitor.Key) && (v.readsIndex() || v.mayMeetGitlink() || slices.ContainsFunc(v.repo.Config, leadsToIndex)) && !v.isIdleMonitor(monitor)
}

// mayMeetGitlink reports whether a commit may make git look for .gitmodules in the index. Any past commit may hold a
// submodule. But that counts as a hazard only in a repository that has a submodule now.
func (v *visit) mayMeetGitlink() bool {
	if !v.comparesCommits() || !v.seeksHazards() {
		return v.comparesCommits()
	}
	x, err := v.repo.ReadIndex(v.ctx)
	return err != nil || x.Gitlinks != nil
}

// isIdleMonitor reports whether a setting turns on git's own monitor, but git would not start one. Either it is
// running already, or the user's own configuration turns it on and this build of git lacks it. Before git 2.36,
// the value "true" names a program.
func (v *visit) isIdleMonitor(s gitprobe.Setting) bool {
	const builtInMinor = 36
	if s.Key != "core.fsmonitor" || !text.IsOneOf(strings.ToLower(s.Value), "true yes on 1") {
		return false
	}
	if _, builtIn := v.repo.VersionAtLeast(v.ctx, builtInMinor); !builtIn {
		return false
	}
	socket, err := v.disk().Lstat(path.Join(v.repo.GitDir, "fsmonitor--daemon.ipc"))
	return v.seeksHazards() || v.isUsers(s) && !v.repo.HasMonitor(v.ctx) || err == nil && socket.Mode()&fs.ModeSocket != 0
}

// smudgesForDriver reports whether the command may check a file out to hand it to a converter or an external diff.
func (v *visit) smudgesForDriver() bool {
	return slices.ContainsFunc(v.repo.Config, func(s gitprobe.Setting) bool {
		return s.Pattern() == "diff.*.textconv" && v.convertsText() || text.IsOneOf(s.Pattern(), "diff.external diff.*.command") && v.runsExternalDiff()
	})
}

func (v *visit) fetchesLazily() bool {
	if v.readsNoObject() {
		return false
	}
	if !v.has("--no-lazy-fetch") && !text.IsOneOf(environ.Env(v.Env).Get("GIT_NO_LAZY_FETCH"), "1 true") {
		return true
	}
	return v.repo.MayFetch(v.ctx)
}

// checkMergeDrivers catches the spellings of --remerge-diff that the table cannot see.
func (v *visit) checkMergeDrivers() {
	if !v.isLog() {
		return
	}
	byDefault := v.repo.Config.Get("log.diffmerges")
	for _, use := range v.named("-m --diff-merges") {
		switch style := use.Value.Text; {
		case text.IsOneOf(style, "r remerge"):
			v.report(reason.FlagRuns.At(use.Span, "this makes %s redo merges, with their merge drivers", v.Name))
		case (use.Name == "-m" || text.IsOneOf(style, "on m")) && text.IsOneOf(byDefault.Value, "r remerge"):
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
		if hook := path.Join(dir, indexHook); v.disk().IsExecutable(hook) && !v.excusesHook(hook) && !v.comparesOnlyCommits() {
			v.report(reason.GitHook.At(v.Span, "%s would run the hook %s", v.Name, v.shown(hook)).WithHint(hint))
		}
	}
	for _, s := range v.repo.Config {
		if s.Pattern() == "hook.*.event" && s.Value == indexHook && !v.excuses(s, v.repo.Config.Get("hook."+s.Subsection()+".command")) && !v.comparesOnlyCommits() {
			v.report(reason.GitHook.At(v.Span, "%s makes %s run a hook", v.describe(s), v.Name).WithHint(hint))
		}
	}
}

// describe names a setting so that a person can find it: "diff.external = difft (in .git/config)".
func (v *visit) describe(s gitprobe.Setting) string {
	return s.Masked() + " (in " + cmp.Or(v.shown(v.repo.FileOf(s)), "the environment") + ")"
}
