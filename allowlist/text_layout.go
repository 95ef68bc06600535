package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// layoutTools rearrange the characters and columns within lines.
var layoutTools = []*Command{
	{
		Name:    "cut gcut",
		Summary: "print parts of each line",
		Flags: []Flag{
			{Names: "-f --fields -c --characters -b --bytes", Value: Text},
			{Names: "-d --delimiter --output-delimiter", Value: Text},
			{Names: "-s --only-delimited --complement -n -w -z --zero-terminated"},
			{Names: "--help --version"},
		},
		Rest:     File,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.Fields},
	},
	{
		Name:    "tr gtr",
		Summary: "translate or delete characters",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-d --delete -s --squeeze-repeats -c -C --complement -t --truncate-set1 -u"},
			{Names: "--help --version"},
		},
		Rest:     Text,
		Behavior: program.Behavior{Output: program.Translation},
	},
	{
		Name:    "paste gpaste",
		Summary: "join lines side by side",
		Flags: []Flag{
			{Names: "-d --delimiters", Value: Text},
			{Names: "-s --serial -z --zero-terminated"},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "column",
		Summary: "lay text out in columns",
		// -n is left out: it takes a value in util-linux only.
		Flags: []Flag{
			{Names: "-t --table -x --fillrows -J --json -L --keep-empty-lines -d --table-noheadings"},
			{Names: "-s --separator -o --output-separator -c --output-width", Value: Text},
			{Names: "-N --table-columns -O --table-order -H --table-hide --table-name", Value: Text},
			{Names: "-R --table-right -T --table-truncate -W --table-wrap -E --table-noextreme", Value: Text},
			{Names: "-l --table-columns-limit", Value: Number},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "rev",
		Summary: "reverse each line",
		Flags:   []Flag{{Names: "--help --version"}},
		Rest:    File,
	},
	{
		Name:    "fold",
		Summary: "wrap long lines",
		Flags: []Flag{
			{Names: "-w --width", Value: Number},
			{Names: BareNumber},
			{Names: "-s --spaces -b --bytes"},
			{Names: "--help --version"},
		},
		Rest:  File,
		Check: checkCountStandsAlone,
	},
	{
		Name:    "fmt",
		Summary: "rewrap paragraphs",
		// -p and -t are left out: GNU and BSD disagree on which takes a value.
		Flags: []Flag{
			{Names: "-w --width -g --goal", Value: Number},
			{Names: BareNumber},
			{Names: "-c --crown-margin -s --split-only -u --uniform-spacing --tagged-paragraph"},
			{Names: "--prefix", Value: Text},
			{Names: "--help --version"},
		},
		Rest:  File,
		Check: checkCountStandsAlone,
	},
	{
		Name:    "expand",
		Summary: "turn tabs into spaces",
		Flags: []Flag{
			{Names: "-t --tabs", Value: Text},
			{Names: "-i --initial " + BareNumber},
			{Names: "--help --version"},
		},
		Rest:  File,
		Check: checkCountStandsAlone,
	},
	{
		Name:    "unexpand",
		Summary: "turn spaces into tabs",
		Flags: []Flag{
			{Names: "-t --tabs", Value: Text},
			{Names: "-a --all --first-only"},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "iconv",
		Summary: "convert between encodings",
		Flags: []Flag{
			// To glibc, an encoding with a slash in its name is a character map to open.
			{Names: "-f --from-code -t --to-code", Value: File},
			{Names: "-c -s --silent -l --list"},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file", Hint: dropToPrint},
		},
		further: writesOutput,
		Rest:    File,
		Env:     []string{"GCONV_PATH"},
	},
}
