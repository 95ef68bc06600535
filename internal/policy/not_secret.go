package policy

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// notSecret reads an entry of not-secrets. Unlike a secret it has one reading only, since it loosens.
func (d *decoder) notSecret(v *tomldoc.Value) spelling {
	s := spelling{written: v.Text}
	switch problem := foreignSyntax(v.Text); {
	case strings.Trim(v.Text, "*./ ") == "":
		d.fail(v.Line, "%q does not name any file: write a path such as examples/**/.env", v.Text)
	case !doublestar.ValidatePattern(v.Text):
		d.fail(v.Line, "%q is not a valid pattern: close its brackets, or put a backslash before them", v.Text)
	case problem != "":
		d.warn(v.Line, "the exception %.80q may match nothing, since it %s", v.Text, problem)
	case v.Text != strings.TrimSpace(v.Text):
		d.warn(v.Line, "the exception %.80q may match nothing, since it starts or ends with a blank", v.Text)
	}
	s.add(d.expandHome(v, world.EscapePath(world.RealPath(d.sources.Env.Home()))))
	return s
}

// notSecretPatterns returns exceptions of the layer's for the analyzer. Those of a project's file start at its folder.
func (l *Layer) notSecretPatterns(entries []spelling) []string {
	var patterns []string
	for _, entry := range entries {
		patterns = append(patterns, entry.readings...)
	}
	if l.Dir == "" || patterns == nil {
		return patterns
	}
	anchored := startAt(world.RealPath(l.Dir), patterns)
	return append(slices.DeleteFunc(patterns, func(pattern string) bool { return !path.IsAbs(pattern) }), anchored...)
}
