package gitwrite

import (
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
)

// guess records what a call may do by its words alone, where no repository can be asked.
func (c command) guess() {
	does := c.Behavior.Does
	c.readFiles()
	if does.Has(program.Connects | program.Sends) {
		c.step.Connect("", c.word(""), c.message())
	}
	if does.Has(program.Interprets) {
		c.step.Doubt(c.Span, "rocheck does not follow the command that %s would run", c.Name)
	}
	if c.is(program.GitConfig) && !isPlainSetting(c.operand(0)) {
		c.step.Does |= program.HooksGit
	}
	if c.Has(program.GitDry) {
		return
	}
	c.step.Add(effect.Effect{Op: effect.Write})
	if does.Has(program.Deletes) || c.is(program.GitCheckout) && c.mayNameFiles() {
		c.step.Add(effect.Effect{Op: effect.Delete})
	}
}

// mayNameFiles reports whether the operands of git checkout may be paths.
func (c command) mayNameFiles() bool {
	if c.Has(program.GitNewBranch, program.GitSetBranch, program.GitOrphan) || len(c.Operands) == 0 {
		return false
	}
	target, _ := c.step.Line().Project.Resolve(c.dir, c.operand(0))
	return c.Dashes || len(c.Operands) > 1 || target.Exists
}

// message names the other end as the line does.
func (c command) message() *effect.Message {
	words := append(strings.Fields(c.Name)[1:], c.operands()...)
	return &effect.Message{To: c.Behavior.To + ": " + redact.Mask(strings.Join(words, " "))}
}
