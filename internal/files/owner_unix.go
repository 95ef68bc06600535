//go:build unix

package files

import (
	"io/fs"
	"syscall"
)

// owner returns the user and the group of a file, on a system that has them.
func owner(info fs.FileInfo) (uid, gid int, known bool) {
	stat, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return 0, 0, false
	}
	return int(stat.Uid), int(stat.Gid), true
}
