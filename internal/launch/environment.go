package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the variables that a command inherits.

// CheckEnvironment reports a finding if the command inherits one of the variables. They change the
// behaviour of the program that what names.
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
	w.CheckEnvironment(name, at, "POSIXLY_CORRECT")
	w.CheckAmbient(name, at, "LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES")
	w.CheckEnvironment(name, at, "LD_PROFILE", "LD_DEBUG_OUTPUT", "DYLD_PRINT_TO_FILE", "MallocLogFile")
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
		for _, folder := range world.SplitList(w.Env.Get(variable)) {
			if w.Project.Controls(dir, folder) {
				return variable + "=" + folder
			}
		}
	}
	return ""
}

// CheckSetting judges a variable that is handed to programs. Its effect is recorded by the launch that gets it.
func (w *Walk) CheckSetting(name string, v stream.Value, at reason.Span) effect.Setting {
	setting := effect.Setting{Name: name, Value: v.Arg(at), Harmless: IsHarmlessSetting(name, v)}
	if !setting.Harmless {
		w.Refuse(setting.Finding())
	}
	return setting
}

// CheckSettingFor is CheckSetting for a variable that only one command gets, which may be known to ignore it.
func (w *Walk) CheckSettingFor(argv []allowlist.Arg, name string, v stream.Value, at reason.Span) effect.Setting {
	// An old bash runs a value that looks like a function, and some reading programs are bash scripts.
	plain := v.Class == stream.Known && !strings.Contains(v.Text, "(")
	if plain && program.IsModeVariable(name) && len(argv) > 0 && w.startsNothing(argv[0]) && w.Refines() {
		return effect.Setting{Name: name, Value: v.Arg(at), Harmless: true}
	}
	return w.CheckSetting(name, v, at)
}

// startsNothing reports whether a word names one of the first release's reading programs, and that program hands
// its variables to no other code.
func (w *Walk) startsNothing(word allowlist.Arg) bool {
	if word.Unknown || word.Loose || !program.IsFirstReader(word.Text) || allowlist.Find(w.Policy.Commands, word.Text) != nil {
		return false
	}
	entry := w.tableEntry(word.Text)
	starters := []program.Model{program.Git, program.UsesGit, program.Find, program.Fd, program.Shell}
	return entry.Rest != allowlist.Program && !slices.Contains(starters, entry.Behavior.Model) &&
		(!entry.Builtin || entry.Behavior.Does.Has(program.AlsoProgram))
}

// Export records settings that stand in front of no command.
func (w *Walk) Export(dir string, settings ...effect.Setting) {
	if w.line != nil && settings != nil {
		defer w.begin(effect.Step{Kind: effect.Shell, Dir: dir, Settings: settings})()
		w.step.ObjectTo(settings)
	}
}

// withSettings moves the NAME=value words that env and sudo take before a command to its settings.
func (w *Walk) withSettings(l Launch) Launch {
	end := slices.IndexFunc(l.Argv, func(arg allowlist.Arg) bool { return arg.Loose || !strings.Contains(arg.Text, "=") })
	if end < 0 {
		end = len(l.Argv)
	}
	for _, arg := range l.Argv[:end] {
		var name string
		name, arg.Text, _ = strings.Cut(arg.Text, "=")
		l.Settings = append(l.Settings, w.CheckSettingFor(l.Argv[end:], name, stream.ValueOf(arg), arg.Span))
	}
	l.Argv = l.Argv[end:]
	return l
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
		return text.ConsistsOf(v.Text, text.Digits)
	}
	return false
}
