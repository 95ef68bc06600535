//go:build !unix && !windows

package world

import "io/fs"

// linkCount returns 0, as the number of a file's names is not known here.
func linkCount(fs.FileInfo) int { return 0 }

// isOwn returns false, as a file's owner is not known here.
func isOwn(fs.FileInfo) bool { return false }
