//go:build unix

package world

import (
	"io/fs"
	"syscall"
)

// linkCount returns how many names a file has, or 0 if that is not known.
func linkCount(info fs.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 0
}
