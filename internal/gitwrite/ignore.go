package gitwrite

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
)

// withoutNewlyIgnored leaves out the untracked secrets that the line has added to a .gitignore by then.
// That is a guess, so the effects are no longer complete.
func (v *visit) withoutNewlyIgnored(changes []change) []change {
	patterns := v.newIgnorePatterns()
	return slices.DeleteFunc(changes, func(c change) bool {
		ignores := func(pattern string) bool { return mayIgnore(pattern, c.Name) }
		if !c.Untracked || c.staged || !slices.ContainsFunc(patterns, ignores) || !v.step.Line().Project.IsSecretFile(v.repo.Tracked(c.Name)) {
			return false
		}
		v.step.Doubt(v.Span, "%s would include the secret %s, unless it is ignored by then", v.Name, c.Name)
		return true
	})
}

// newIgnorePatterns returns the words that earlier steps print into a .gitignore.
func (v *visit) newIgnorePatterns() []string {
	var patterns []string
	for _, step := range v.step.Line().Steps {
		if out := step.Stdout; out == nil || out.Sink != effect.Redirected || path.Base(out.File.Text) != ".gitignore" {
			continue
		}
		patterns = append(patterns, strings.Fields(step.Stdin.Text)...)
		for i := 1; step.Echoes && i < len(step.Argv); i++ {
			patterns = append(patterns, strings.Fields(strings.ReplaceAll(step.Argv[i].Text, `\n`, " "))...)
		}
	}
	return patterns
}

// mayIgnore reports whether a pattern fits a file or a folder above it, by its path from the top or by its name.
func mayIgnore(pattern, name string) bool {
	pattern = strings.Trim(pattern, "/")
	for ; name != "." && name != "/"; name = path.Dir(name) {
		byPath, _ := path.Match(pattern, name)
		if byName, _ := path.Match(pattern, path.Base(name)); byPath || byName {
			return true
		}
	}
	return false
}
