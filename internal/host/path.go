package host

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// This file knows how hosts read the paths that their tools are given.

// spellings returns each absolute path that a host may take a name for: most
// expand ~ and tidy away .. as text, but the kernel would follow links first.
func spellings(dir, home, name string) []string {
	if name == "~" || strings.HasPrefix(filepath.ToSlash(name), "~/") {
		return []string{filepath.Join(home, name[1:]), filepath.Join(dir, name)}
	}
	tidied := absolute(dir, name)
	switch {
	case !strings.Contains(name, ".."):
		return []string{tidied}
	case isRooted(name):
		return []string{tidied, name}
	}
	return []string{tidied, dir + "/" + name}
}

// unclear says why a name cannot be judged, if hosts are known to rewrite it:
// they trim it, drop a leading @, undo \ and % escapes and accept file URLs.
func unclear(name string) string {
	rewritten := strings.Trim(strings.TrimSpace(name), "\uFEFF\"'") != name || strings.HasPrefix(name, "@") ||
		strings.HasPrefix(name, "file:") || strings.ContainsAny(filepath.ToSlash(name), "\\%\x00\uFFFD")
	if rewritten || isRooted(name) && !filepath.IsAbs(name) || strings.HasSuffix(name, clipMark) {
		return fmt.Sprintf("the host may take the path %.200q for another", name)
	}
	return ""
}

// startDir returns where a command starts when its tool is given a folder.
func startDir(cwd, given string) (dir, deferReason string) {
	switch {
	case given == "":
		return cwd, ""
	case strings.HasPrefix(given, "~") || climbsBack(given):
		deferReason = fmt.Sprintf("the folder %q can be read in more than one way", given)
	}
	return absolute(cwd, given), cmp.Or(deferReason, unclear(given))
}

// climbsBack reports whether a path has a .. after a name, which the kernel and a
// host's own tidying take differently if that name is a link.
func climbsBack(name string) bool {
	parts := strings.Split(filepath.ToSlash(name), "/")
	first := slices.IndexFunc(parts, func(part string) bool { return part != ".." && part != "." && part != "" })
	return first >= 0 && slices.Contains(parts[first:], "..")
}

func absolute(dir, name string) string {
	switch {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case isRooted(name):
		return name
	}
	return filepath.Join(dir, name)
}

// isRooted reports whether a name does not count from the working folder.
// On Windows /c/x and C:x are such names without being absolute, and hosts differ on them.
func isRooted(name string) bool {
	return strings.HasPrefix(filepath.ToSlash(name), "/") || filepath.VolumeName(name) != ""
}
