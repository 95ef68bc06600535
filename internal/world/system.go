package world

import (
	"io/fs"
	"os"
	"runtime"

	"github.com/rocheck/rocheck/internal/files"
)

// A System is the files and the platform that a line is judged on. The code that
// judges reaches them through nothing else, so a test can supply its own.
type System interface {
	// OS names the platform, as runtime.GOOS does.
	OS() string
	IsSuperuser() bool

	// Native returns the name by which the operating system, and a program that rocheck starts, know a
	// path. FromNative is the reverse. They matter on Windows, where rocheck writes C:\Users as /c/Users.
	Native(path string) string
	FromNative(name string) string

	Lstat(name string) (fs.FileInfo, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	// SameFile reports whether two results of Lstat, which may be nil, are of one file.
	SameFile(a, b fs.FileInfo) bool

	// ReadFolder lists a real folder, as the function of that name does.
	ReadFolder(dir string) ([]Entry, error)
	// ReadFile returns a regular file of at most limit bytes.
	ReadFile(name string, limit int) ([]byte, error)
	// ReadStart returns up to count bytes from the start of a regular file of any size.
	ReadStart(name string, count int) ([]byte, error)

	// CanOpen and CanEnter report whether this user may read a file, and change to a folder.
	CanOpen(name string) bool
	CanEnter(dir string) bool
}

type local struct{}

func (local) OS() string                                      { return runtime.GOOS }
func (local) IsSuperuser() bool                               { return os.Geteuid() == 0 }
func (local) Lstat(name string) (fs.FileInfo, error)          { return os.Lstat(name) }
func (local) Stat(name string) (fs.FileInfo, error)           { return os.Stat(name) }
func (local) Native(path string) string                       { return path }
func (local) FromNative(name string) string                   { return name }
func (local) Readlink(name string) (string, error)            { return os.Readlink(name) }
func (local) SameFile(a, b fs.FileInfo) bool                  { return os.SameFile(a, b) }
func (local) ReadFolder(dir string) ([]Entry, error)          { return ReadFolder(dir) }
func (local) ReadFile(name string, limit int) ([]byte, error) { return files.Read(name, limit) }

func (local) ReadStart(name string, count int) ([]byte, error) { return files.ReadStart(name, count) }

func (local) CanOpen(name string) bool {
	file, err := os.Open(name)
	return err == nil && file.Close() == nil
}

func (local) CanEnter(dir string) bool {
	_, err := os.Stat(dir + "/.")
	return err == nil
}

// System returns the system that the project lies on.
func (p *Project) System() System { return p.config.System }

// SameFile reports whether two absolute names lead to one file that exists.
func (p *Project) SameFile(a, b string) bool {
	return p.System().SameFile(p.lstat(p.real(a)).info, p.lstat(p.real(b)).info)
}
