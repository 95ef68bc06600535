package gitsafety

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// The variables, without their GIT_, that leave a read harmless. Any other asks.
const (
	// These matter only to commands that edit or connect, or with a terminal.
	idleVariables = "EDITOR SEQUENCE_EDITOR PAGER ASKPASS SSH TERMINAL_PROMPT MERGE_AUTOEDIT PROXY_COMMAND ALLOW_PROTOCOL " +
		"PROTOCOL_FROM_USER LFS_SKIP_SMUDGE OPTIONAL_LOCKS NO_LAZY_FETCH ADVICE FLUSH"
	idlePrefixes = "AUTHOR_ COMMITTER_ SSH_ SSL_ HTTP_ PROXY_SSL_"
	// These change the probes just as they change the command. GIT_CONFIG itself does not: it blinds git config alone.
	probedVariables = "CONFIG_NOSYSTEM CONFIG_GLOBAL CONFIG_SYSTEM CONFIG_COUNT CONFIG_PARAMETERS " +
		"CEILING_DIRECTORIES DISCOVERY_ACROSS_FILESYSTEM NO_REPLACE_OBJECTS ATTR_NOSYSTEM"
	probedPrefixes = "CONFIG_KEY_ CONFIG_VALUE_"
	// These belong to shell prompts and CI systems, and git does not read them.
	foreignVariables = "BRANCH LOCAL_BRANCH COMMIT PREVIOUS_COMMIT PREVIOUS_SUCCESSFUL_COMMIT URL DEPTH STRATEGY SUBMODULE_STRATEGY " +
		"PREFIX TOKEN USER USERNAME EMAIL"
	foreignPrefixes = "PS1_ PROMPT_ COMPLETION_"
)

func (v *visit) checkEnvironment() {
	for _, entry := range v.Env {
		name, value, _ := strings.Cut(entry, "=")
		if rest, ok := strings.CutPrefix(name, "GIT_"); ok && !isHarmlessVariable(rest, value) {
			v.report(reason.ToolEnvironment.At(v.Span, "%s in the environment can change what git runs, reads or writes", redact.Mask(entry)).
				WithHint("unset it before the agent starts"))
		}
	}
}

func isHarmlessVariable(name, value string) bool {
	if isOneOf(name, idleVariables+" "+probedVariables+" "+foreignVariables) || strings.HasPrefix(name, "TRACE") && gitprobe.IsOff(value) && name != "TRACE_REDACT" {
		return true
	}
	return slices.ContainsFunc(strings.Fields(idlePrefixes+" "+probedPrefixes+" "+foreignPrefixes), func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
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
		noProgram := hasValue && gitprobe.IsOff(value) && isOneOf(key, "core.fsmonitor core.usebuiltinfsmonitor log.showsignature")
		if !noPager && !noProgram && !isOneOf(key, looks) && !isOneOf(section, "color advice") {
			v.report(reason.FlagRuns.At(use.Value.Span, "-c sets %s, and a setting can make git run a program", redact.Mask(key)).
				WithHint("only settings of appearance pass, such as color.ui and core.quotePath"))
		}
	}
}

// turnsOff reports whether -c sets a key that checkLineSettings lets it set to false alone.
func (c command) turnsOff(key string) bool {
	return slices.ContainsFunc(c.Uses(allowlist.GitSetting), func(use allowlist.Use) bool {
		return strings.HasPrefix(strings.ToLower(use.Value.Text), key+"=")
	})
}

// checkAddedSubcommand looks for what would run in place of a subcommand that is not built into git.
func (v *visit) checkAddedSubcommand() {
	if !v.added {
		return
	}
	name, _, _ := strings.Cut(v.sub, " ")
	for _, s := range v.repo.Config {
		if key := strings.TrimSuffix(s.Key, ".command"); strings.EqualFold(key, "alias."+name) || key == "help.autocorrect" && s.IsOn() && !isOneOf(s.Value, "never show") {
			v.report(reason.GitConfigRuns.At(v.Span, "%s can make %s run something else", v.describe(s), v.Name))
		}
	}
	v.report(v.shadowed("git-" + name)...)
}

// shadowed finds a helper of git that PATH leads to inside the project.
func (v *visit) shadowed(helper string) []reason.Finding {
	for _, from := range slices.Compact([]string{v.repo.Dir, v.repo.Base()}) {
		for _, path := range world.Candidates(v.Env, from, helper) {
			folder, _ := filepath.Split(path)
			if gitprobe.IsExecutable(path) && (v.Project.Contains(gitprobe.Resolve(from, folder)) || v.Project.Contains(gitprobe.Resolve(from, path))) {
				return []reason.Finding{reason.ShadowedProgram.At(v.Span, "%s would run %s, which PATH finds inside the project", v.Name, v.shown(filepath.Clean(path)))}
			}
		}
	}
	return nil
}
