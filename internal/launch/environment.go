package launch

import (
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the variables that a command inherits.

// CheckEnvironment asks if one of the inherited variables, which change what is named, is set.
func (w *Walk) CheckEnvironment(what string, at reason.Span, variables ...string) {
	w.Report(w.environmentFindings(what, at, variables)...)
}

func (w *Walk) environmentFindings(what string, at reason.Span, variables []string) (findings []reason.Finding) {
	for _, name := range variables {
		// POSIXLY_CORRECT counts even when it is empty.
		if inherited, set := w.Env.Lookup(name); inherited != "" || set && name == "POSIXLY_CORRECT" {
			findings = append(findings, reason.ToolEnvironment.At(at, "%s is set, and changes what %s would do", name, what).
				WithHint("unset it where the agent starts"))
		}
	}
	return findings
}

// checkLoader judges the variables that act on every program.
func (w *Walk) checkLoader(name string, at reason.Span) {
	w.CheckEnvironment(name, at, "POSIXLY_CORRECT", "LD_PRELOAD", "LD_AUDIT", "LD_PROFILE", "LD_DEBUG_OUTPUT",
		"DYLD_INSERT_LIBRARIES", "DYLD_PRINT_TO_FILE", "MallocLogFile")
}

// libraryVariables name folders from which the system loads code for any program.
var libraryVariables = [...]string{
	"LD_LIBRARY_PATH", "GCONV_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_VERSIONED_LIBRARY_PATH",
	"DYLD_FRAMEWORK_PATH", "DYLD_FALLBACK_FRAMEWORK_PATH", "DYLD_VERSIONED_FRAMEWORK_PATH", "DYLD_ROOT_PATH",
	"DEVELOPER_DIR", // it picks what the stubs in macOS's /usr/bin start
}

// CodeFolderInProject returns NAME=folder for the first of the variables that lists a folder of the project, or "".
func (w *Walk) CodeFolderInProject(dir string, variables ...string) string {
	for _, variable := range variables {
		for _, folder := range filepath.SplitList(w.Env.Get(variable)) {
			if w.Project.Controls(dir, folder) {
				return variable + "=" + folder
			}
		}
	}
	return ""
}

// CheckSetting judges a variable that is handed to programs.
func (w *Walk) CheckSetting(name string, v stream.Value, at reason.Span) {
	if !IsHarmlessSetting(name, v) {
		w.Report(reason.UnsafeAssignment.At(at, "this value of %s is not known to be harmless to the program", name))
	}
}

// IsHarmlessSetting reports whether a program may be given a variable with this value.
func IsHarmlessSetting(name string, v stream.Value) bool {
	if v.Class != stream.Known {
		return false
	}
	switch name {
	case "LANG", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_NUMERIC", "LC_TIME":
		// In other multibyte encodings a quote or a backslash can be half of a character.
		territory, encoding, _ := strings.Cut(v.Text, ".")
		return v.Text == "C" || v.Text == "POSIX" || shell.IsName(territory) && (encoding == "UTF-8" || encoding == "utf8")
	case "TZ":
		// Anything but a zone's name is a path to read.
		return shell.IsName(strings.NewReplacer("/", "", "+", "", "-", "").Replace(v.Text)) && v.Text[0] != '/'
	case "PAGER", "GIT_PAGER", "GH_PAGER":
		return v.Text == "cat" || v.Text == ""
	case "TERM":
		return v.Text == "dumb"
	case "GIT_OPTIONAL_LOCKS", "GIT_TERMINAL_PROMPT":
		return v.Text == "0"
	case "NO_COLOR", "CLICOLOR", "COLUMNS":
		// zsh evaluates COLUMNS, and after an error in that does not run the command.
		return strings.Trim(v.Text, "0123456789") == ""
	}
	return false
}
