package world

import (
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/files"
)

// Windows returns the system that Git Bash presents on top of drives. It hands drives only the paths that every program
// reads alike. The Lstat of drives must name a file as the disk spells it, and treat a junction as a link.
func Windows(drives System) System { return windows{drives} }

type windows struct{ System }

func (windows) OS() string { return "windows" }

func (w windows) Lstat(name string) (fs.FileInfo, error) {
	if name == "/" || name == "/dev" {
		return virtualFolder(name), nil
	}
	// A search upwards for settings, such as .git, finds none above a drive.
	if driveOf(name) == "" && !Within("/dev", name) && !strings.HasPrefix(name, "/.") {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: errNoDrive}
	}
	info, err := onDrive(name, w.System.Lstat)
	if files.Missing(err) && w.hasStandIn(name) {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: errStandIn}
	}
	return info, err
}

// hasStandIn reports whether Git Bash's tools may follow a link in place of a missing file. They also try the name with
// .lnk and with .exe. They store each character that Windows forbids as one from Unicode's private use area.
func (w windows) hasStandIn(name string) bool {
	const privateUse = 0xf000
	stored := strings.Map(func(r rune) rune {
		if isForbidden(r) {
			return privateUse + r
		}
		return r
	}, name)
	if len(name) == len(driveOf(name)) {
		return false
	}
	if _, err := onDrive(stored+".lnk", w.System.Lstat); err == nil {
		return true
	}
	if stored != name {
		_, err := onDrive(stored, w.System.Lstat)
		return !files.Missing(err)
	}
	program, err := onDrive(name+".exe", w.System.Lstat)
	return err == nil && program.Mode()&fs.ModeSymlink != 0
}

// Readlink returns an absolute path, or one that Lstat refuses.
func (w windows) Readlink(name string) (string, error) {
	target, err := onDrive(name, w.System.Readlink)
	if err != nil {
		return "", err
	}
	if target = w.FromNative(target); isShare(target) {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: errShare}
	}
	return path.Clean(Locate(path.Dir(name), target)), nil
}

func (w windows) Stat(name string) (fs.FileInfo, error) { return onDrive(name, w.System.Stat) }

func (w windows) ReadFolder(dir string) ([]Entry, error) {
	entries, err := onDrive(dir, w.System.ReadFolder)
	if files.Missing(err) {
		return nil, nil
	}
	return entries, err
}

func (w windows) ReadFile(name string, limit int) ([]byte, error) {
	return onDrive(name, func(name string) ([]byte, error) { return w.System.ReadFile(name, limit) })
}

func (w windows) ReadStart(name string, count int) ([]byte, error) {
	return onDrive(name, func(name string) ([]byte, error) { return w.System.ReadStart(name, count) })
}

func (w windows) CanOpen(name string) bool {
	return checkOnDrive(name) == nil && w.System.CanOpen(name)
}
func (w windows) CanEnter(dir string) bool { return checkOnDrive(dir) == nil && w.System.CanEnter(dir) }

func onDrive[T any](name string, call func(string) (T, error)) (result T, err error) {
	if err := checkOnDrive(name); err != nil {
		return result, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return call(name)
}

// checkOnDrive refuses any name that could be a share, a device or a different file than it seems, so that the
// disk is never queried about it.
func checkOnDrive(name string) error {
	if isShare(name) {
		return errShare
	}
	if err := checkWindowsPath(name); err != nil {
		return err
	}
	if driveOf(name) == "" || strings.ContainsFunc(name, isForbidden) {
		return fs.ErrNotExist
	}
	return nil
}

func isForbidden(r rune) bool { return r < ' ' || strings.ContainsRune(`*?"<>|`, r) }

// A virtualFolder is one that only Git Bash has.
type virtualFolder string

func (f virtualFolder) Name() string     { return path.Base(string(f)) }
func (virtualFolder) Size() int64        { return 0 }
func (virtualFolder) Mode() fs.FileMode  { return fs.ModeDir }
func (virtualFolder) ModTime() time.Time { return time.Time{} }
func (virtualFolder) IsDir() bool        { return true }
func (virtualFolder) Sys() any           { return nil }
