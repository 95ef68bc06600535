// Package files reads and replaces the small files that rocheck keeps or is given.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Open opens a regular file for reading. It refuses anything else, since a
// FIFO or a device could block for ever.
func Open(path string) (*os.File, error) {
	file, _, err := open(path, os.O_RDONLY, 0)
	return file, err
}

// OpenAppending is [Open] for adding to a file, which is made with perm if it is missing.
func OpenAppending(path string, perm fs.FileMode) (_ *os.File, size int64, _ error) {
	return open(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, perm)
}

func open(path string, flag int, perm fs.FileMode) (_ *os.File, size int64, _ error) {
	file, err := os.OpenFile(path, flag|syscall.O_NONBLOCK, perm)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// Read returns the contents of a regular file of at most limit bytes.
func Read(path string, limit int) ([]byte, error) {
	file, size, err := open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if size <= int64(limit) {
		data.Grow(int(size) + bytes.MinRead)
		size, err = data.ReadFrom(io.LimitReader(file, int64(limit)+1)) // it may have grown since
	}
	if size > int64(limit) {
		return nil, fmt.Errorf("%s is larger than the limit of %s", path, inUnits(limit))
	}
	return data.Bytes(), err
}

// ReadStart returns the first bytes of a regular file, up to count of them.
func ReadStart(path string, count int) ([]byte, error) {
	file, _, err := open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(count)))
}

// LineAfter returns the rest of a one-line file that starts with a prefix, such as git's HEAD. For any other file it returns "".
func LineAfter(path, prefix string) string {
	const longest = 4 << 10
	content, err := Read(path, longest)
	rest, found := strings.CutPrefix(strings.TrimRight(string(content), "\r\n"), prefix)
	if err != nil || !found {
		return ""
	}
	return rest
}

func inUnits(size int) string {
	if size%(1<<20) == 0 {
		return fmt.Sprint(size>>20, " MiB")
	}
	return fmt.Sprint(size>>10, " KiB")
}

// Missing reports whether err shows that a file is not there, as opposed to unreadable.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// HasExtension reports whether a name ends in an extension, in any letter case.
func HasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

// Target returns the file behind any links, and its permissions. To replace that file keeps the links.
func Target(path string) (target string, perm fs.FileMode, err error) {
	if target, err = filepath.EvalSymlinks(path); err != nil {
		return "", 0, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", 0, err
	}
	return target, info.Mode().Perm(), nil
}

// Same reports whether two paths lead to one file or folder that exists.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
