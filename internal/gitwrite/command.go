package gitwrite

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// A command is a call of git, with the step that its effects go to.
type command struct {
	*allowlist.Call
	step *effect.Step
	dir  string // after each -C; it may hold links
}

func newCommand(step *effect.Step, call *allowlist.Call) command {
	c := command{Call: call, step: step, dir: step.Dir}
	for _, use := range call.Uses(allowlist.GitDirectory) {
		c.dir = world.Locate(c.dir, use.Value.Text)
	}
	return c
}

func (c command) is(models ...program.Model) bool {
	return slices.Contains(models, c.Behavior.Model)
}

// located returns a word that names a file from git's folder, as one that does so from anywhere.
func (c command) located(word allowlist.Arg) allowlist.Arg {
	if c.dir != c.step.Dir {
		word.Text = world.Locate(c.dir, word.Text)
	}
	return word
}

// word returns a word for a path that does not stand on the line.
func (c command) word(path string) allowlist.Arg {
	return allowlist.Arg{Text: path, Span: c.Span}
}

// value returns the value of the last flag that has one of the roles, or "".
func (c command) value(roles ...allowlist.Role) string {
	if uses := c.Uses(roles...); uses != nil {
		return uses[len(uses)-1].Value.Text
	}
	return ""
}

func (c command) operands() []string {
	var words []string
	for _, operand := range c.Operands {
		words = append(words, operand.Text)
	}
	return words
}

// operand returns the operand at an index, or "".
func (c command) operand(index int) string {
	if index < len(c.Operands) {
		return c.Operands[index].Text
	}
	return ""
}

// readFiles records the files that the line names for git to open, such as that of a message.
func (c command) readFiles() {
	for _, value := range c.Values() {
		if value.Kind == allowlist.File && value.Text != "-" || value.Kind == allowlist.Output {
			value.Arg = c.located(value.Arg)
			c.step.Value(c.Call, value)
		}
	}
}

// isOneOf reports whether word is among the space-separated words.
func isOneOf(word, words string) bool {
	return slices.Contains(strings.Fields(words), word)
}
