package forms

import (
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
		source = allowlist.Arg{Text: joined(words, `"$1"`), Span: words[0].Span}
		source.Span.End = max(source.Span.End, words[len(words)-1].Span.End)
	}
	return source, source.Text != "" && source.Text != `"$1"`
}

// unknownText stands for the part of a query that is not known until it runs.
const unknownText = "\x00"

func joined(words []allowlist.Arg, unknown string) string {
	texts := make([]string, len(words))
	for i, word := range words {
		if texts[i] = word.Text; word.Unknown {
			texts[i] += unknown
		}
	}
	return strings.Join(texts, " ")
}

// Input returns as much of a step's standard input as stands on the line.
func Input(step *effect.Step) string {
	text, _, _ := strings.Cut(input(step), unknownText)
	return text
}

func input(step *effect.Step) string {
	switch in, from := step.Stdin, step.Stdin.From; {
	case from == nil && (in.Known || strings.HasSuffix(in.Text, "\n")):
		return in.Text
	case from == nil:
		return in.Text + unknownText
	case from.Echoes:
		words := slices.DeleteFunc(slices.Clone(from.Argv[1:]), func(word allowlist.Arg) bool {
			return slices.Contains([]string{"-e", "-n", "--", "%s", `%s\n`}, word.Text)
		})
		return strings.ReplaceAll(joined(words, unknownText), `\n`, "\n")
	case from.Passes != nil && len(from.Argv) == 1:
		return input(from)
	}
	return ""
}

// queries returns each text of the call that may be a query.
func (m Match) queries(step *effect.Step) []string {
	texts := []string{input(step)}
	for _, arg := range m.argv[m.next:] {
		if _, value, attached := strings.Cut(arg.Text, "="); attached && strings.HasPrefix(arg.Text, "--") && !strings.Contains(arg.Text[:len(arg.Text)-len(value)], " ") {
			arg.Text = value
		} else if value, attached, _ := cutFlag(arg, strings.Fields(m.Inline)); attached {
			arg.Text = value
		}
		texts = append(texts, joined([]allowlist.Arg{arg}, unknownText))
	}
	return texts
}
