package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// OnlyRootWrites returns why someone other than root could change or replace a file or a folder, or nil.
// It follows links. On Windows, which has access lists in place of modes, it only looks that the path is there.
func OnlyRootWrites(path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	for _, place := range [...]string{target, filepath.Dir(target)} {
		info, err := os.Stat(place)
		if err != nil {
			return err
		}
		keepsEntries := place != target && info.Mode()&fs.ModeSticky != 0 // others can add to it, but replace nothing
		switch uid, _, known := owner(info); {
		case !known:
		case uid != 0:
			return fmt.Errorf("%s belongs to user %d, not to root", place, uid)
		case info.Mode().Perm()&0o022 != 0 && !keepsEntries:
			return fmt.Errorf("%s can be written by its group or by others (mode %04o)", place, info.Mode().Perm())
		}
	}
	return nil
}
