package world

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

var errForeignLink = errors.New("it may be a link that only some programs follow")

// Local returns the system that this process runs on.
func Local() System { return Windows(drives{}) }

// drives is the real filesystem of Windows.
type drives struct{ local }

func (drives) Native(path string) string     { return ToWindows(path) }
func (drives) FromNative(name string) string { return FromWindows(name) }

func (d drives) Lstat(name string) (fs.FileInfo, error) {
	native := filepath.FromSlash(ToWindows(name))
	info, err := os.Lstat(native)
	if err != nil {
		return nil, err
	}
	file := fileInfo{FileInfo: info, path: native, name: strings.ToLower(name[1:2])}
	if len(name) > len("/c/") {
		file.name, err = storedName(native)
	}
	if err == nil {
		file.mode, err = modeOf(native, info)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return file, nil
}

// storedName returns the long name of a file, in the letter case that the disk has.
func storedName(native string) (string, error) {
	name, err := syscall.UTF16PtrFromString(native)
	if err != nil {
		return "", err
	}
	var found syscall.Win32finddata
	search, err := syscall.FindFirstFile(name, &found)
	if err != nil { // not wrapped, so that a file which is there is never taken for missing
		return "", errors.New("its name cannot be looked up: " + err.Error())
	}
	return syscall.UTF16ToString(found.FileName[:]), syscall.FindClose(search)
}

// modeOf returns a file's mode. It treats a junction as a link, and every file as executable.
func modeOf(native string, info fs.FileInfo) (fs.FileMode, error) {
	mode := info.Mode()
	data, _ := info.Sys().(*syscall.Win32FileAttributeData)
	switch {
	case mode&fs.ModeIrregular != 0:
		kind, err := irregularType(native, mode)
		return kind | mode.Perm(), err
	case mode.IsRegular() && (data == nil || data.FileAttributes&syscall.FILE_ATTRIBUTE_SYSTEM != 0),
		mode.IsRegular() && strings.EqualFold(filepath.Ext(native), ".lnk"):
		return 0, errForeignLink // Git Bash can store a link as either
	}
	return mode | 0o111, nil
}

// irregularType distinguishes a junction from a folder that a cloud drive manages. Go calls both irregular.
func irregularType(native string, mode fs.FileMode) (fs.FileMode, error) {
	if _, err := os.Readlink(native); err == nil {
		return fs.ModeSymlink, nil
	}
	if mode.IsDir() {
		return fs.ModeDir, nil
	}
	return 0, errForeignLink
}

func (d drives) Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(ToWindows(name))
	if err != nil {
		return nil, err
	}
	return fileInfo{FileInfo: info, path: ToWindows(name), name: info.Name(), mode: info.Mode() | 0o111}, nil
}

func (d drives) ReadFolder(dir string) ([]Entry, error) {
	entries, err := ReadFolder(ToWindows(dir))
	for i, entry := range entries {
		if entry.Type&fs.ModeIrregular != 0 && err == nil {
			entries[i].Type, err = irregularType(ToWindows(Join(dir, entry.Name)), entry.Type)
		}
	}
	return entries, err
}

func (d drives) Readlink(name string) (string, error) { return os.Readlink(ToWindows(name)) }
func (d drives) CanOpen(name string) bool             { return d.local.CanOpen(ToWindows(name)) }
func (d drives) CanEnter(dir string) bool             { return d.local.CanEnter(ToWindows(dir)) }

func (d drives) ReadFile(name string, limit int) ([]byte, error) {
	return d.local.ReadFile(ToWindows(name), limit)
}

func (drives) SameFile(a, b fs.FileInfo) bool {
	first, isFile := a.(fileInfo)
	second, alsoFile := b.(fileInfo)
	return isFile && alsoFile && os.SameFile(first.FileInfo, second.FileInfo)
}

// A fileInfo corrects the name and the mode that Go reports.
type fileInfo struct {
	fs.FileInfo
	path, name string
	mode       fs.FileMode
}

func (f fileInfo) Name() string      { return f.name }
func (f fileInfo) Mode() fs.FileMode { return f.mode }
func (f fileInfo) IsDir() bool       { return f.mode.IsDir() }

// linkCount returns how many names a file has, or 0 if that is not known.
func linkCount(info fs.FileInfo) int {
	named, _ := info.(fileInfo)
	file, err := os.Open(named.path)
	if err != nil {
		return 0
	}
	defer file.Close()
	var data syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &data) != nil {
		return 0
	}
	return int(data.NumberOfLinks)
}

// isOwn returns false, as a file's owner is not known here.
func isOwn(fs.FileInfo) bool { return false }
