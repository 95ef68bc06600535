package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// lineTools print files, or select, order and count their lines.
var lineTools = []*Command{
	{
		Name:    "cat gcat",
		Summary: "print files",
		Flags: []Flag{
			{Names: "-n --number -b --number-nonblank -s --squeeze-blank -u"},
			{Names: "-A --show-all -v --show-nonprinting -e -E --show-ends -t -T --show-tabs"},
			{Names: "--help --version"},
		},
		Rest:     File,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.SomeLines},
	},
	{
		Name:    "head ghead",
		Summary: "print the start of files",
		Flags: []Flag{
			{Names: "-n --lines -c --bytes", Value: Number},
			{Names: BareNumber},
			{Names: "-q --quiet --silent -v --verbose -z --zero-terminated"},
			{Names: "--help --version"},
		},
		Rest:     File,
		Check:    checkCountStandsAlone,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.FirstLines, OutputWith: "-n " + BareNumber},
	},
	{
		Name:    "tail gtail",
		Summary: "print the end of files",
		Flags: []Flag{
			{Names: "-n --lines -c --bytes", Value: Number},
			{Names: BareNumber},
			{Names: "-q --quiet --silent -v --verbose -z --zero-terminated -r"},
			{Names: "-f -F --retry"},
			{Names: "--follow", Value: Text, Arity: Attached},
			{Names: "-s --sleep-interval --pid --max-unchanged-stats", Value: Number},
			{Names: "--help --version"},
		},
		Rest:     File,
		Check:    checkCountStandsAlone,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.LastLines, OutputWith: "-n " + BareNumber},
	},
	{
		Name:    "nl gnl",
		Summary: "number lines",
		Flags: []Flag{
			{Names: "-b --body-numbering -h --header-numbering -f --footer-numbering", Value: Text},
			{Names: "-n --number-format -s --number-separator -d --section-delimiter", Value: Text},
			{Names: "-v --starting-line-number -i --line-increment", Value: Number},
			{Names: "-w --number-width -l --join-blank-lines", Value: Number},
			{Names: "-p --no-renumber"},
			{Names: "--help --version"},
		},
		Rest:     File,
		Behavior: program.Behavior{Input: program.WithoutFile},
	},
	{
		Name:    "tac gtac",
		Summary: "print lines, last first",
		Flags: []Flag{
			{Names: "-s --separator", Value: Text},
			{Names: "-b --before -r --regex"},
			{Names: "--help --version"},
		},
		Rest:     File,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.SomeLines},
	},
	{
		Name:    "wc gwc",
		Summary: "count lines, words and bytes",
		Flags: []Flag{
			{Names: "-l --lines -w --words -c --bytes -m --chars -L --max-line-length"},
			{Names: "--total", Value: Text},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "--files0-from", Code: reason.FlagReads, Does: readsListedFiles, Hint: nameTheFiles},
		},
		Rest:     File,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.Counts},
	},
	{
		Name:    "sort gsort",
		Summary: "sort lines",
		Flags: []Flag{
			{Names: "-n --numeric-sort -g --general-numeric-sort -h --human-numeric-sort"},
			{Names: "-V --version-sort -M --month-sort -R --random-sort"},
			{Names: "-b --ignore-leading-blanks -d --dictionary-order"},
			{Names: "-f --ignore-case -i --ignore-nonprinting"},
			{Names: "-r --reverse -s --stable -u --unique -m --merge -z --zero-terminated"},
			{Names: "-k --key -t --field-separator --sort", Value: Text},
			{Names: "-c -C --debug"},
			{Names: "--check", Value: Text, Arity: Attached},
			{Names: "--parallel", Value: Number},
			{Names: "--random-source", Value: File},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file", Hint: dropToPrint},
			{Names: "-T --temporary-directory", Code: reason.FlagWrites, Does: "write its temporary files there"},
			{Names: "-S --buffer-size --batch-size", Code: reason.FlagWrites, Does: "spill into temporary files"},
			{Names: "--compress-program", Code: reason.FlagRuns, Does: "run a program on its temporary files"},
			{Names: "--files0-from", Code: reason.FlagReads, Does: readsListedFiles, Hint: nameTheFiles},
		},
		further:  writesOutput,
		Rest:     File,
		Behavior: program.Behavior{Misuses: sortMisuses, Input: program.WithoutFile, Output: program.SomeLines, OutputWith: "-u -r -n -f -V -h"},
	},
	{
		Name:    "uniq guniq",
		Summary: "drop or count repeated lines",
		Flags: []Flag{
			{Names: "-c --count -d --repeated -D -u --unique -i --ignore-case -z --zero-terminated"},
			{Names: "--all-repeated --group", Value: Text, Arity: Attached},
			{Names: "-f --skip-fields -s --skip-chars -w --check-chars", Value: Number},
			{Names: "--help --version"},
		},
		Operands: []Kind{File, Output},
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.SomeLines},
	},
	{
		Name:    "shuf gshuf",
		Summary: "print lines in random order",
		Flags: []Flag{
			{Names: "-n --head-count", Value: Number},
			{Names: "-i --input-range", Value: Text},
			{Names: "-e --echo -r --repeat -z --zero-terminated"},
			{Names: "--random-source", Value: File},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file", Hint: dropToPrint},
		},
		further: writesOutput,
		Rest:    File,
	},
	{
		Name:     "tsort",
		Summary:  "sort pairs topologically",
		Flags:    []Flag{{Names: "--help --version"}},
		Operands: []Kind{File},
	},
	{
		Name:    "comm gcomm",
		Summary: "compare two sorted files",
		Flags: []Flag{
			{Names: "-1 -2 -3 -i --total --check-order --nocheck-order -z --zero-terminated"},
			{Names: "--output-delimiter", Value: Text},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "join",
		Summary: "join two files on a field",
		Flags: []Flag{
			{Names: "-1 -2 -j -a -v", Value: Number},
			{Names: "-t -o -e", Value: Text},
			{Names: "-i --ignore-case --header --check-order --nocheck-order -z --zero-terminated"},
			{Names: "--help --version"},
		},
		Rest: File,
	},
}

var writesOutput = []Flag{{Names: "-o --output", Value: Output}}

// Wording that several entries share.
const (
	readsListedFiles = "open the files that a list names"
	nameTheFiles     = "name the files on the line"
	dropToPrint      = "drop it to print the result"
)
