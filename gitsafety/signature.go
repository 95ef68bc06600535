package gitsafety

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// checkSignatures finds whatever makes git verify a signature, and so run gpg.
func (v *visit) checkSignatures() {
	if v.is("branch", "tag", "for-each-ref") {
		v.checkRefFormats()
		return
	}
	for _, use := range v.Uses(allowlist.GitFormat) {
		if hasPlaceholder(use.Value.Text, "G") {
			v.report(reason.GitSignature.At(use.Span, "%%G in this format makes %s run gpg or ssh-keygen", v.Name))
		}
		v.checkNamedFormat(use.Value.Text)
	}
	if !v.isLog() && !v.added {
		return
	}
	if s := v.repo.Config.Get("log.showsignature"); s.IsOn() && !v.has("--no-show-signature") && !v.turnsOff(s.Key) {
		v.reportSignature(s, "add --no-show-signature")
	}
	if s := v.repo.Config.Get("format.commitlistformat"); v.is("format-patch") && hasPlaceholder(s.Value, "G") { // for the cover letter
		v.reportSignature(s, "")
	}
	if s := v.repo.Config.Get("format.pretty"); !v.Has(allowlist.GitFormat) {
		if hasPlaceholder(s.Value, "G") {
			v.reportSignature(s, "add --pretty=medium")
		}
		v.checkNamedFormat(s.Value)
	}
}

func (v *visit) reportSignature(s gitprobe.Setting, hint string) {
	if v.isSeries() || v.added { // these subcommands lack the flags of git log
		hint = ""
	}
	// If the user's own settings turn signatures on, that is a hazard only if the repository chooses the program.
	chosen := slices.ContainsFunc(v.repo.Config, func(s gitprobe.Setting) bool {
		return text.IsOneOf(s.Pattern(), "gpg.program gpg.*.program") && !v.excuses(s)
	})
	if chosen || !v.excuses(s) {
		v.report(reason.GitSignature.At(v.Span, "%s makes %s run gpg or ssh-keygen", v.describe(s), v.Name).WithHint(hint))
	}
}

func (v *visit) checkNamedFormat(name string) {
	for _, s := range namedFormats(v.repo.Config, name) {
		if hasPlaceholder(s.Value, "G") {
			v.reportSignature(s, "")
		}
	}
}

// namedFormats follows a format's name through pretty.*. Git takes any
// prefix of a name in any letter case, and one name may stand for another.
func namedFormats(c gitprobe.Config, name string) []gitprobe.Setting {
	var formats []gitprobe.Setting
	followed := map[string]bool{"": true}
	for names := []string{strings.ToLower(name)}; len(names) > 0; names = names[1:] {
		if followed[names[0]] {
			continue
		}
		followed[names[0]] = true
		for _, s := range c {
			if strings.HasPrefix(strings.ToLower(s.Key), "pretty."+names[0]) {
				formats, names = append(formats, s), append(names, strings.ToLower(s.Value))
			}
		}
	}
	return formats
}

func hasPlaceholder(format, letter string) bool {
	// Not even %% is skipped: after a modifier, as in %+%%G?, git pairs them differently.
	return slices.ContainsFunc([]string{"%", "%+", "%-", "% "}, func(start string) bool { return strings.Contains(format, start+letter) })
}

func (v *visit) checkRefFormats() {
	for _, use := range v.Uses(allowlist.GitFormat) {
		switch format := use.Value.Text; {
		case hasAtom(format, "signature"):
			v.report(reason.GitSignature.At(use.Span, "the signature field makes %s run gpg or ssh-keygen", v.Name))
		case hasAtom(format, "raw") && use.Name == "--format":
			v.report(reason.GitUnnamedBlob.At(use.Span, "the raw field prints whatever a reference points to, a file included"))
		}
	}
	for _, s := range v.repo.Config { // every sort key counts, not only the last
		if s.Key == v.sub+".sort" && hasAtom(s.Value, "signature") {
			v.reportSignature(s, "")
		}
	}
}

// hasAtom reports whether a reference format, or a sort key, uses a field.
func hasAtom(format, atom string) bool {
	if !strings.Contains(format, "%(") {
		return strings.Contains(format, atom)
	}
	return strings.Contains(format, "%("+atom) || strings.Contains(format, "%(*"+atom) ||
		strings.HasPrefix(strings.TrimLeft(format, "-*"), atom)
}
