package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	deletesFiles = "delete files"
	changesFiles = "create or change files"
)

// fileWriters create, change and delete files.
var fileWriters = []*Command{
	{
		Name: "rm rmdir unlink shred trash", Summary: "delete files", Style: Permuted, Rest: Removed,
		Behavior: program.Behavior{Does: program.NeverReads, Code: reason.CommandWrites, Why: deletesFiles},
	},
	{
		Name: "srm trash-put rimraf", Summary: "delete files", Style: Permuted, Rest: Removed,
		Behavior: program.Behavior{Does: program.NeverReads},
	},
	{
		Name: "mv cp mkdir touch ln install tee truncate dd chmod chown chgrp mktemp mkfifo patch split zip", Summary: changesFiles,
		Style: Permuted, Rest: Text,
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
