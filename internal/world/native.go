package world

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// This file is for rocheck's own files and settings, which need no project. Their
// paths are spelt as the local system spells them, on Windows too.

// RealPath follows the links in as much of a clean path as exists.
func RealPath(path string) string {
	if runtime.GOOS == "windows" && filepath.IsAbs(path) { // EvalSymlinks follows no junction
		if target, err := ResolveOn(Local(), "/", path); err == nil {
			return filepath.FromSlash(ToWindows(target.Path))
		}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	exists := 0
	for i := 1; i < len(path); i++ {
		if os.IsPathSeparator(path[i]) {
			if _, err := os.Stat(path[:i]); err != nil {
				break
			}
			exists = i
		}
	}
	if exists == 0 {
		return path
	}
	return filepath.Join(RealPath(path[:exists]), path[exists:])
}

// EscapePath returns the pattern that matches exactly a local path.
func EscapePath(path string) string { return Escape(Local().FromNative(path)) }

// Relative returns path relative to dir, if path is dir or lies below it.
func Relative(dir, path string) (way string, inside bool) {
	way, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(way) {
		return "", false
	}
	return way, true
}

// Holds is [Within] for local paths.
func Holds(dir, path string) bool {
	return Within(filepath.ToSlash(dir), filepath.ToSlash(path))
}

// LocalPath is [Locate] for local paths.
func LocalPath(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return Locate(dir, name)
}

// MayHold reports whether path is dir or lies below it. It ignores letter case, as some filesystems do. So use it only
// where the result true leads to a refusal.
func MayHold(dir, path string) bool {
	_, inside := Relative(strings.ToLower(dir), strings.ToLower(path))
	return inside
}
