package sh

import (
	"bytes"
	"path"
)

// A reader answers the parser's questions about the shell that will read some source.
type reader struct {
	*runner
	program string // its name or path; empty for bash or zsh
}

// MayBeOldBash reports whether the shell could be bash 3, which macOS has as /bin/bash and /bin/sh.
func (r reader) MayBeOldBash() bool {
	switch name := path.Base(r.program); {
	case name == "zsh", name == "dash":
		return false
	case r.Project == nil, r.Project.System().OS() == "darwin" && !path.IsAbs(r.program):
		return true
	case r.program != "":
		return r.isOldBash(r.program)
	}
	login := r.Env.Get("SHELL")
	return r.isOldBash("bash") || path.Base(login) == "bash" && r.isOldBash(login)
}

// isOldBash reports whether a program may be bash 3. It reads the version string that bash embeds in its file for what(1).
func (r reader) isOldBash(program string) bool {
	const largest = 16 << 20
	system := r.Project.System()
	file, inProject := r.Project.FindProgram(r.Env, r.Dir, program)
	if file == "" {
		return system.OS() == "darwin"
	}
	contents, err := system.ReadFile(file, largest)
	if _, version, found := bytes.Cut(contents, []byte("@(#)Bash version ")); found {
		return inProject || bytes.Compare(version, []byte("4")) < 0
	}
	return inProject || err != nil || system.OS() == "darwin"
}
