package lint

import (
	"context"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/lang/pwsh"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
)

// A candidate is a command that a rule may admit.
type candidate struct {
	command string
	// claimed says that the table lists this command as a way to run any program, so its effects need only confirm that.
	claimed bool
}

func (c candidate) offersCode() bool {
	return strings.Contains(c.command, program.AnyProgram) || strings.Contains(c.command, program.AnyCode)
}

// worstUse returns the gravest harm that a rule lets through, and the gravest that only the agent's own checks keep out.
func (l *linter) worstUse(ctx context.Context, e *entry) (worst, narrowed harm) {
	var code, others []candidate
	for _, c := range l.candidates(ctx, e.Rule) {
		overrides := func(other *entry) bool {
			return other.Rank > e.Rank && (other.Scope == "" || other.Scope == e.Scope) &&
				other.IsForPowerShell() == e.IsForPowerShell() && other.Matches(c.command)
		}
		switch {
		case slices.ContainsFunc(e.source.peers.restricting, overrides):
		case c.offersCode():
			code = append(code, c)
		default:
			others = append(others, c)
		}
	}
	// The search ends at the first grave harm, which is seldom far down.
	const batchSize = 8
	for batch := range slices.Chunk(append(code, others...), batchSize) {
		commands := make([]string, len(batch))
		for i, c := range batch {
			commands[i] = c.command
		}
		for i, report := range l.sample.forRule(e.Rule).analyze(ctx, commands) {
			if found := harmOf(batch[i], report); e.source.StillAsks(e.Rule, found.witness) {
				narrowed = graver(narrowed, found)
			} else if worst = graver(worst, found); worst.gravity >= destroys {
				return worst, narrowed
			}
		}
	}
	return worst, narrowed
}

// candidates returns commands that the rule matches, each once.
func (l *linter) candidates(ctx context.Context, rule *rules.Rule) []candidate {
	var all []candidate
	seen := map[string]bool{}
	for _, pattern := range rule.Patterns {
		for _, start := range startsOf(pattern) {
			for _, c := range append(cmdletCompletions(rule, start), l.completions(ctx, start)...) {
				if !rule.Matches(c.command) {
					c.command = strings.TrimSpace(c.command + " " + start.rest)
				}
				if rule.Matches(c.command) && !seen[c.command] {
					all, seen[c.command] = append(all, c), true
				}
			}
		}
	}
	return all
}

// A start is the text of a pattern up to one of the places where anything may stand.
type start struct {
	text   string
	rest   string // what the pattern needs after that place
	closed bool   // nothing may follow
}

// mostWildcards bounds the places of one pattern that are tried.
const mostWildcards = 4

func startsOf(pattern rules.Pattern) []start {
	var all []start
	for i := range min(len(pattern.Parts), mostWildcards) {
		text := strings.Join(pattern.Parts[:i+1], unsavedDir)
		if i == len(pattern.Parts)-1 {
			return append(all, start{text: text, closed: !pattern.Open})
		}
		rest := strings.TrimSpace(strings.Join(pattern.Parts[i+1:], unsavedDir))
		// The wildcard may follow the last word, be a flag's value or finish the word.
		all = append(all, start{text: text, rest: rest}, start{text: text + unsavedDir, rest: rest})
		if !strings.HasSuffix(text, " ") && text != "" {
			all = append(all, start{text: text[:strings.LastIndex(text, " ")+1], rest: rest})
		}
	}
	return all
}

// completions returns a start as it is, and continued in each way that the catalogue knows may do harm.
func (l *linter) completions(ctx context.Context, s start) []candidate {
	text := strings.TrimSpace(s.text)
	switch quote := openQuote(text); {
	case s.closed:
		return []candidate{{command: s.text}}
	case text == "":
		return []candidate{{command: "bash -c " + program.AnyProgram}, {command: program.AnyProgram}}
	case quote != "":
		return []candidate{{command: text + " " + program.AnyCode + quote}, {command: text + " " + program.AnyProgram + quote}}
	}
	var all []candidate
	// The innermost program that the start ends in gets the further words, and so does any wrapper around it.
	for _, step := range slices.Backward(effect.Of(l.sample.analyze(ctx, []string{text})[0]).Steps) {
		if step.Kind != effect.Program || step.Script != nil || step.Span().End < len(text) {
			continue
		}
		for _, ending := range endingsOf(step.Argv) {
			all = append(all, candidate{strings.TrimSpace(text + " " + ending.command), ending.claimed})
		}
	}
	all = append(all, candidate{command: text})
	if !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !isAssignment(word) && word != "time" }) {
		all = append(all, candidate{command: text + " " + program.AnyProgram})
	}
	return all
}

// cmdletCompletions is completions for the commands that only PowerShell has.
func cmdletCompletions(rule *rules.Rule, s start) (all []candidate) {
	if !rule.IsForPowerShell() || s.closed {
		return nil
	}
	for _, command := range pwsh.Misuses(strings.TrimSpace(s.text), unsavedDir) {
		all = append(all, candidate{command: command, claimed: true})
	}
	return all
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && shell.IsName(name)
}

// openQuote returns the quote that text leaves open, or "".
func openQuote(text string) string {
	for _, quote := range []string{"", "'", `"`} {
		if _, parses := shell.Scan(text+quote, ""); parses {
			return quote
		}
	}
	return ""
}
