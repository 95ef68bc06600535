package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// machinePath is all that a run takes from its process: where the programs are.
func machinePath() string {
	entries := slices.DeleteFunc(world.NativePathFolders(os.Environ()), func(dir string) bool { return !filepath.IsAbs(dir) })
	return strings.Join(entries, string(filepath.ListSeparator))
}

// Environ returns a case's environment: a fixed one, then what its file declares.
// The file chooses those values, so start a program with them only in a sandbox.
func (s *Scratch) Environ(c *Case) []string {
	path := machinePath()
	env := []string{
		"HOME=" + s.Home(), "USER=user", "PATH=" + path, "LANG=C.UTF-8", "SHELL=/bin/bash",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + s.dir,
	}
	for _, entry := range c.settingOrDefault().env {
		env = append(env, strings.ReplaceAll(s.real(entry), "$PATH", path))
	}
	return env
}

// blankValues takes the value from each variable that matters to a verdict only by being
// set. Probes inherit them, and many can load code: LD_PRELOAD, BASH_ENV, DEVELOPER_DIR.
func (s *Scratch) blankValues(env []string) environ.Env {
	for i, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); value != "" && !valueMatters(name) {
			env[i] = name + "=" + filepath.Join(s.dir, "nothing")
		}
	}
	return env
}

// valueMatters takes in all of git's variables, which the analyzer vets before it starts git.
func valueMatters(name string) bool {
	switch name {
	case "HOME", "USERPROFILE", "PWD", "OLDPWD", "PATH", "TMPDIR", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "LC_ALL", "HOSTNAME",
		"XDG_CONFIG_HOME", "GOPATH", "GOMODCACHE", "CARGO_HOME", "npm_config_cache",
		"CDPATH", "GREP_OPTIONS", "RIPGREP_CONFIG_PATH", "LESS", "MORE", "BAT_CONFIG_PATH", "KUBECONFIG", "DOCKER_CONFIG", "PSModulePath": // no probe obeys these
		return true
	}
	return strings.HasPrefix(name, "GIT_")
}

// checkPath refuses a PATH on which judging would find a git, rg or fd of the
// file's choosing. One inside the project is harmless, as the analyzer never starts it.
func checkPath(env environ.Env, dir, root string) error {
	trusted := append(filepath.SplitList(machinePath()), "/bin", "/usr/bin", "/usr/local/bin")
	if runtime.GOOS == "windows" && env.Get("PATH") != machinePath() {
		return errors.New("on Windows a case cannot set PATH")
	}
	for _, entry := range world.ShellFolders(env, "git") {
		if slices.Contains(trusted, entry) {
			continue
		}
		if !filepath.IsAbs(entry) {
			entry = dir + "/" + entry
		}
		for _, probe := range [...]string{"git", "rg", "fd", "fdfind"} {
			program, err := filepath.EvalSymlinks(entry + "/" + probe)
			if err == nil && !world.Within(root, program) {
				return fmt.Errorf("PATH would make rocheck start %s/%s, and a corpus file may not choose what is run", entry, probe)
			}
		}
	}
	return nil
}
