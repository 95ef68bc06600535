package launch

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/runner"
)

// noteJob records what a task needs to know of a program that runs code.
func (w *Walk) noteJob(l Launch) {
	word := l.Argv[0]
	_, isFunction := w.Env.Lookup("BASH_FUNC_" + word.Text + "%%")
	if w.step.Remote || isFunction {
		return
	}
	argv, shadow := l.Argv, func() string { return "" }
	if dir, name := path.Split(word.Text); dir == "" || IsSystemBin(dir) {
		workDir := l.Dir
		argv, shadow = slices.Clone(argv), func() string { return w.search(word.Text, workDir).shadow }
		argv[0].Text = name
	}
	if job := runner.Read(argv); job != nil {
		job.Shadow, w.step.Job = shadow, job
		if allowlist.Find(w.Policy.Commands, argv[0].Text) != nil {
			job.Named = 0 // the policy already describes this program, so suggest no task for it
		}
	}
}
