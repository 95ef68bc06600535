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
		Name: "rm", Summary: deletesFiles, Rest: Removed,
		Flags: []Flag{
			{Names: "-r -R --recursive", Role: program.Descends},
			{Names: "-f --force -i -I -d --dir -v --verbose -x --one-file-system -P --no-preserve-root --help --version"},
			{Names: "--interactive --preserve-root", Value: Text, Arity: Attached},
		},
		Behavior: program.Behavior{Model: program.Remove, Does: exactWriter, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "unlink", Summary: "delete one file", Rest: Removed,
		Flags:    []Flag{{Names: "--help --version"}},
		Behavior: program.Behavior{Model: program.Remove, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "rmdir", Summary: "delete empty folders", Rest: Removed,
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
		Name: "touch", Summary: "create files, or set their times", Rest: Touched,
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
		Behavior: program.Behavior{Does: exactWriter, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "truncate", Summary: "set the size of files", Rest: Output,
		Flags: []Flag{
			{Names: "-s --size", Value: Text},
			{Names: "-r --reference", Value: Path},
			{Names: "-c --no-create -o --io-blocks --help --version"},
		},
		Behavior: program.Behavior{Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "chmod", Summary: "change the mode of files", Rest: Touched, Shared: []*Options{&attributeOptions},
		Flags:    []Flag{{Names: "-r -w -x -X -s -t", Value: Text, Arity: Attached, Role: program.ModeAsFlag}},
		Behavior: program.Behavior{Model: program.ChangeMode, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "chown chgrp", Summary: "change the owner or group of files", Rest: Touched, Shared: []*Options{&attributeOptions},
		Flags:    []Flag{{Names: "--from", Value: Text}, {Names: "-n -x"}},
		Behavior: program.Behavior{Model: program.ChangeOwner, Does: exactWriter, Input: program.Ignores, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "shred trash", Summary: deletesFiles, Style: Permuted, Rest: Removed,
		Behavior: program.Behavior{Does: program.NeverReads, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "srm trash-put rimraf", Summary: deletesFiles, Style: Permuted, Rest: Removed,
		Behavior: program.Behavior{Does: program.NeverReads},
	},
	{
		Name: "dd mktemp mkfifo patch split zip", Summary: changesFiles, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.Gathers | program.NeverReads, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "ditto bsdtar 7z 7za cpio pax", Summary: "copy or archive folders", Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.Gathers},
	},
	{
		Name: "wipefs mkfs mkfs.ext mkfs.xfs mkfs.btrfs mkfs.vfat mke2fs blkdiscard", Summary: "erase a disk", Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.Deletes | program.NeverReads},
	},
}

var attributeOptions = Options{Flags: []Flag{
	{Names: "-R --recursive", Role: program.Descends},
	{Names: "-h --no-dereference", Role: program.ChangesLink},
	{Names: "-L", Role: program.FollowsAll},
	{Names: "--reference", Value: Path, Role: program.LikeFile},
	{Names: "-H -P -c --changes -f --silent --quiet -v --verbose --preserve-root --no-preserve-root --help --version"},
}}
