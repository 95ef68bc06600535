package allowlist

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// viewers show files and folders, and compare files, for a person to read.
var viewers = []*Command{
	{
		Name:    "bat batcat",
		Summary: "print files with their syntax coloured",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-p --plain -n --number -A --show-all -P --no-paging -V --version"},
			{Names: "-f --force-colorization -s --squeeze-blank -S --chop-long-lines -u --unbuffered -L --list-languages"},
			{Names: "-l --language -r --line-range -H --highlight-line --style --theme --color --decorations --wrap", Value: Text},
			{Names: "--file-name -m --map-syntax --italic-text", Value: Text},
			{Names: "--paging", Value: Source},
			{Names: "--tabs --terminal-width", Value: Number},
		},
		Forbidden: []Forbidden{{Names: "--pager", Code: reason.FlagRuns, Does: "run a program on its output"}},
		Rest:      File,
		Env:       []string{"BAT_OPTS", "BAT_PAGER", "BAT_PAGING"},
		Helpers:   []string{"less"}, // at a terminal
		Check:     checkBat,
		Behavior:  program.Behavior{Does: program.SomeForms, Inspect: program.BatSettings},
	},
	{
		Name:     "less more",
		Summary:  "print files, a page at a time at a terminal",
		Style:    Leading,
		Flags:    []Flag{{Names: "-E -F -I -M -N -R -S -X -c -d -e -f -i -m -q -r -s"}},
		Rest:     File,
		Env:      []string{"LESSOPEN", "LESSCLOSE", "LESSKEY", "LESSKEYIN", "LESSKEY_SYSTEM", "LESSKEYIN_SYSTEM", "LESSKEY_CONTENT"},
		Check:    checkPager,
		Behavior: program.Behavior{Does: program.SomeForms, Inspect: program.PagerSettings},
	},
	{
		Name:    "eza",
		Summary: "list folders",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-1 --oneline -l --long -G --grid -a --all -A --almost-all -d -r --reverse -D --only-dirs -f --only-files"},
			{Names: "-R --recurse -T --tree --group-directories-first --git-ignore"},
			{Names: "-b --binary -B --bytes -g --group -h --header -i --inode -m --modified"},
			{Names: "--no-permissions --no-filesize --no-user --no-time -v --version"},
			{Names: "-x --across -o --octal-permissions -H --links -S --blocksize -U --created -u --accessed --changed -n --numeric"},
			{Names: "--no-git --no-quotes --total-size --group-directories-last"},
			{Names: "-L --level", Value: Number},
			{Names: "-s --sort -I --ignore-glob --time-style", Value: Text},
			{Names: "-F"},
			{Names: "--color --colour --icons --classify", Value: Text, Arity: Attached},
		},
		Rest:     Path,
		Behavior: program.Behavior{Model: program.Usage},
	},
	{
		Name:    "pr",
		Summary: "lay text out in pages",
		Flags:   []Flag{{Names: "-t -T -n -m -a -d -F -r " + BareNumber}, {Names: "-w -l -o", Value: Number}},
		Rest:    File,
		Check:   checkPr,
	},
	{Name: "colrm", Summary: "drop columns from its input", Style: Verbatim, Operands: []Kind{Number, Number}},
	{
		Name: "jot", Summary: "print a run of numbers, on macOS and BSD", Style: Leading,
		Flags: []Flag{{Names: "-c -n -r"}, {Names: "-b -s", Value: Text}, {Names: "-p", Value: Number}}, Rest: Text,
		Behavior: program.Behavior{Input: program.Ignores},
	},
	{Name: "col", Summary: "drop backspaces and reverse line feeds", Flags: []Flag{{Names: "-b -f -h -p -x"}}},
	{
		Name:     "diff3",
		Summary:  "compare three files",
		Flags:    []Flag{{Names: "-m --merge -A --show-all -e -E -3 -x -X -T -a --text --strip-trailing-cr"}, {Names: "-L --label", Value: Text}},
		Operands: []Kind{Tree, Tree, Tree},
		Helpers:  []string{"diff"},
	},
	{
		Name:     "sdiff",
		Summary:  "compare two files side by side",
		Flags:    []Flag{{Names: "-s --suppress-common-lines -l --left-column -i -b -B -W -t -E -Z -a -d --strip-trailing-cr"}, {Names: "-w --width", Value: Number}},
		Operands: []Kind{Tree, Tree},
		Helpers:  []string{"diff"},
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "diffstat",
		Summary:  "sum up patches that are not compressed",
		Flags:    []Flag{{Names: "-b -c -C -k -l -m -q -s -t -u -V"}, {Names: "-p -w -f", Value: Number}},
		Rest:     File,
		Check:    checkDiffstat,
		Helpers:  []string{"gzip", "bzcat", "xz", "lzcat", "zstd", "zcat"}, // for input that looks compressed
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "tee",
		Summary:  "copy its input to /dev/null, /dev/stdout or /dev/stderr",
		Flags:    []Flag{{Names: "-a --append"}},
		Style:    Leading,
		Rest:     Source,
		Check:    checkTee,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "whereis",
		Summary:  "find programs and their manuals in the system's folders",
		Flags:    []Flag{{Names: "-b -m -s"}},
		Rest:     Text,
		Behavior: program.Behavior{Input: program.Ignores},
	},
}

func checkBat(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		if use.Value.Kind == Source && !text.IsOneOf(use.Value.Text, "never auto") {
			return ask(reason.FlagRuns.At(use.Span, "this makes %s run a pager", call.Name).WithHint("use --paging=never"))
		}
	}
	return checkOperands(call, "files", func(name string) bool { return name != "cache" }) // bat cache --build writes
}

// checkPager refuses +COMMAND, which can start a shell.
func checkPager(call *Call) []reason.Finding {
	return append(checkNoPlusFlag(call), checkNoLateFlag(call)...)
}

// checkPr refuses letters after -n, which takes them for its value.
func checkPr(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		if use.Name == "-n" && !strings.HasSuffix(use.Word, "n") {
			return ask(valueDisputed(call, use, "give -n its own dash"))
		}
	}
	return checkCountStandsAlone(call)
}

// checkDiffstat goes by the suffix, since diffstat puts the name of a compressed file into a shell command.
func checkDiffstat(call *Call) []reason.Finding {
	return checkOperands(call, "a .diff, .patch or .txt file", func(name string) bool { return text.IsOneOf(path.Ext(name), ".diff .patch .txt") })
}

func checkTee(call *Call) []reason.Finding {
	return checkOperands(call, "a stream", func(name string) bool { return text.IsOneOf(name, "/dev/null /dev/stdout /dev/stderr") })
}
