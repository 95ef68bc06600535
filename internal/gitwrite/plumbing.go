package gitwrite

import (
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// This file has the subcommands that scripts use in place of checkout, reset and branch.

func (v *visit) checkOutIndex() {
	v.guess()
	pathspecs := v.operands()
	if v.Has(program.GitAll) {
		pathspecs = []string{"."}
	}
	if v.Has(program.GitForce) && !v.Has(program.GitNamedFile) && pathspecs != nil {
		v.overwrite(overwriting{pathspecs: pathspecs, overlay: true})
	}
}

func (v *visit) readTree() {
	v.guess()
	if v.Has(program.GitForce) && v.Has(program.GitWorkTree) && !v.isDry() && len(v.Operands) == 1 {
		v.overwrite(overwriting{source: v.treeOf(v.operand(0)), index: true})
	}
}

func (v *visit) updateReference() {
	var facts effect.GitFacts
	reference := v.operand(0)
	if reference == "HEAD" {
		reference = "refs/heads/" + v.currentBranch()
	}
	kind, name, _ := strings.Cut(strings.TrimPrefix(reference, "refs/"), "/")
	if v.Has(program.GitDelete) && text.IsOneOf(kind, "heads tags") && name != "" {
		facts = v.moveReference(kind, []string{name}, "")
	}
	v.record(facts)
	v.runHooks(refHooks)
}
