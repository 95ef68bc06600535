package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
)

// macTools come with macOS. Their entries follow Apple's manuals.
var macTools = []*Command{
	{
		Name:     "plutil",
		Summary:  "check or print property lists, on macOS",
		Style:    Words,
		Flags:    []Flag{{Names: "-lint -p -s"}},
		Rest:     File,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "otool",
		Summary:  "show the structure of Mach-O files, on macOS",
		Flags:    []Flag{{Names: "-L -D -l -h -f -t -v -V"}},
		Rest:     File,
		Check:    checkNoResponseFile,
		Behavior: program.Behavior{Inspect: program.ObjectFiles},
	},
	{
		Name:     "lipo",
		Summary:  "list the architectures of a program, on macOS",
		Style:    Words,
		Flags:    []Flag{{Names: "-info -detailed_info -archs"}},
		Rest:     File,
		Check:    checkNoResponseFile,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "xattr",
		Summary:  "print extended attributes, on macOS",
		Flags:    []Flag{{Names: "-l -p -s -v -x"}},
		Rest:     Path, // with -p, the first is an attribute's name
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:    "mdls",
		Summary: "print what Spotlight knows of files, on macOS",
		Style:   Words,
		Flags:   []Flag{{Names: "-raw"}, {Names: "-name", Value: Text}},
		Rest:    File,
	},
	{
		Name:     "xcode-select",
		Summary:  "print where the developer tools are, on macOS",
		Style:    Words,
		Flags:    []Flag{{Names: "-p --print-path -v --version"}},
		Behavior: program.Behavior{Does: program.SomeForms},
	},
}
