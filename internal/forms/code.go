package forms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// Code returns the words from which the form takes its code, and whether they are the value of an Inline flag.
func (m Match) Code() (words []allowlist.Arg, inline bool) {
	if m.Runs == program.OwnArgv {
		return m.argv[m.next-1:], false
	}
	skip, inlineFlags, valued := m.Skip, strings.Fields(m.Inline), strings.Fields(m.Valued)
	for rest := m.argv[m.next:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		value, attached, isInline := cutFlag(arg, inlineFlags)
		switch {
		case isInline && attached && (len(value) > maxBundle || len(rest) == 1):
			arg.Text = value
			return []allowlist.Arg{arg}, true
		case isInline && m.Runs == program.Argv:
			return rest[1:], true
		case isInline:
			return rest[1:min(2, len(rest))], true
		case slices.Contains(valued, arg.Text) && len(rest) > 1:
			rest = rest[1:]
		case arg.Text == "--" && m.Runs != program.Script:
			if skip == 0 || len(rest) < 3 || m.Elsewhere {
				return rest[1:], false
			}
		case isFlag(arg):
		case skip > 0:
			skip--
		default:
			return rest, false
		}
	}
	return nil, false
}

// Source returns the shell source of a form that runs some. The parts that are not known become a variable.
func (m Match) Source(step *effect.Step) (source allowlist.Arg, found bool) {
	words, inline := m.Code()
	switch {
	case !inline && m.Inline != "" && !m.Elsewhere:
		return source, false
	case len(words) == 0:
		source = allowlist.Arg{Text: Input(step), Span: step.Span()}
	default:
		source = allowlist.Arg{Text: AsSource(joined(step, words)), Span: words[0].Span}
		source.Span.End = max(source.Span.End, words[len(words)-1].Span.End)
	}
	return source, source.Text != "" && source.Text != unknownSource
}

// unknownSource is shell source whose value is never known.
const unknownSource = "${9}"

// AsSource turns the outline of a text into shell source.
func AsSource(outline string) string {
	return strings.ReplaceAll(outline, effect.Gap, unknownSource)
}

func joined(step *effect.Step, words []allowlist.Arg) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = step.Outline(word)
	}
	return strings.Join(texts, " ")
}

// Input returns as much of a step's standard input as stands on the line, as shell source.
func Input(step *effect.Step) string {
	if text := input(step); text != effect.Gap {
		return AsSource(text)
	}
	return ""
}

func input(step *effect.Step) string {
	switch in, from := step.Stdin, step.Stdin.From; {
	case from == nil:
		return cmp.Or(in.Outline, in.Text)
	case from.Echoes:
		words := slices.DeleteFunc(slices.Clone(from.Argv[1:]), func(word allowlist.Arg) bool {
			return slices.Contains([]string{"-e", "-n", "--", "%s", `%s\n`}, word.Text)
		})
		return strings.ReplaceAll(joined(from, words), `\n`, "\n")
	case from.Passes != nil && len(from.Argv) == 1:
		return input(from)
	}
	return ""
}

// FindAnswered is [Find] for a step, whose input may answer its question as --yes would.
func FindAnswered(forms []program.Form, argv []allowlist.Arg, step *effect.Step) Match {
	if from := step.Stdin.From; from != nil && from.Name == "yes" || matches("y|yes", strings.TrimSpace(input(step))) {
		if m := Find(forms, append(slices.Clip(argv), allowlist.Arg{Text: "--yes"})); m.Harm == program.Destroys {
			m.argv = argv
			return m
		}
	}
	return Find(forms, argv)
}

// queries returns each text of the call that may be a query.
func (m Match) queries(step *effect.Step) []string {
	texts := []string{input(step)}
	for _, arg := range m.argv[m.next:] {
		if flag, value, attached := strings.Cut(arg.Text, "="); attached && strings.HasPrefix(flag, "--") && !strings.Contains(flag, " ") {
			arg.Text = value
		} else if value, attached, _ := cutFlag(arg, strings.Fields(m.Inline)); attached {
			arg.Text = value
		}
		texts = append(texts, step.Outline(arg))
	}
	return texts
}
