package gitsafety

import (
	"path"
	"regexp"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// checkPrintedSettings looks for a credential among the settings that git config would print.
func (v *visit) checkPrintedSettings() error {
	if v.has("-f --file") && v.has("--includes") {
		v.report(reason.FlagReads.At(v.named("--includes")[0].Span, "--includes makes %s also print the files that this file includes", v.Name))
		return nil
	}
	settings := v.repo.Config
	var sources []string
	for _, use := range v.Uses(allowlist.GitSelects) {
		sources = append(sources, spell(use)...)
	}
	if sources != nil {
		var err error
		if settings, err = gitprobe.ReadConfig(v.ctx, v.repo.Prober, sources...); err != nil {
			if gitprobe.RefusedFor(err, "No such file or directory", "can only be used inside a git repository") {
				return nil
			}
			return err
		}
	}
	const hint = "name the one setting that you need"
	for _, s := range settings {
		if v.has("--name-only") {
			s.Value = ""
		}
		switch file := v.repo.FileOf(s); {
		case !v.printsKey(s.Key):
		case s.HoldsCredential():
			v.report(reason.GitCredentials.At(v.Span, "%s would print the credential in %s", v.Name, v.describe(s)).WithHint(hint))
		case file != "" && v.isIncludedSecret(file):
			v.report(reason.GitCredentials.At(v.Span, "%s would print from %s, which is a secret", v.Name, v.shown(file)).WithHint(hint))
		}
	}
	return nil
}

// isIncludedSecret reports whether an included file is a secret. It leaves out git's own configuration files, in which
// only the settings that hold a credential are secret.
func (v *visit) isIncludedSecret(file string) bool {
	return !text.IsOneOf(path.Base(file), "config config.worktree .gitconfig") && v.Project.IsSecretFile(file)
}

// printsKey reports whether git config may print the setting with this key.
func (c command) printsKey(key string) bool {
	if len(c.Operands) == 0 {
		return true
	}
	wanted := c.Operands[0].Text
	switch {
	case c.has("--get-urlmatch --url"): // a section, or a key without its address
		section, _, _ := strings.Cut(wanted, ".")
		return strings.HasPrefix(key, strings.ToLower(section)+".")
	case c.has("--get-regexp --regexp"):
		// Escapes and bracket expressions are where the C library's patterns differ from Go's.
		pattern, err := regexp.Compile("(?i)" + wanted)
		return err != nil || strings.ContainsAny(strings.ReplaceAll(wanted, `\.`, ""), `\[{`) || strings.Contains(wanted, "?") || pattern.MatchString(key)
	}
	return strings.EqualFold(wanted, key)
}

// checkPrintedAddresses looks for a credential in what git remote would print,
// which is each address after url.*.insteadOf has rewritten it.
func (v *visit) checkPrintedAddresses() {
	if v.is("remote", "remote show") && !v.has("-v --verbose") {
		return
	}
	for _, remote := range v.repo.Config {
		if !text.IsOneOf(remote.Pattern(), "remote.*.url remote.*.pushurl") || len(v.Operands) > 0 && v.Operands[0].Text != remote.Subsection() {
			continue
		}
		if remote.HoldsCredential() {
			v.reportAddress(remote)
		}
		for _, rule := range v.repo.Config {
			rest, applies := strings.CutPrefix(remote.Value, rule.Value)
			if applies && text.IsOneOf(rule.Pattern(), "url.*.insteadof url.*.pushinsteadof") && redact.Mask(rule.Subsection()+rest) != rule.Subsection()+rest {
				v.reportAddress(rule)
			}
		}
	}
}

func (v *visit) reportAddress(s gitprobe.Setting) {
	v.report(reason.GitCredentials.At(v.Span, "%s would print the credential in %s", v.Name, v.describe(s)).
		WithHint("git remote prints only the names"))
}
