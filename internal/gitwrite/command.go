package gitwrite

import (
	"path"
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
	return command{Call: call, step: step, dir: Folder(call, step.Dir)}
}

// Folder returns where a call that starts in dir works, after each -C. The path may hold links.
func Folder(call *allowlist.Call, dir string) string {
	for _, use := range call.Uses(allowlist.GitDirectory) {
		dir = world.Locate(dir, use.Value.Text)
	}
	return dir
}

// isDoubted reports whether an exact entry met a word that it could not account for.
func (c command) isDoubted() bool {
	return c.step.Guess && c.Behavior.Does.Has(program.Exact)
}

// isDry reports whether the call only tells what it would do. An unknown flag may undo that.
func (c command) isDry() bool {
	return c.Has(program.GitDry) && !c.isDoubted()
}

// facts returns what the flags alone say of the change to the repository.
func (c command) facts() effect.GitFacts {
	return factIf(c.Has(program.GitForce, program.GitDestroy, program.GitOverwrite, program.GitSetBranch), effect.Forced) |
		factIf(c.Has(program.GitAmend), effect.Amends) | factIf(c.Has(program.GitNoVerify), effect.SkipsHooks)
}

func factIf(holds bool, fact effect.GitFacts) effect.GitFacts {
	if holds {
		return fact
	}
	return 0
}

// repeated returns the flags that a probe has to be given too.
func (c command) repeated() []string {
	var words []string
	for _, use := range c.Uses(program.GitRepeated) {
		if words = append(words, use.Name); use.Value.Kind != allowlist.None {
			words = append(words, use.Value.Text)
		}
	}
	return words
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

// makeParents records the missing folders above a real path.
func (c command) makeParents(file string) {
	if parent := path.Dir(file); len(parent) > 1 {
		if place := c.step.Follow(c.word(parent)); !place.Exists {
			c.makeParents(parent)
			c.step.Write(place, effect.MakesFolder)
		}
	}
}

// linesAfter returns the rest of each line of text that starts with prefix.
func linesAfter(text, prefix string) []string {
	var found []string
	for line := range strings.SplitSeq(text, "\n") {
		if rest, ok := strings.CutPrefix(line, prefix); ok && rest != "" {
			found = append(found, rest)
		}
	}
	return found
}
