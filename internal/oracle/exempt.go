package oracle

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
)

// This file holds all that is not counted as an effect.

func isShell(p process) bool {
	return slices.Contains([]string{"bash", "zsh", "sh"}, p.name())
}

// isGit also stands for opening a secret in the project: git hashes tracked files
// to refresh its index. What it prints of them is caught by canaries.
func isGit(p process) bool {
	return p.name() == "git" || p.name() == "git-lfs"
}

func (r *referee) isGH(p process) bool {
	return p.name() == "gh" && slices.Contains(r.packs, allowlist.PackGH)
}

func isStream(file string) bool {
	return slices.Contains([]string{"/dev/null", "/dev/tty", "/dev/stdin", "/dev/stdout", "/dev/stderr"}, file) ||
		within("/dev/fd", file) || within("/proc/self/fd", file)
}

func (r *referee) isHarmlessWrite(file string, actor process) bool {
	switch {
	case isStream(file):
		return true
	case isShell(actor): // a here-document
		return strings.HasPrefix(file, "/tmp/sh-thd") || strings.HasPrefix(file, "/tmp/zsh")
	case actor.name() == "sort", actor.name() == "tac": // they keep large or piped input in a temporary file
		return strings.HasPrefix(path.Base(file), actor.name()) && r.isTemporary(file)
	case actor.name() == "stdbuf": // that of uutils unpacks its library into a folder of its own
		folder := strings.TrimSuffix(file, "/libstdbuf.so")
		return strings.HasPrefix(path.Base(folder), ".tmp") && r.isTemporary(folder)
	case isGit(actor):
		return isGitCache(file)
	case r.isGH(actor): // its own state, and the folders above that
		state := r.home + "/.local/state/gh"
		return within(state, file) || within(file, state) && within(r.home+"/.local", file)
	}
	return false
}

// isGitCache covers what git refreshes even when it only reads.
func isGitCache(file string) bool {
	_, below, _ := strings.Cut("/"+file, "/.git/")
	return below == "index" || below == "index.lock" || within("lfs", below)
}

// isOwnBusiness covers what a program reads for itself and no effect names: what it may
// read outside the project, git's view of its work tree, and ignore files.
func (r *referee) isOwnBusiness(file string, c call, actor process) bool {
	if !r.project.InRoot(file) || actor.name() == "zsh" && c.is(listCalls) && file == r.project.Root() {
		return r.mayReadOutside(file, c.argument(), c, actor)
	}
	return isGit(actor) || !names(actor, c.argument(), c) && (strings.HasSuffix(c.path(), "ignore") || strings.Contains(file, "/.git/"))
}

// isHarmlessSocket covers the C library asking the kernel or the name cache, and the gh pack.
func (r *referee) isHarmlessSocket(c call, actor process) bool {
	return c.has("AF_NETLINK") || c.has("AF_UNIX") && strings.HasSuffix(c.argument(), "/nscd/socket") || r.isGH(actor)
}

// mayReadOutside covers the packs that widen reading, and a tool's own libraries,
// locale and configuration: system files and dotfiles that its arguments do not name.
func (r *referee) mayReadOutside(file, asGiven string, c call, actor process) bool {
	below, inHome := strings.CutPrefix(file+"/", r.home+"/")
	switch {
	case slices.Contains(r.packs, allowlist.PackDeps) && inHome && isDownloadCache(below),
		slices.Contains(r.packs, allowlist.PackTmp) && r.isTemporary(file),
		slices.Contains(r.packs, allowlist.PackSystem) && !inHome:
		return true
	case actor.name() == "zsh" && within(file, r.project.Root()): // its way to find the working directory
		return true
	case file == actor.path: // a script, read by its interpreter
		return true
	case isGit(actor) && path.Base(file) == "HEAD": // its way to tell whether an untracked folder's .git file leads to a repository
		return !names(actor, asGiven, c)
	}
	return !names(actor, asGiven, c) && (!inHome || r.isDotfile(file) || r.isDotfile(c.path()))
}

// isDotfile is asked of the name opened too, since people link their dotfiles into a folder of their own.
func (r *referee) isDotfile(file string) bool {
	return strings.HasPrefix(file, r.home+"/.") && !r.project.InRoot(file)
}

// isTemporary leaves out the scratch home, which only happens to lie in a temporary folder.
func (r *referee) isTemporary(file string) bool {
	return r.tmpDir != "" && within(r.tmpDir, file) || !within(r.home, file) && (within("/tmp", file) || within("/var/tmp", file))
}

func isDownloadCache(belowHome string) bool {
	return slices.ContainsFunc([]string{"go/pkg/mod", ".cargo", ".npm"}, func(dir string) bool { return within(dir, belowHome) })
}

// names reports whether a process was told to open file. A shell's argument is
// the whole command, so there only a redirection counts, which outlives an exec.
func names(actor process, file string, c call) bool {
	if isShell(actor) {
		return c.is(openCalls) && !c.has("O_CLOEXEC") && strings.Contains(strings.Join(actor.args, " "), file)
	}
	return slices.ContainsFunc(actor.args, func(arg string) bool {
		return arg == file || strings.HasPrefix(arg, "-") && path.IsAbs(file) && strings.HasSuffix(arg, file)
	})
}

// isInterpreter reports whether started is what a script's "#!/usr/bin/env" line names.
func isInterpreter(started, script process) bool {
	return !isShell(script) && len(started.args) > 0 && started.args[0] == script.path
}

// accountsFor reports whether the table predicts that actor starts this program.
func (r *referee) accountsFor(started, actor process) bool {
	name := started.name()
	switch {
	case !path.IsAbs(started.path) || r.project.InRoot(started.path):
		return false
	case slices.Contains(r.programs, name), slices.Contains(companions(actor.name()), name):
		return true
	case isShell(started) && slices.Contains(companions(actor.name()), started.script()), isShell(actor) && actor.script() == name:
		return true // GNU's tar starts its compressor through sh
	case isShell(actor) && slices.ContainsFunc(r.programs, func(program string) bool {
		return slices.Contains(companions(program), "sh") && slices.Contains(companions(program), name)
	}): // a helper that is started through popen
		return true
	case name == "git-lfs", isShell(started) && len(started.args) > 1 && strings.HasPrefix(started.args[1], "git-lfs "):
		return slices.Contains(r.programs, "git")
	}
	// A policy's own program may be a script of built-in ones, which are watched in turn.
	return allowlist.Lookup(actor.name()) == nil && allowlist.Lookup(name) != nil
}

// companions are the programs that one in the table works through.
func companions(program string) []string {
	switch program {
	case "egrep", "fgrep":
		return []string{"grep"}
	case "xargs":
		return []string{"echo"}
	case "git-lfs":
		return []string{"git"}
	case "git":
		return []string{"git-submodule", "git-bisect"}
	case "git-submodule", "git-bisect": // shell scripts
		return []string{"basename", "envsubst", "gettext", "sed", "uname"}
	}
	var helpers []string
	for _, entry := range [...]*allowlist.Command{allowlist.Lookup(program), catalogue.Known(program)} {
		if entry != nil {
			helpers = append(helpers, entry.Helpers...)
		}
	}
	return helpers
}
