package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"
)

// Tagline says what rocheck is.
const Tagline = "rocheck checks the shell commands of coding agents: routine work passes, and real harm prompts."

// version is set by the release build.
var version string

// Version returns the release, or else the module version that the binary was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func printOverview(w io.Writer) {
	fmt.Fprintf(w, "%s\n\nUsage: rocheck COMMAND [FLAGS]\n\nCommands:\n", Tagline)
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-10s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, `
To start, run 'rocheck init' in a project. It writes a policy, which says what may run without
a prompt, and installs the hook, through which your agent consults rocheck before each command.

Examples:
  rocheck init
  rocheck check 'git log --oneline | head'
  rocheck explain flag-writes

Exit status: 0 for allow or success, 1 for ask or a failed check, 2 for bad usage or input.
'rocheck COMMAND --help' tells more, and 'rocheck --version' prints the version.
`)
}

func (c command) printHelp(w io.Writer, flags *pflag.FlagSet) {
	fmt.Fprintf(w, "Usage: %s\n\n%s.\n", c.definition().Usage, c.summary)
	if c.details != "" {
		fmt.Fprintf(w, "\n%s\n", c.details)
	}
	if flags.HasFlags() {
		fmt.Fprintf(w, "\nFlags:\n%s", FlagUsages(flags))
	}
	fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(c.examples, "\n  "))
}

// FlagUsages lists flags for a help text.
func FlagUsages(flags *pflag.FlagSet) string {
	definitions, column := flagDefinitions(flags), 0
	for _, flag := range definitions {
		column = max(column, len(flag.spelling()))
	}
	var list strings.Builder
	for _, flag := range definitions {
		fmt.Fprintf(&list, "  %-*s  %s\n", column, flag.spelling(), flag.Usage)
	}
	return list.String()
}

func (f FlagDefinition) spelling() string {
	long := strings.TrimSpace("--" + f.Name + " " + f.Value)
	if f.Shorthand == "" {
		return long
	}
	return "-" + f.Shorthand + ", " + long
}
