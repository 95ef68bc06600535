package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace writes path in one step: a reader, or a crash, finds the old contents or the new.
func Replace(path string, data []byte, perm fs.FileMode) error {
	return ReplaceIf(path, data, perm, func() error { return nil })
}

// ReplaceIf is [Replace], unless check fails when all is ready. Under root the file keeps
// its owner, and a new one gets its folder's, so that sudo does not take a user's files.
func ReplaceIf(path string, data []byte, perm fs.FileMode, check func() error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPrefix(path)+"*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, inheritOwner(temp, path), temp.Chmod(perm), temp.Sync(), temp.Close()); err == nil {
		err = check()
	}
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

func tempPrefix(path string) string {
	return "." + filepath.Base(path) + ".rocheck-new-"
}

// RemoveLeftovers deletes the copies of path that a killed [Replace] has left. One that is under way then fails.
func RemoveLeftovers(path string) error {
	entries, err := os.ReadDir(filepath.Dir(path))
	if Missing(err) {
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix(path)) {
			err = errors.Join(err, os.Remove(filepath.Join(filepath.Dir(path), entry.Name())))
		}
	}
	return err
}

// MakeFolders makes the folders of a path that are missing, with exactly perm. Under root each gets its parent's owner.
func MakeFolders(dir string, perm fs.FileMode) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := MakeFolders(filepath.Dir(dir), perm); err != nil {
		return err
	}
	if err := os.Mkdir(dir, perm); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(inheritOwner(folder, filepath.Dir(dir)), os.Chmod(dir, perm), folder.Close())
}

// inheritOwner gives a file the owner of path, or of its folder if path is missing. Only root can.
func inheritOwner(file *os.File, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(path)
	if Missing(err) {
		info, err = os.Stat(filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	if uid, gid, known := owner(info); known {
		_ = file.Chown(uid, gid) // some filesystems have no owners, and a container may not know this one
	}
	return nil
}
