package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// macTools come with macOS. Their entries follow Apple's manuals.
var macTools = []*Command{
	{
		Name:     "plutil",
		Summary:  "check or print property lists, on macOS",
		Style:    Words,
		Flags:    []Flag{{Names: "-lint -p -s -r"}, {Names: "-convert -o", Value: Source}, {Names: "-extract", Value: Source, Second: Source}},
		Rest:     File,
		Check:    checkPlutil,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "otool",
		Summary:  "show the structure of Mach-O files, on macOS",
		Flags:    []Flag{{Names: "-L -D -l -h -f -t -v -V -I -d -o -r -X"}},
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
		Flags:   []Flag{{Names: "-raw"}, {Names: "-name -nullMarker", Value: Text}},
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

// checkPlutil requires -o - wherever plutil would otherwise replace its file with the result.
func checkPlutil(call *Call) []reason.Finding {
	var converts, prints bool
	for _, use := range call.Flags {
		switch use.Name {
		case "-o":
			prints = true
			if use.Value.Text != "-" {
				return ask(reason.FlagWrites.At(use.Span, "-o makes plutil write a file").WithHint("write -o -"))
			}
		case "-convert", "-extract":
			converts = true
		}
	}
	if converts && (!prints || call.leadingFlags < len(call.Flags)) {
		return ask(reason.CommandWrites.At(call.Span, "plutil may replace its file with the result").WithHint("put -o - before the file"))
	}
	return nil
}
