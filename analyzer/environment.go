package analyzer

import (
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// This file judges the variables that a command inherits.

// checkEnvironment asks if one of the inherited variables, which change what is named, is set.
func (j *judge) checkEnvironment(what string, at reason.Span, variables ...string) {
	for _, name := range variables {
		// POSIXLY_CORRECT counts even when it is empty.
		if inherited, set := j.env.Lookup(name); inherited != "" || set && name == "POSIXLY_CORRECT" {
			j.report(reason.ToolEnvironment.At(at, "%s is set, and changes what %s would do", name, what).
				WithHint("unset it where the agent starts"))
		}
	}
}

// checkLoader judges the variables that act on every program.
func (j *judge) checkLoader(name string, at reason.Span) {
	j.checkEnvironment(name, at, "POSIXLY_CORRECT", "LD_PRELOAD", "LD_AUDIT", "LD_PROFILE", "LD_DEBUG_OUTPUT",
		"DYLD_INSERT_LIBRARIES", "DYLD_PRINT_TO_FILE", "MallocLogFile")
}

// libraryVariables name folders from which the system loads code for any program.
var libraryVariables = [...]string{
	"LD_LIBRARY_PATH", "GCONV_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_VERSIONED_LIBRARY_PATH",
	"DYLD_FRAMEWORK_PATH", "DYLD_FALLBACK_FRAMEWORK_PATH", "DYLD_VERSIONED_FRAMEWORK_PATH", "DYLD_ROOT_PATH",
	"DEVELOPER_DIR", // it picks what the stubs in macOS's /usr/bin start
}

// codeFolderInProject returns NAME=folder for the first of the variables that lists a folder of the project, or "".
func (j *judge) codeFolderInProject(dir string, variables ...string) string {
	for _, variable := range variables {
		for _, folder := range filepath.SplitList(j.env.Get(variable)) {
			if j.isInProject(dir, folder) {
				return variable + "=" + folder
			}
		}
	}
	return ""
}

// checkBashStartup judges what bash takes from its environment before it reads the line.
func (j *judge) checkBashStartup() {
	const what = "the shell"
	j.checkEnvironment(what, reason.Span{}, "BASH_ENV", "BASH_XTRACEFD")
	for _, list := range [...]string{"SHELLOPTS", "BASHOPTS"} {
		if !areUsualOptions(j.env.Get(list)) {
			j.checkEnvironment(what, reason.Span{}, list)
		}
	}
	if strings.ContainsAny(j.env.Get("PS4"), "`[") || strings.Contains(j.env.Get("PS4"), "$(") { // tracing evaluates it
		j.checkEnvironment(what, reason.Span{}, "PS4")
	}
	for _, function := range [...]string{"command_not_found_handle", "export"} {
		if _, defined := j.env.Lookup("BASH_FUNC_" + function + "%%"); defined {
			j.report(reason.ShadowedProgram.At(reason.Span{}, "the shell would inherit a function called %s, and may run it", function))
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

// checkZshStartup asks if zsh would take its start-up file or its functions from the project.
func (j *judge) checkZshStartup() {
	if setting := j.codeFolderInProject(j.Dir, "FPATH"); setting != "" {
		j.report(reason.ShadowedProgram.At(reason.Span{}, "zsh could run functions from %s, inside the project", setting))
	}
	if folder := j.env.Get("ZDOTDIR"); folder != "" && j.isInProject(j.Dir, folder) {
		j.checkEnvironment("the shell", reason.Span{}, "ZDOTDIR")
	}
}
