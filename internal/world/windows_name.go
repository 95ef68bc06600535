package world

import (
	"errors"
	"path"
	"strings"
	"unicode/utf8"
)

// This file knows how Windows paths are spelt. Inside rocheck they have the form that
// Git Bash prints, /c/Users/me, so the rest of the code needs to know of slashes only.
//
// A name on a command line may reach one of Git Bash's own tools or a native program, and
// the two read some spellings differently. Only those on which they agree are resolved.

var (
	errShare     = errors.New("it names a network share or a device")
	errNoDrive   = errors.New("it lies on no drive")
	errBackslash = errors.New("it starts with a slash or a backslash, and names no drive")
	errColon     = errors.New("on Windows a colon names a stream, or the current folder of a drive")
	errEnding    = errors.New("some Windows programs drop a dot or a space at the end of a name")
	errDevice    = errors.New("it has the name of a Windows device")
	errEncoding  = errors.New("it is not UTF-8")
	errClimb     = errors.New("programs differ on where .. leads from a link, or from the top of a drive")
	errStandIn   = errors.New("a shortcut or a link may stand in for it in Git Bash")
)

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// hasDrive reports whether a name starts as C: does.
func hasDrive(name string) bool { return len(name) >= 2 && isLetter(name[0]) && name[1] == ':' }

// isDrivePath reports whether a name starts as C:\ or C:/ does.
func isDrivePath(name string) bool { return hasDrive(name) && len(name) > 2 && isSeparator(name[2]) }

// isShare reports whether a name starts as \\host\share, \\?\C: and \\.\pipe do.
func isShare(name string) bool { return len(name) > 1 && isSeparator(name[0]) && isSeparator(name[1]) }

// driveOf returns the /c of /c/Users, or "" for a path that is on no drive.
func driveOf(name string) string {
	if len(name) >= 2 && name[0] == '/' && isLetter(name[1]) && (len(name) == 2 || name[2] == '/') {
		return name[:2]
	}
	return ""
}

// FromWindows turns C:\Users into /c/Users, and src\main.go into src/main.go.
// A name that starts with a slash of either kind stays as it is, unless that leads to a drive.
func FromWindows(name string) string {
	// A backslash after a slash may start a name such as \x, which has since been joined to a folder.
	if name == "" || isSeparator(name[0]) && (driveOf(name) == "" || strings.Contains(name, `/\`)) {
		return name
	}
	if isDrivePath(name) {
		name = "/" + strings.ToLower(name[:1]) + name[2:]
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// ToWindows turns /c/Users into C:/Users, as Git Bash does for a native program. Any other name stays as it is.
func ToWindows(name string) string {
	if driveOf(name) == "" {
		return name
	}
	return strings.ToUpper(name[1:2]) + ":/" + strings.TrimPrefix(name[2:], "/")
}

// checkWindowsPath refuses a path that is a different file to different programs, or is not a file.
func checkWindowsPath(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part == "", part == ".", part == "..":
		case strings.Contains(part, `\`):
			return errBackslash
		case strings.Contains(part, ":"):
			return errColon
		case strings.TrimRight(part, ". ") != part:
			return errEnding
		case isDeviceName(part):
			return errDevice
		case !utf8.ValidString(part):
			return errEncoding
		}
	}
	return nil
}

// isDeviceName reports whether a name is that of a device. That includes NUL.txt, which means the device before Windows 11.
func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	switch stem = strings.ToUpper(strings.TrimRight(stem, " ")); stem {
	case "CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$":
		return true
	}
	isPort := strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT")
	return isPort && utf8.RuneCountInString(stem) == len("COM1") && strings.ContainsAny(stem, "0123456789¹²³")
}

// hasShortName reports whether a component has the form of the second names that Windows makes up, such as PROGRA~1.
func hasShortName(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		stem, extension, _ := strings.Cut(part, ".")
		numbered := strings.TrimRight(stem, "0123456789")
		if numbered != stem && strings.HasSuffix(numbered, "~") && len(stem) <= 8 && len(extension) <= 3 {
			return true
		}
	}
	return false
}

// OnWindows reports whether the project lies on Windows.
func (p *Project) OnWindows() bool { return p.windows }

// Spell returns a name from a command line with the slashes and the drive that rocheck uses. It changes the name only
// on Windows. The methods that take a name call it themselves.
func (p *Project) Spell(name string) string {
	if !p.windows {
		return name
	}
	if name = p.System().FromNative(name); p.config.Temp != "" && Within("/tmp", name) {
		return p.config.Temp + name[len("/tmp"):]
	}
	return name
}

// Plainly is like Spell, for a word that need not be a path, such as HEAD:go.mod or "./...". To get the file that the
// word could open, it also drops what Windows would: the name of a stream, and dots and spaces at the end.
func (p *Project) Plainly(word string) string {
	if word = p.Spell(word); !p.windows || hasDrive(word) {
		return word
	}
	parts := strings.Split(word, "/")
	for i, part := range parts {
		name, stream, hasStream := strings.Cut(part, ":")
		switch plain := strings.TrimRight(name, ". "); {
		case hasStream && stream == "": // it may be a drive, after a flag
		case plain != "":
			parts[i] = plain
		case len(part) > len("..") && strings.Trim(part, ".") == "":
			parts[i] = "."
		}
	}
	return strings.Join(parts, "/")
}

// NativeName reads a name as PowerShell and native programs do in the folder dir, and returns it in rocheck's form. On
// other systems than Windows, it changes nothing.
//
// To those programs, a leading slash is the top of dir's drive, so /c/x is C:\c\x. They remove .. as text, so dir must
// be the folder as the shell spells it. A relative name stays relative unless it has a "..". What is not understood is
// left for [Project.Check] to refuse.
func (p *Project) NativeName(dir, name string) string {
	switch {
	case !p.windows, name == "", isShare(name):
		return name
	case isSeparator(name[0]):
		name = ToWindows(driveOf(dir)) + strings.TrimLeft(name, `/\`)
	}
	name = FromWindows(name)
	if !strings.Contains("/"+name+"/", "/../") || checkWindowsPath(name) != nil {
		return name
	}
	name = Locate(dir, name)
	drive := driveOf(name)
	return path.Join(drive, path.Clean("/"+name[len(drive):]))
}
