package sh

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// checkShell judges the shell that runs the whole line, and what it inherits.
func (r *runner) checkShell() {
	if dialectsOf(r.Shell) == nil {
		r.Report(reason.UnknownShell.At(reason.Span{}, "the command would run in %s, whose syntax rocheck does not understand", r.Shell).
			WithHint("have the agent use bash or zsh"))
		return
	}
	_, name := path.Split(r.Shell)
	if name != "zsh" && name != "dash" {
		r.checkBashStartup()
	}
	if (name == "" || name == "zsh") && r.Project != nil {
		r.checkZshStartup()
	}
}

// checkBashStartup judges what bash takes from its environment before it reads the line.
func (r *runner) checkBashStartup() {
	const what = "the shell"
	r.CheckAmbient(what, reason.Span{}, "BASH_ENV")
	r.CheckEnvironment(what, reason.Span{}, "BASH_XTRACEFD")
	for _, list := range [...]string{"SHELLOPTS", "BASHOPTS"} {
		if !areUsualOptions(r.Env.Get(list)) {
			r.CheckEnvironment(what, reason.Span{}, list)
		}
	}
	if strings.ContainsAny(r.Env.Get("PS4"), "`[") || strings.Contains(r.Env.Get("PS4"), "$(") { // tracing evaluates it
		r.CheckEnvironment(what, reason.Span{}, "PS4")
	}
	for _, function := range [...]string{"command_not_found_handle", "export"} {
		if _, defined := r.Env.Lookup("BASH_FUNC_" + function + "%%"); defined {
			r.Report(reason.ShadowedProgram.At(reason.Span{}, "the shell would inherit a function called %s, and may run it", function))
		}
	}
}

// areUsualOptions reports whether a list of bash's options leaves the meaning of a line alone.
func areUsualOptions(list string) bool {
	const usual = ":braceexpand:hashall:interactive-comments:errexit:nounset:pipefail:xtrace:errtrace:emacs:vi:monitor:" +
		"checkwinsize:cmdhist:complete_fullquote:extquote:force_fignore:globasciiranges:globskipdots:histappend:" +
		"hostcomplete:interactive_comments:patsub_replacement:progcomp:promptvars:sourcepath:"
	for option := range strings.SplitSeq(list, ":") {
		if option != "" && !strings.Contains(usual, ":"+option+":") {
			return false
		}
	}
	return true
}

// checkZshStartup reports a finding if zsh would take its start-up file or its functions from the project.
func (r *runner) checkZshStartup() {
	if setting := r.CodeFolderInProject(r.Dir, "FPATH"); setting != "" {
		r.Report(reason.ShadowedProgram.At(reason.Span{}, "zsh could run functions from %s, inside the project", setting))
	}
	if folder := r.Env.Get("ZDOTDIR"); folder != "" && r.Project.Controls(r.Dir, folder) {
		r.CheckEnvironment("the shell", reason.Span{}, "ZDOTDIR")
	}
}
