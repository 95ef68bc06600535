package gitprobe

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// A Disk is the files of a system as git finds them.
type Disk struct{ world.System }

// OnWindows reports whether the git is Git for Windows.
func (d Disk) OnWindows() bool { return d.OS() == "windows" }

// Resolve follows name from dir as the kernel would. A path that does not exist is only cleaned as text. One that
// cannot be followed gives /, which lies outside every project.
func (d Disk) Resolve(dir, name string) string {
	switch target, err := world.ResolveOn(d.System, dir, name); {
	case err != nil:
		return "/"
	case target.Exists, d.OnWindows():
		return target.Path
	}
	return path.Clean(world.Locate(dir, name))
}

func (d Disk) nearestFolder(dir string) string {
	for !d.IsFolder(dir) && dir != path.Dir(dir) {
		dir = path.Dir(dir)
	}
	return dir
}

// IsFolder reports whether a path leads to a folder.
func (d Disk) IsFolder(name string) bool {
	info, err := d.Stat(name)
	return err == nil && info.IsDir()
}

// IsExecutable reports whether git would run a file for a path. On Windows it also tries the ending .exe.
func (d Disk) IsExecutable(name string) bool {
	runs := func(name string) bool {
		info, err := d.Stat(name)
		return err == nil && !info.IsDir() && info.Mode()&0o111 != 0
	}
	return runs(name) || d.OnWindows() && runs(name+".exe")
}

// Candidates returns, in order, the files that PATH offers git in dir for a program's name, whether they exist or not.
func Candidates(env environ.Env, dir, name string) []string {
	files := world.PathFolders(env)
	for i, folder := range files {
		files[i] = world.Locate(dir, world.Join(folder, name))
	}
	return files
}

// LookPath returns the first of the [Candidates] that git would run, or "".
func (d Disk) LookPath(env environ.Env, dir, name string) string {
	files := Candidates(env, dir, name)
	if i := slices.IndexFunc(files, d.IsExecutable); i >= 0 {
		return path.Clean(files[i])
	}
	return ""
}

// List returns the sorted entries of a folder. One that may not be listed is an error, since git may still open files in it.
func (d Disk) List(dir string) ([]world.Entry, error) {
	entries, err := d.ReadFolder(dir)
	if len(entries) == 0 && err == nil && d.IsFolder(dir) && !d.CanOpen(dir) {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrPermission}
	}
	slices.SortFunc(entries, func(a, b world.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, err
}

// A Visitor is to [Disk.Walk] as [fs.WalkDirFunc] is to [fs.WalkDir].
type Visitor func(file string, entry world.Entry, err error) error

// Walk visits root and all below it in order, and follows no link.
func (d Disk) Walk(root string, visit Visitor) error {
	info, err := d.Lstat(root)
	if err != nil {
		return visit(root, world.Entry{}, err)
	}
	return d.walk(root, world.Entry{Name: info.Name(), Type: info.Mode().Type()}, visit)
}

func (d Disk) walk(file string, entry world.Entry, visit Visitor) error {
	switch err := visit(file, entry, nil); {
	case errors.Is(err, fs.SkipDir):
		return nil
	case err != nil || !entry.Type.IsDir():
		return err
	}
	entries, err := d.List(file)
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return err // git may be able to list it
	} else if err != nil {
		return visit(file, entry, err)
	}
	for _, inner := range entries {
		if err := d.walk(path.Join(file, inner.Name), inner, visit); err != nil {
			return err
		}
	}
	return nil
}
