package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file has what Windows changes about starting a program. Package world has its paths.

// fromWindows returns the request with its paths in rocheck's form.
func (r Request) fromWindows(system world.System) Request {
	r.Dir, r.Root, r.Env = system.FromNative(r.Dir), system.FromNative(r.Root), world.ShellEnvironment(system, r.Env)
	dir, shell := path.Split(system.FromNative(r.Shell))
	r.Shell = dir + strings.TrimSuffix(strings.ToLower(shell), ".exe")
	return r
}

func (s *Session) isEnteredByLink() bool {
	route, err := s.Project.Route("/", s.Dir, false)
	return err != nil || route.Links != nil
}

// withPlainProgram gives a program the name that the table knows, since GIT.EXE is git.
func (w *Walk) withPlainProgram(l Launch) Launch {
	word := l.Argv[0]
	dir, name := path.Split(w.Project.Spell(word.Text))
	if plain := strings.TrimSuffix(strings.ToLower(name), ".exe"); catalogue.Known(plain) != nil || w.IsInTable(plain) {
		name = plain
	}
	if word.Unknown || dir+name == word.Text {
		return l
	}
	word.Text = dir + name
	l.Argv, l.External = append([]allowlist.Arg{word}, l.Argv[1:]...), true
	return l
}

// respellValues converts the paths of a call to rocheck's form, and reports whether one had a backslash. It
// leaves the paths of a reading program other than git as they are, since such a program prints them and
// matches patterns against them.
func (w *Walk) respellValues(call *allowlist.Call) (backslash bool) {
	if !w.Project.OnWindows() {
		return false
	}
	changes := call.Program.Behavior.Model == program.Git || call.Behavior.Does.Has(program.Exact|looseTraits)
	respell := func(value *allowlist.Value) {
		switch {
		case value.Unknown || !mayNameFile(value.Kind):
		case w.Native && strings.HasPrefix(value.Text, "/"):
			// A native program starts such a path at the top of the drive, and a tool of Git Bash does not. Spelling it
			// with a backslash makes it ask.
			value.Text = `\` + value.Text[1:]
		case changes:
			backslash = backslash || strings.Contains(value.Text, `\`)
			value.Text = w.Project.Spell(value.Text)
		}
	}
	for i := range call.Flags {
		respell(&call.Flags[i].Value)
		respell(&call.Flags[i].Second)
	}
	for _, values := range [...][]allowlist.Value{call.Operands, call.Stray} {
		for i := range values {
			respell(&values[i])
		}
	}
	return backslash
}

func mayNameFile(kind allowlist.Kind) bool {
	return kind.IsPath() || kind == allowlist.Output || kind == program.TouchedFile || kind == program.RemovedFile ||
		kind == allowlist.Revision || kind == allowlist.Pathspec
}

// checkWindowsProgram judges the arguments that a program may parse a second time. On Windows a program gets one
// string, which it splits and may expand itself. A script is run by a second shell.
func (w *Walk) checkWindowsProgram(call *allowlist.Call, executable string, l Launch) {
	if !w.Project.OnWindows() || call.Program.Builtin {
		return
	}
	name := l.Argv[0].Text
	if ending := path.Ext(executable); w.Native && executable != "" && !strings.EqualFold(ending, ".exe") {
		w.Report(reason.ShadowedProgram.At(l.Argv[0].Span, "%s would run the script %s, whose shell reads the arguments again", name, executable))
		return
	}
	if w.Native && isSystemNamesake(executable) {
		w.Report(reason.ShadowedProgram.At(l.Argv[0].Span, "%s would run %s, which is another program of that name", name, world.ToWindows(executable)))
		return
	}
	// Git Bash puts its own tools on PATH, and hands them their arguments one by one.
	isOwnTool := executable == "" || w.Project.IsGitBashTool(executable)
	if isOwnTool && !w.Native || !isOwnTool && takesWildcardsLiterally(call) {
		return
	}
	special := "*?"
	if isOwnTool {
		special = `*?[{"'`
	}
	for _, arg := range l.Argv[1:] {
		if arg.Unknown && w.Native || strings.ContainsAny(arg.Text, special) || isOwnTool && strings.IndexAny(arg.Text, "@~") == 0 {
			w.Report(reason.AmbiguousSyntax.At(arg.Span, "on Windows %s may expand %s to the names or the contents of files", name, arg.Text))
		}
	}
}

// isSystemNamesake reports whether a program belongs to Windows, and only shares its name with one in the table.
// Examples are find, sort, expand and the bash of WSL.
func isSystemNamesake(executable string) bool {
	folder, name := path.Split(strings.ToLower(executable))
	return strings.HasSuffix(folder, "/system32/") && !slices.Contains([]string{"hostname.exe", "whoami.exe", "curl.exe", "tar.exe"}, name)
}

// takesWildcardsLiterally reports whether a call is of a native program that is built not to expand wildcards.
func takesWildcardsLiterally(call *allowlist.Call) bool {
	model := call.Program.Behavior.Model
	return model == program.Git || model == program.Ripgrep || call.Behavior.Model == program.UsesGit || model == program.UsesGit
}
