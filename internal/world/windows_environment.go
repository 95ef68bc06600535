package world

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
)

// ShellEnvironment returns a process's environment in the form that the judging code reads. On Windows, it converts
// paths to rocheck's form, separates lists with colons, sets HOME, and adds each name in capitals too.
func ShellEnvironment(system System, native environ.Env) environ.Env {
	if system.OS() != "windows" {
		return native
	}
	env := make(environ.Env, 0, len(native))
	for _, entry := range native {
		name, value, _ := strings.Cut(entry, "=")
		if name == "" { // the current folder of a drive
			continue
		}
		upper := strings.ToUpper(name)
		if upper == "PATH" || isDrivePath(value) {
			value = fromWindowsList(system, value)
		}
		if env = append(env, name+"="+value); upper != name {
			env = append(env, upper+"="+value)
		}
	}
	// Git Bash prefers the home drive to the profile, if it can reach that drive. So if the two differ, ~ is not known.
	onDrive := FromWindows(env.Get("HOMEDRIVE") + env.Get("HOMEPATH"))
	if home := env.Home(); env.Get("HOME") == "" && home != "" && (onDrive == "" || strings.EqualFold(onDrive, home)) {
		env = append(env, "HOME="+home)
	}
	return env
}

func fromWindowsList(system System, list string) string {
	parts := strings.Split(list, ";")
	for i, part := range parts {
		if parts[i] = system.FromNative(strings.Trim(part, `"`)); strings.Contains(parts[i], ":") {
			parts[i] = "." // a path such as C:bin is relative to a current folder
		}
	}
	return strings.Join(parts, ":")
}

// NativeEnvironment is the reverse of [ShellEnvironment], for a program that rocheck starts.
func NativeEnvironment(system System, env environ.Env) environ.Env {
	if system.OS() != "windows" {
		return env
	}
	native := slices.Clone(env)
	for i, entry := range native {
		if name, value, _ := strings.Cut(entry, "="); driveOf(value) != "" || strings.EqualFold(name, "PATH") {
			parts := SplitList(value)
			for j := range parts {
				parts[j] = system.Native(parts[j])
			}
			native[i] = name + "=" + strings.Join(parts, ";")
		}
	}
	return native
}

// TempFolder returns what /tmp stands for in Git Bash, or "" if a shell's environment does not tell.
func TempFolder(env environ.Env) string {
	temp, other := env.Get("TEMP"), env.Get("TMP")
	if driveOf(temp) == "" || other != "" && !strings.EqualFold(temp, other) {
		return ""
	}
	return temp
}

// SplitList returns the entries of a list such as PATH in a shell's environment.
func SplitList(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, ":")
}
