package gitsafety

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func (v *visit) checkEnvironment() {
	for _, entry := range v.Env {
		if gitprobe.IsUnsafeVariable(entry) {
			v.report(reason.ToolEnvironment.At(v.Span, "%s in the environment can change what git runs, reads or writes", redact.Mask(entry)).
				WithHint("unset it before the agent starts"))
		}
	}
}

// checkLineSettings lets -c set only what changes the look of the output.
func (v *visit) checkLineSettings() {
	const looks = "core.quotepath core.abbrev log.date log.abbrevcommit diff.noprefix diff.mnemonicprefix diff.context diff.algorithm " +
		"status.short status.branch status.showuntrackedfiles grep.linenumber core.whitespace"
	for _, use := range v.Uses(allowlist.GitSetting) {
		key, value, hasValue := strings.Cut(use.Value.Text, "=")
		key = strings.ToLower(key)
		section, _, _ := strings.Cut(key, ".")
		noPager := hasValue && (key == "core.pager" && (value == "" || value == "cat") || section == "pager" && (gitprobe.IsOff(value) || value == "cat"))
		noProgram := hasValue && gitprobe.IsOff(value) && text.IsOneOf(key, "core.fsmonitor core.usebuiltinfsmonitor log.showsignature")
		if !noPager && !noProgram && !text.IsOneOf(key, looks) && !text.IsOneOf(section, "color advice") {
			v.report(reason.FlagRuns.At(use.Value.Span, "-c sets %s, and a setting can make git run a program", redact.Mask(key)).
				WithHint("only settings that change how the output looks pass, such as color.ui and core.quotePath"))
		}
	}
}

// turnsOff reports whether -c sets a key. Use it only for the keys that checkLineSettings accepts with no value but false.
func (c command) turnsOff(key string) bool {
	return slices.ContainsFunc(c.Uses(allowlist.GitSetting), func(use allowlist.Use) bool {
		return strings.HasPrefix(strings.ToLower(use.Value.Text), key+"=")
	})
}

// checkAddedSubcommand looks for an alias or a program that would run in place of a subcommand which is not built into git.
func (v *visit) checkAddedSubcommand() {
	if !v.added && !v.is("lfs version") {
		return
	}
	name, _, _ := strings.Cut(v.sub, " ")
	for _, s := range v.repo.Config {
		if key := strings.TrimSuffix(s.Key, ".command"); strings.EqualFold(key, "alias."+name) || key == "help.autocorrect" && s.IsOn() && !text.IsOneOf(s.Value, "never show") {
			v.report(reason.GitConfigRuns.At(v.Span, "%s can make %s run something else", v.describe(s), v.Name))
		}
	}
	v.report(v.shadowed("git-" + name)...)
}

// checkScript handles the subcommands that are shell scripts in some version of git. It looks for programs and
// functions that would replace those that the script runs.
func (v *visit) checkScript() {
	if !v.is("submodule status", "bisect log") {
		return
	}
	for helper := range strings.FieldsSeq("basename cat envsubst gettext gettext.sh sed uname") {
		v.report(v.shadowed(helper)...)
	}
	for _, entry := range v.Env {
		if name, _, _ := strings.Cut(entry, "="); text.IsOneOf(name, "BASH_FUNC_git%% BASH_FUNC_sed%% BASH_FUNC_basename%% BASH_FUNC_uname%% BASH_FUNC_cd%%") {
			v.report(reason.ShadowedProgram.At(v.Span, "%s is a shell script, and would run the exported function in %s", v.Name, name))
		}
	}
}

// shadowed finds a helper of git that PATH leads to inside the project.
func (v *visit) shadowed(helper string) []reason.Finding {
	for _, from := range slices.Compact([]string{v.repo.Dir, v.repo.Base()}) {
		for _, file := range gitprobe.Candidates(v.Env, from, helper) {
			folder, _ := path.Split(file)
			_, err := v.disk().Stat(file)
			sourced := err == nil && strings.HasSuffix(helper, ".sh")
			if (sourced || v.disk().IsExecutable(file)) && (v.Project.Contains(v.disk().Resolve(from, folder)) || v.Project.Contains(v.disk().Resolve(from, file))) {
				return []reason.Finding{reason.ShadowedProgram.At(v.Span, "%s would run %s, which PATH finds inside the project", v.Name, v.shown(path.Clean(file)))}
			}
		}
	}
	return nil
}
