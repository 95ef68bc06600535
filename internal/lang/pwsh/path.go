package pwsh

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// pathBinding returns -Path or -LiteralPath.
func (c *call) pathBinding() (b binding, literal, given bool) {
	if b, given = c.get("LiteralPath"); given {
		return b, true, true
	}
	b, given = c.get("Path")
	return b, false, given
}

// spell returns the file that a path means to a cmdlet. On every system, a backslash separates folders. A .. is removed
// as text, starting from the folder as the shell spells it.
func (s site) spell(name string, at reason.Span) (word allowlist.Arg, ok bool) {
	name = s.withHome(name)
	drive, _, hasDrive := strings.Cut(name, ":")
	switch {
	case hasDrive && strings.EqualFold(drive, "Env"):
		s.revealEnvironment(name, at)
		return word, false
	case hasDrive && (!s.windows || len(drive) > 1 && !strings.ContainsAny(drive, `/\.`)):
		return word, s.Report(reason.OutsideProject.At(at, "%s may name a drive or a provider of PowerShell's, which is outside the project", name))
	case strings.HasPrefix(name, "~"), strings.TrimSpace(name) != name:
		return word, s.Report(reason.UnresolvedPath.At(at, "cannot tell where %q leads: versions of PowerShell differ on it", name))
	case s.windows:
		return allowlist.Arg{Text: s.Project.NativeName(s.PWD, name), Span: at}, true
	}
	if name = path.Clean(strings.ReplaceAll(name, `\`, "/")); name == ".." || strings.HasPrefix(name, "../") {
		name = path.Join(s.PWD, name)
	}
	return allowlist.Arg{Text: name, Span: at}, true
}

// withHome replaces a leading ~ with the home folder, if that is known.
func (r *runner) withHome(name string) string {
	if home := r.home(); home.known && (name == "~" || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, `~\`)) {
		return home.texts[0] + name[1:]
	}
	return name
}

func (s site) revealEnvironment(name string, at reason.Span) {
	variable := strings.TrimLeft(name[len("Env:"):], `/\`)
	if s.step != nil && (variable == "" || hasWildcard(variable)) && s.job < firstChange && s.job != looks {
		s.step.Endanger(program.PrintsEnvironment, s.name+" would print the environment, with any credential in it", "")
	}
	s.Report(reason.CommandReveals.At(at, "%s stands for the environment, which may hold a secret", name))
}

// targets returns the files that a value names. Its wildcards are expanded unless literal is set. An
// unknown value gives one unknown word.
func (s site) targets(v value, at reason.Span, literal bool) []allowlist.Arg {
	if v = s.asText(v); !v.known {
		return []allowlist.Arg{{Unknown: true, Span: at}}
	}
	var words []allowlist.Arg
	for _, name := range v.texts {
		word, ok := s.spell(name, at)
		switch {
		case !ok || !s.Advance():
		case literal || !hasWildcard(name):
			words = append(words, word)
		default:
			matches := s.expand(word, name)
			if words = append(words, stream.LooseArgs(matches, word)...); matches == nil || strings.Contains(name, "[") {
				words = append(words, word) // some cmdlets fall back on the name as it stands
			}
		}
	}
	return words
}

// named returns the files that a call's path parameter names, and those that are piped to it.
func (s site) named() []allowlist.Arg {
	var words []allowlist.Arg
	b, literal, given := s.pathBinding()
	if given {
		words = s.targets(b.value, b.at, literal)
	}
	return slices.Concat(words, s.piped())
}

// piped returns the files that a call takes from its input.
func (s site) piped() []allowlist.Arg {
	at := s.word.Span
	switch in := s.in.value; {
	case in.isEmpty(), s.job == searches && in.shape >= objects, s.job == replaces, s.job == appends, s.job == tees:
		return nil
	case in.shape == files:
		return s.targets(in.asData(), at, true)
	default: // a string is a path, and so is any property that is called Path
		return s.targets(in, at, false)
	}
}
