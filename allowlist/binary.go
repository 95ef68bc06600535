package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// binaryTools describe compiled programs. With DEBUGINFOD_URLS, some download debugging data.
var binaryTools = []*Command{
	{
		Name:    "nm",
		Summary: "list the symbols of object files",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-a -A -C -D --dynamic -g --extern-only -n --numeric-sort -p -P -r -S --print-size -u --undefined-only"},
			{Names: "--defined-only --size-sort --version -B -j -m -o -v --debug-syms --no-sort --reverse-sort --print-file-name --no-demangle"},
			{Names: "--format -t --radix", Value: Source},
			{Names: "--demangle", Value: Source, Arity: Attached},
		},
		Forbidden: []Forbidden{{Names: "--plugin", Code: reason.FlagRuns, Does: "load a library"}},
		Rest:      File,
		Check:     checkObjectFiles,
		Behavior:  program.Behavior{Inspect: program.ObjectFiles, Widest: program.RunsCode},
	},
	{
		Name:    "objdump",
		Summary: "show the headers, symbols and code of object files",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-a -f --file-headers -h --section-headers -p --private-headers -x --all-headers -t --syms -T --dynamic-syms"},
			{Names: "-r --reloc -R --dynamic-reloc -d -D --disassemble-all -s --full-contents -C -w --no-show-raw-insn --version"},
			{Names: "--archive-headers --headers --wide --no-addresses --prefix-addresses -z --disassemble-zeroes"},
			{Names: "--disassemble --demangle", Value: Source, Arity: Attached},
			{Names: "-j --section -M --disassembler-options --start-address --stop-address", Value: Source},
		},
		Forbidden: []Forbidden{{Names: "-S --source", Code: reason.FlagReads, Does: "print the source files that an object names"}},
		Rest:      File,
		Env:       []string{"DEBUGINFOD_URLS"},
		Check:     checkObjectFiles,
		Behavior:  program.Behavior{Inspect: program.ObjectFiles},
	},
	{
		Name:    "readelf",
		Summary: "show the structure of ELF files",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-a --all -e --headers -h --file-header -l --program-headers --segments -S --section-headers --sections"},
			{Names: "-s --syms --symbols --dyn-syms -d --dynamic -n --notes -r --relocs -V --version-info -A -W --wide --version"},
			{Names: "-g --section-groups -t --section-details -I --histogram -u --unwind -C -D --use-dynamic --arch-specific"},
			{Names: "-p --string-dump -x --hex-dump", Value: Source},
		},
		Rest:     File,
		Env:      []string{"DEBUGINFOD_URLS"},
		Check:    checkObjectFiles,
		Behavior: program.Behavior{Inspect: program.ObjectFiles},
	},
	{
		Name:     "size",
		Summary:  "print the sizes of an object file's sections",
		Flags:    []Flag{{Names: "-A -B -G -d -o -x -t -m --totals --common --version"}, {Names: "--format --radix", Value: Source}},
		Rest:     File,
		Check:    checkObjectFiles,
		Behavior: program.Behavior{Inspect: program.ObjectFiles},
	},
	{
		Name:    "c++filt",
		Summary: "turn the symbols of C++ into their names",
		Style:   Permuted,
		Flags:   []Flag{{Names: "-_ -n -p -t --version"}},
		Rest:    Source,
		Check:   checkNoResponseFile,
	},
}

func checkObjectFiles(call *Call) []reason.Finding {
	supplyOperand(call, "a.out", File)
	return checkNoResponseFile(call)
}
