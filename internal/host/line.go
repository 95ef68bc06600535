package host

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/shell"
)

// HookArgv returns the words of a command line that runs rocheck's hook and nothing else, or nil.
func HookArgv(line, home string) []string {
	if argv := shell.Split(HookCommand(line), home); isHook(argv) {
		return argv
	}
	return nil
}

// ElseNothing stands between the look for rocheck and the hook, in a line that does nothing without it.
const ElseNothing = " || exit 0; exec "

// ElseNothingInPowerShell is the same for PowerShell, where the look starts with "if (-not (".
const ElseNothingInPowerShell = ")) { exit 0 }; "

// HookCommand returns a line less the look for its program, if it starts with one, and less PowerShell's call operator.
func HookCommand(line string) string {
	if look, command, found := strings.Cut(line, ElseNothingInPowerShell); found && isPowerShellLook(look) {
		line = command
	}
	line = strings.TrimPrefix(line, "& ")
	look, command, _ := strings.Cut(line, ElseNothing)
	words := shell.Split(strings.TrimSuffix(look, " >/dev/null"), "")
	if command != "" && len(words) == 3 && slices.Contains([]string{"command -v", "test -x"}, words[0]+" "+words[1]) {
		return command
	}
	return line
}

func isPowerShellLook(look string) bool {
	look, found := strings.CutPrefix(look, "if (-not (")
	words := shell.Split(look, "")
	return found && len(words) > 0 &&
		slices.Contains([]string{"Test-Path -LiteralPath", "Get-Command -ErrorAction Ignore"}, strings.Join(words[:len(words)-1], " "))
}

func isHook(argv []string) bool {
	if len(argv) < 2 || argv[1] != "hook" {
		return false
	}
	if name := path.Base(filepath.ToSlash(argv[0])); name == "rocheck" || name == "rocheck.exe" {
		return true
	}
	self, _ := os.Executable() // it may have been given another name
	return filepath.Base(argv[0]) == filepath.Base(self)
}

// OtherHooks returns the hooks, apart from rocheck's own, that could rewrite a call of a tool.
func OtherHooks(settings *rules.Set, tool string) []rules.Hook {
	return slices.DeleteFunc(settings.Hooks(tool), func(hook rules.Hook) bool { return onlyRunsHook(hook.Line) })
}

// onlyRunsHook reports whether a line runs rocheck's hook, perhaps after looking whether it is installed.
func onlyRunsHook(line string) bool {
	statements, whole := shell.Scan(strings.TrimPrefix(line, "& "), "")
	found := false
	for _, statement := range statements {
		switch words := statement.Words; {
		case len(words) == 0:
			return false
		case isHook(words), words[0] == "exec" && isHook(words[1:]):
			found = true
		case slices.Contains([]string{"[", "test", "exit", "true"}, words[0]):
		case len(words) < 2 || words[0] != "command" || words[1] != "-v":
			return false
		}
	}
	return found && whole
}
