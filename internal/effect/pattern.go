package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/reason"
)

// A Pattern is a program with some of its words and flags. A policy's `ask` and `[[deny]]` entries name commands in this form.
type Pattern string

// A Suspect is a run of words that may be a command.
type Suspect struct {
	Argv []allowlist.Arg
	Span reason.Span // in the outer command
}

// Find returns where the line first has, or may have, a command that matches.
func (l *Line) Find(p Pattern) (reason.Span, bool) {
	for _, step := range l.Steps {
		if step.Kind == Program && p.Matches(step.Argv) {
			return step.OuterSpan(), true
		}
	}
	for _, suspect := range l.Suspects {
		if p.Matches(suspect.Argv) {
			return suspect.Span, true
		}
	}
	return reason.Span{}, false
}

// Matches reports whether argv has the pattern's program, its words in order, and its flags in any order and any
// spelling. Further arguments in argv make no difference.
func (p Pattern) Matches(argv []allowlist.Arg) bool {
	var own []allowlist.Arg
	for word := range strings.FieldsSeq(string(p)) {
		if own == nil && !sameProgram(word, argv[0].Text) {
			return false
		}
		own = append(own, allowlist.Arg{Text: word})
	}
	if own == nil {
		return false
	}
	want, got := invocationOf(own), invocationOf(argv)
	return want.sameSubcommand(got) && got.hasWords(want) && !slices.ContainsFunc(want.Flags, got.lacks)
}

func sameProgram(a, b string) bool {
	if a, b = path.Base(a), path.Base(b); a == b {
		return true
	}
	entry := catalogue.Reader(a)
	return entry != nil && slices.Contains(entry.Names(), b)
}

// sameSubcommand reports whether two invocations use the same subcommand. git push differs from git stash push and from
// git log push, but docker rm is the same as docker container rm.
func (inv Invocation) sameSubcommand(other Invocation) bool {
	shared := min(inv.Subcommands, other.Subcommands)
	if slices.EqualFunc(inv.Words[:shared], other.Words[:shared], sameWord) {
		return true
	}
	return inv.Model == other.Model && inOrder(inv.Words[:inv.Subcommands], other.Words[:other.Subcommands])
}

// hasWords reports whether inv has the words of want, in order. A word that may be the value of a flag can stand anywhere.
func (inv Invocation) hasWords(want Invocation) bool {
	var ordered []allowlist.Arg
	for _, word := range want.Words {
		mayBeValue := slices.ContainsFunc(want.Flags, func(f Flag) bool { return f.Next == word.Text })
		switch {
		case !mayBeValue:
			ordered = append(ordered, word)
		case !inOrder([]allowlist.Arg{word}, inv.Words) && !slices.ContainsFunc(inv.Flags, func(f Flag) bool { return f.Value == word.Text }):
			return false
		}
	}
	return inOrder(ordered, inv.Words)
}

func inOrder(want, words []allowlist.Arg) bool {
	for _, word := range words {
		if len(want) > 0 && sameWord(want[0], word) {
			want = want[1:]
		}
	}
	return len(want) == 0
}

// sameWord reports whether got is want, or is want with a value, as dd's of=FILE is for "of".
func sameWord(want, got allowlist.Arg) bool {
	return got.Text == want.Text || strings.HasPrefix(got.Text, want.Text+"=")
}

func (inv Invocation) lacks(want Flag) bool {
	lacksName := func(name string) bool {
		return !slices.ContainsFunc(inv.Flags, func(got Flag) bool {
			named := slices.Contains(got.Names, name) || slices.Contains(got.letters(), name)
			return named && (want.Value == "" || want.Value == got.Value || want.Value == got.Next)
		})
	}
	if slices.ContainsFunc(want.Names, func(name string) bool { return !lacksName(name) }) {
		return false
	}
	return want.letters() == nil || slices.ContainsFunc(want.letters(), lacksName)
}
