package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	deletesFiles = "delete files"
	changesFiles = "create or change files"

	exactWriter = program.Exact | program.NeverReads
)

// fileWriters create, change and delete files where they are.
var fileWriters = []*Command{
	{
		Name: "rm", Summary: deletesFiles, Rest: program.RemovedFile,
		Flags: []Flag{
			{Names: "-r -R --recursive", Role: program.Descends},
			{Names: "-f --force -i -I -d --dir -v --verbose -x --one-file-system -P --no-preserve-root --help --version"},
			{Names: "--interactive --preserve-root", Value: Text, Arity: Attached},
		},
		Behavior: program.Behavior{Model: program.Remove, Does: exactWriter, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "unlink", Summary: "delete one file", Rest: program.RemovedFile,
		Flags:    []Flag{{Names: "--help --version"}},
		Behavior: program.Behavior{Model: program.Remove, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "rmdir", Summary: "delete empty folders", Rest: program.RemovedFile,
		Flags: []Flag{
			{Names: "-p --parents", Role: program.WithParents},
			{Names: "--ignore-fail-on-non-empty -v --verbose --help --version"},
		},
		Behavior: program.Behavior{Model: program.RemoveFolder, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "mkdir", Summary: "make folders", Rest: Output,
		Flags: []Flag{
			{Names: "-p --parents", Role: program.WithParents},
			{Names: "-m --mode", Value: Text, Role: program.SetsMode},
			{Names: "-v --verbose -Z --help --version"},
		},
		Behavior: program.Behavior{Model: program.MakeFolder, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "touch", Summary: "create files, or set their times", Rest: program.TouchedFile,
		Flags: []Flag{
			{Names: "-c --no-create", Role: program.CreatesNone},
			{Names: "-h --no-dereference", Role: program.ChangesLink},
			{Names: "-r --reference", Value: Path},
			{Names: "-d --date", Value: Text, date: true},
			{Names: "-t -A --time", Value: Text},
			{Names: "-a -m -f --help --version"},
		},
		Behavior: program.Behavior{Model: program.Touch, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "tee", Summary: "copy its input to files", Rest: Output,
		Flags: []Flag{
			{Names: "-a --append", does: program.Appends},
			{Names: "-i --ignore-interrupts -p --help --version"},
			{Names: "--output-error", Value: Text, Arity: Attached},
		},
		Behavior: program.Behavior{Does: exactWriter | program.Relays, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "truncate", Summary: "set the size of files", Rest: Output,
		Flags: []Flag{
			{Names: "-s --size", Value: Text},
			{Names: "-r --reference", Value: Path},
			{Names: "-c --no-create -o --io-blocks --help --version"},
		},
		Behavior: program.Behavior{Misuses: truncateMisuses, Does: exactWriter | program.Deletes, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "chmod", Summary: "change the mode of files", Rest: program.TouchedFile, Shared: []*Options{&attributeOptions},
		Flags:    []Flag{{Names: "-r -w -x -X -s -t", Value: Text, Arity: Attached, Role: program.ModeAsFlag}},
		Behavior: program.Behavior{Model: program.ChangeMode, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "chown chgrp", Summary: "change the owner or group of files", Rest: program.TouchedFile, Shared: []*Options{&attributeOptions},
		Flags:    []Flag{{Names: "--from", Value: Text}, {Names: "-n -x"}},
		Behavior: program.Behavior{Model: program.ChangeOwner, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "dd", Summary: "copy blocks", Style: Verbatim, Rest: Source,
		Behavior: program.Behavior{Misuses: ddMisuses, Model: program.Convert, Does: exactWriter | program.Deletes, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "mktemp", Summary: "create a file or folder with a new name", Style: Permuted, Rest: Source,
		Flags: []Flag{
			{Names: "-p", Value: Folder, Role: program.InTemporary},
			{Names: "--tmpdir", Value: Folder, Arity: Attached, Role: program.InTemporary},
			{Names: "-t", Role: program.InTemporary}, // BSD's takes the next word, which comes to the same
			{Names: "--suffix", Value: Text},
			{Names: "-d --directory -u --dry-run -q --quiet --help --version"},
		},
		Behavior: program.Behavior{Model: program.MakeTemporary, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "split", Summary: "cut a file into pieces", Operands: []Kind{File, Source},
		Flags: []Flag{
			{Names: "-l --lines", Value: Text, Role: program.CutsLines},
			{Names: "-b --bytes", Value: Text, Role: program.CutsBytes},
			{Names: "-n --number", Value: Text, Role: program.CutsParts},
			{Names: "-d", Role: program.NumbersPieces},
			{Names: "-a --suffix-length -C --line-bytes -t --separator -p --additional-suffix", Value: Text, Role: program.NotModelled},
			{Names: "--numeric-suffixes --hex-suffixes", Value: Text, Arity: Attached, Role: program.NotModelled},
			{Names: "-x -c", Role: program.NotModelled},
			{Names: "-e --elide-empty-files -u --unbuffered --verbose --help --version"},
			{Names: BareNumber, Role: program.NotModelled},
			{Names: "--filter", Value: Text, Role: program.NotModelled, does: program.RunsCode},
		},
		Behavior: program.Behavior{Model: program.Split, Does: exactWriter, Input: program.WithoutFile, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "shred", Summary: "overwrite files", Style: Permuted, Rest: Output,
		Flags: []Flag{
			{Names: "-u", Role: program.DeletesSource},
			{Names: "--remove", Value: Text, Arity: Attached, Role: program.DeletesSource},
			{Names: "-n --iterations -s --size", Value: Text},
			{Names: "--random-source", Value: File},
			{Names: "-f --force -v --verbose -x --exact -z --zero --help --version"},
		},
		Behavior: program.Behavior{Misuses: shredMisuses, Model: program.Shred, Does: exactWriter | program.Deletes, Input: program.Ignores, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "trash", Summary: deletesFiles, Style: Permuted, Rest: program.RemovedFile,
		Behavior: program.Behavior{Does: program.NeverReads | program.Trashes, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{Name: "trash-put", Summary: deletesFiles, Style: Permuted, Rest: program.RemovedFile, Behavior: program.Behavior{Does: program.NeverReads | program.Trashes}},
	{
		Name: "srm rimraf del-cli", Summary: deletesFiles, Style: Permuted, Rest: program.RemovedFile,
		Behavior: program.Behavior{Does: program.NeverReads},
	},
	{
		Name: "ssh-keygen", Summary: "make or examine a key", Style: Permuted, Rest: Text,
		Flags: []Flag{
			{Names: "-f", Value: Output, Role: program.NamesOutput},
			{Names: "-l -y -e -i -p -c -B -H -L -Q -k -A", Role: program.Inspects},
			{Names: "-F -R -r -s -Y -D -M", Value: Text, Role: program.Inspects},
			{Names: "-t -b -a -C -N -P -m -E -O -I -n -V -z -Z -w", Value: Text},
			{Names: "-q -v -o -h -u -g"},
		},
		Behavior: program.Behavior{Model: program.MakeKey, Does: program.RunsCode},
	},
	{
		Name: "mkfifo", Summary: changesFiles, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.NeverReads, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "ditto bsdtar 7z 7za cpio pax", Summary: "copy or archive folders", Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.Gathers},
	},
}

var attributeOptions = Options{Flags: []Flag{
	{Names: "-R --recursive", Role: program.Descends},
	{Names: "-h --no-dereference", Role: program.ChangesLink},
	{Names: "-L", Role: program.FollowsAll},
	{Names: "--reference", Value: Path, Role: program.LikeFile},
	{Names: "-H -P -c --changes -f --silent --quiet -v --verbose --preserve-root --no-preserve-root --help --version"},
}}
