package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// fileTools describe, compare and dump files.
var fileTools = []*Command{
	{
		Name:    "stat gstat",
		Summary: "describe files",
		Flags: []Flag{
			{Names: "-c --format --printf", Value: Text},
			{Names: "-f -t", Value: Path, Role: valueOrOperand}, // formats, to BSD
			{Names: "-L --dereference --file-system --terse"},
			{Names: "-F -l -n -q -r -s -x"},
			{Names: "--help --version"},
		},
		Rest:     Path,
		Check:    checkValueOrOperand,
		Behavior: program.Behavior{Input: program.WithoutFile, KeepsLinksWith: "-c --format --printf -t --terse -l -n -q -r -s -x"},
	},
	{
		Name:    "file",
		Summary: "tell the type of files",
		Flags: []Flag{
			{Names: "-b --brief -N --no-pad -0 --print0 -r --raw -n --no-buffer -k --keep-going"},
			{Names: "-i -I --mime --mime-type --mime-encoding --extension --apple"},
			{Names: "-L --dereference -h --no-dereference -E"},
			{Names: "-F --separator -e --exclude --exclude-quiet -P --parameter", Value: Text},
			{Names: "--help -v --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-C --compile", Code: reason.FlagWrites, Does: "write a compiled magic file"},
			{Names: "-p --preserve-date", Code: reason.FlagWrites, Does: "set the times of the files"},
			{Names: "-z --uncompress -Z --uncompress-noreport", Code: reason.FlagRuns, Does: "run a decompressor"},
			{Names: "-f --files-from", Code: reason.FlagReads, Does: readsListedFiles, Hint: nameTheFiles},
			{Names: "-m --magic-file", Code: reason.FlagReads, Does: "open a list of files and folders, and quote from them"},
		},
		Rest:     File,
		Behavior: program.Behavior{Does: program.Withholds, Input: program.WithoutFile},
	},
	{
		Name:    "readlink greadlink",
		Summary: "print where a link leads",
		Flags: []Flag{
			{Names: "-f --canonicalize -e --canonicalize-existing -m --canonicalize-missing"},
			{Names: "-n --no-newline -z --zero -q --quiet -s --silent -v --verbose"},
			{Names: "--help --version"},
		},
		Rest:     Path,
		Behavior: program.Behavior{Input: program.WithoutFile, KeepsLinksWith: "-n --no-newline -z --zero -q --quiet -s --silent -v --verbose"},
	},
	{
		Name:    "realpath grealpath",
		Summary: "print resolved paths",
		Flags: []Flag{
			{Names: "-e --canonicalize-existing -m --canonicalize-missing"},
			{Names: "-P --physical -s --strip --no-symlinks -q --quiet -z --zero"},
			{Names: "--relative-to --relative-base", Value: Path},
			{Names: "--help --version"},
		},
		Rest:     Path,
		Behavior: program.Behavior{Input: program.WithoutFile},
	},
	{
		Name:    "which",
		Summary: "find programs on PATH",
		Flags:   []Flag{{Names: "-a -s"}},
		Rest:    Path, // a name with a slash is looked at where it is
	},
	{
		Name:    "cmp",
		Summary: "compare two files byte by byte",
		Flags: []Flag{
			{Names: "-s --quiet --silent -z"},
			{Names: "-l --verbose -b --print-bytes -x", does: program.Relays},
			{Names: "-n --bytes -i --ignore-initial", Value: Text},
			{Names: "--help -v --version"},
		},
		Rest:     File,
		Behavior: program.Behavior{Does: program.Withholds, Input: program.WithoutPair},
	},
	{
		Name:    "od",
		Summary: "dump bytes",
		Flags: []Flag{
			{Names: "-a -b -c -d -f -h -i -l -o -s -x -v --output-duplicates"},
			{Names: "-A --address-radix -t --format --endian", Value: Text},
			{Names: "-j --skip-bytes -N --read-bytes -S", Value: Text},
			{Names: "-w --width --strings", Value: Number, Arity: Attached},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "hexdump hd",
		Summary: "dump bytes",
		Flags: []Flag{
			{Names: "-C --canonical -c --one-byte-char -b --one-byte-octal -v --no-squeezing"},
			{Names: "-x --two-bytes-hex -d --two-bytes-decimal -o --two-bytes-octal"},
			{Names: "-n --length -s --skip -e --format", Value: Text},
			{Names: "-f --format-file", Value: File},
			{Names: "--help --version"},
		},
		Rest: File,
	},
	{
		Name:    "xxd",
		Summary: "dump bytes, or turn a dump back into bytes",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-p -ps -plain -postscript -bits -include -b -e -i -r -a -d -u -C -E"},
			// These must be numbers: xxd reads -len as -l, and then takes the next word.
			{Names: "-l -len -s -seek -c -cols -g -groupsize -o", Value: Number},
			{Names: "-h -v --version"},
		},
		Operands: []Kind{File, Output},
		Check:    checkUnbundled,
	},
	{
		Name:    "strings",
		Summary: "print the text in binary files",
		Flags: []Flag{
			{Names: "-n --bytes", Value: Number},
			{Names: BareNumber},
			{Names: "-t --radix -e --encoding", Value: Source},
			{Names: "-a --all -f --print-file-name -o -w --include-all-whitespace"},
			{Names: "--help --version"},
		},
		Rest:  File,
		Check: checkNoResponseFile,
	},
	{
		Name:    "base64 base32 gbase64",
		Summary: "encode or decode",
		Flags: []Flag{
			{Names: "-d -D --decode --ignore-garbage"},
			{Names: "-w --wrap -b --break", Value: Number},
			{Names: "--input", Value: File},
			{Names: "-i", Value: File, Arity: IfPresent, Role: valueOrOperand}, // the input, to macOS
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file on macOS", Hint: dropToPrint},
		},
		further:  writesOutput,
		Operands: []Kind{File},
		Check:    checkValueOrOperand,
	},
}
