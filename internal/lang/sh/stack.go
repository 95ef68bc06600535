package sh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// folderStack is the name under which a state lists the folders that pushd has saved on this line.
const folderStack = "+"

// pushd is like cd, but also saves the folder that it leaves.
func (r *runner) pushd(call *allowlist.Call, s state) flow {
	if r.dialect == shell.POSIX || len(call.Operands) == 0 || strings.HasPrefix(call.Operands[0].Text, "-") {
		r.Report(reason.UnknownValue.At(call.Span, "where this pushd leads depends on the shell").WithHint("use cd, and name the folder"))
		return unchanged(s)
	}
	result := r.cd(call, s)
	stack := slices.Concat(s.lists[folderStack], []allowlist.Arg{{Text: s.pwd}})
	return result.onSuccess(func(after state) state {
		if slices.Contains(stack, allowlist.Arg{Text: after.pwd}) { // zsh is often configured to drop duplicates from the stack
			return after
		}
		return after.withList(folderStack, stack)
	})
}

func (r *runner) popd(call *allowlist.Call, s state) flow {
	stack := s.lists[folderStack]
	if len(stack) == 0 || slices.ContainsFunc(stack, isLoose) {
		r.Report(reason.UnknownValue.At(call.Span, "where this popd leads depends on the shell's history").
			WithHint("join it to its pushd with &&, with no cd between them"))
		return unchanged(s)
	}
	back, last := *call, len(stack)-1
	back.Operands = []allowlist.Value{{Arg: allowlist.Arg{Text: stack[last].Text, Span: call.Span}}}
	return r.cd(&back, s.withList(folderStack, nil)).onSuccess(func(after state) state { return after.withList(folderStack, stack[:last]) })
}

// movedTo returns the state after a cd. The folder stack is then no longer known, since zsh is often
// configured to push at every cd.
func (s state) movedTo(pwd, dir string) state {
	if s = s.with("OLDPWD", stream.Text(s.pwd)); s.lists[folderStack] != nil {
		s = s.withList(folderStack, nil)
	}
	s.pwd, s.dir = pwd, dir
	return s
}
