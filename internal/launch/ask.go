package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// longestMatched bounds the words of a command that are matched against a pattern. In a long text a command may start
// at any word, so the work would otherwise be quadratic.
const longestMatched = 256

// checkAskList applies the policy's ask list to a command.
func (w *Walk) checkAskList(argv []allowlist.Arg) {
	for _, rule := range w.Policy.Ask {
		if w.spells(rule, argv) || effect.Pattern(rule).Matches(argv[:min(len(argv), longestMatched)]) {
			w.Report(policyrule.Mark(reason.PolicyAsk.At(argv[0].Span, "your policy has %s on its ask list", rule), "ask", rule))
		}
	}
}

// spells reports whether argv has a rule's program and then its words in order, whatever they mean there.
func (w *Walk) spells(rule string, argv []allowlist.Arg) bool {
	words := strings.Fields(rule)
	if len(words) == 0 || !w.sameProgram(words[0], argv[0].Text) {
		return false
	}
	words = words[1:]
	for _, arg := range argv[1:] {
		if len(words) > 0 && (arg.Text == words[0] || strings.HasPrefix(arg.Text, words[0]+"=")) {
			words = words[1:]
		}
	}
	return len(words) == 0
}

func (w *Walk) sameProgram(a, b string) bool {
	a, b = path.Base(a), path.Base(b)
	entry := w.tableEntry(a)
	return a == b || entry != nil && slices.Contains(entry.Names(), b)
}

// suspect takes note of words that may be a command, though the walk does not follow them.
func (w *Walk) suspect(argv []allowlist.Arg) {
	w.checkAskList(argv)
	w.line.Suspects = append(w.line.Suspects, effect.Suspect{Argv: argv, Span: w.step.OuterSpan()})
}

// SeekCommands handles a line that could not be followed everywhere. It looks for commands among the line's bare words,
// so that the policy's `ask` and `[[deny]]` entries still match.
func (w *Walk) SeekCommands(command string) {
	if w.line != nil {
		w.line.Source = command
	}
	if w.line == nil || !slices.ContainsFunc(w.line.Effects, effect.Effect.Unfollowed) {
		return
	}
	whole := reason.Span{End: len(command)}
	w.suspectUnfollowed(command)
	if w.Project == nil || w.Policy.Ask == nil {
		return
	}
	words := bareWords(command, whole)
	w.Hide(func() {
		for i := range words {
			w.checkAskList(words[i:])
		}
	})
}

// suspectUnfollowed takes note of the commands that may stand in the parts that were not followed.
func (w *Walk) suspectUnfollowed(command string) {
	seen := map[string]bool{}
	for _, e := range w.line.Effects {
		if !e.Unfollowed() {
			continue
		}
		source, span := unfollowedText(e, command), e.Step.OuterSpan()
		if seen[source] {
			continue
		}
		seen[source] = true
		for part := range strings.FieldsFuncSeq(strings.ReplaceAll(source, "\\\n", ""), func(r rune) bool { return strings.ContainsRune("\n;&|", r) }) {
			words := bareWords(part, span)
			for i := range words {
				w.line.Suspects = append(w.line.Suspects, effect.Suspect{Argv: words[i:min(len(words), i+longestMatched)], Span: span})
			}
		}
	}
}

// unfollowedText returns the text in which an effect may hide a command.
func unfollowedText(e effect.Effect, command string) string {
	code := e.Finding.Code
	takesCode := e.Step.Does.Has(program.Interprets) || e.Step.Model == program.Shell || code == reason.FlagRuns || code == reason.ScriptRuns
	switch {
	case takesCode:
		return wordsOf(e.Step) + "\n" + e.Step.Stdin.Text + "\n" + wordsOf(e.Step.Stdin.From)
	case code == reason.TooComplex, e.Step.Kind == effect.Shell && code != reason.UnknownValue:
		return command
	}
	return ""
}

func wordsOf(step *effect.Step) string {
	if step == nil {
		return ""
	}
	var words []string
	for _, arg := range step.Argv {
		words = append(words, arg.Text)
	}
	return strings.Join(words, " ")
}

func bareWords(source string, span reason.Span) []allowlist.Arg {
	var words []allowlist.Arg
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`'\"\\", r) }) {
		words = append(words, allowlist.Arg{Text: word, Span: span})
	}
	return words
}
