package gitwrite

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// guess records what a call may do by its words alone, where the repository has not told it all.
func (c command) guess() {
	does := c.Behavior.Does
	c.readFiles()
	if does.Has(program.Connects | program.Sends) {
		c.connect("", 0)
	}
	c.doubtCommand()
	if c.is(program.GitConfig) && !isPlainSetting(c.operand(0)) {
		c.step.Does |= program.HooksGit
	}
	if c.isDry() {
		return
	}
	c.step.Note(c.facts(), func() { c.step.Add(effect.Effect{Op: effect.Write}) })
	if c.is(program.GitCheckout) && c.mayNameFiles() && (c.Dashes || len(c.Operands) > 1 || !c.Operands[0].Unknown) {
		c.step.Does |= program.Deletes // a lone word that is not known is more likely a branch
	}
	if does.Has(program.Deletes) && !c.is(program.GitPush) || c.is(program.GitCheckout) && c.mayNameFiles() {
		c.step.Add(effect.Effect{Op: effect.Delete})
	}
}

func (c command) doubtCommand() {
	if c.Behavior.Does.Has(program.Interprets) {
		c.step.Doubt(c.Span, "rocheck does not follow the command that %s would run", c.Name)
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

// replay describes merge, rebase and their like, which stop at unsaved work and may change any other tracked file.
func (v *visit) replay() {
	v.doubtCommand()
	v.record(factIf(v.is(program.GitRebase) && !v.Has(program.GitAbort), effect.Rewinds))
	v.changeUnknownFiles()
	v.runHooks(indexHooks + " " + commitHooks + " pre-merge-commit post-merge post-checkout post-rewrite pre-rebase applypatch-msg pre-applypatch post-applypatch")
	v.runSigner("commit.gpgsign")
	if v.Has(program.GitEdit) {
		v.runEditor()
	}
}

// changeUnknownFiles says that git brings in commits whose files are not known beforehand.
func (v *visit) changeUnknownFiles() {
	v.step.Incomplete("rocheck cannot tell beforehand which files %s would change", v.Name)
	v.step.Add(effect.Effect{Op: effect.Write, Git: effect.Kept})
	v.past.moved = true
}

// maintain describes what changes only git's folder, in ways that are not followed.
func (v *visit) maintain() {
	if v.Behavior.Does.Has(program.Connects) {
		v.connect("", 0)
	}
	if v.isDry() {
		return
	}
	v.record(factIf(!v.is(program.GitRecords) || v.Has(program.GitForce), effect.Strands) | factIf(v.is(program.GitRewrites), effect.Rewinds))
	if v.is(program.GitRewrites) {
		v.step.Add(effect.Effect{Op: effect.Write})
	}
	v.runHooks(indexHooks + " " + refHooks)
}

// DescribeElsewhere records the connection of a call on another machine, whose repository cannot be asked.
func DescribeElsewhere(step *effect.Step, call *allowlist.Call) {
	newCommand(step, call).connect("", 0)
}
