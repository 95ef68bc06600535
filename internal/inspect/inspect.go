// Package inspect looks at the files that decide whether a reader only reads: the
// settings that it finds by itself, and inputs that send it on to other files.
package inspect

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxFile bounds a file of settings, and a list of names.
const maxFile = 1 << 20

// A Site is where a call runs.
type Site struct {
	Project *world.Project
	Env     environ.Env
	Dir     string
	Program string       // the file that would run, or "" if there is none
	Step    *effect.Step // nil unless effects are wanted
}

// Check returns why a call that the table accepts may do more than read here.
// It adds the further files that the call would open to its Stray values.
func Check(site Site, call *allowlist.Call) []reason.Finding {
	if AsksVersion(call) {
		return site.checkNoShim(call)
	}
	switch call.Behavior.Inspect {
	case program.BatSettings:
		return site.checkBat(call)
	case program.PagerSettings:
		return site.checkPager(call)
	case program.ShellcheckRC:
		return site.checkShellcheck(call)
	case program.YAMLQuery:
		return site.checkYq(call)
	case program.ScriptSyntax:
		return site.checkScriptIsHere(call)
	case program.ZshSyntax:
		return site.checkZshScript(call)
	case program.XMLDocuments:
		return site.checkXML(call)
	case program.ChecksumLists:
		return site.checkSums(call)
	case program.ObjectFiles:
		return site.checkNoThinArchive(call)
	case program.SQLiteDatabase:
		return site.checkSQLite(call)
	case program.DockerSettings:
		return site.checkDocker(call)
	case program.KubeSettings:
		return site.checkKube(call)
	case program.GitHubContents:
		return site.checkGitHubContents(call)
	case program.GitHubLogCache:
		return site.checkLogCache(call)
	}
	return nil
}

// find resolves a name, and records that the verdict takes the file as it is now.
func (s Site) find(name string) (world.Target, error) {
	if s.Step != nil {
		s.Step.Rely(allowlist.Arg{Text: name, Span: s.Step.Span()})
	}
	return s.Project.Resolve(s.Dir, name)
}

// exists errs towards yes.
func (s Site) exists(name string) bool {
	target, err := s.find(name)
	return err != nil || target.Exists
}

// read returns the text of a file. A missing file is empty.
func (s Site) read(name string, limit int) (string, error) {
	target, err := s.find(name)
	if err != nil {
		return "", err
	}
	data, err := s.Project.System().ReadFile(target.Path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

// start returns the first bytes of a file. What cannot be read here, the command cannot read either.
func (s Site) start(name string, count int) string {
	target, _ := s.find(name)
	data, _ := s.Project.System().ReadStart(target.Path, count)
	return string(data)
}

// userFile returns the path of a file in the folder that a variable names, or else in one below the home folder.
func (s Site) userFile(variable, belowHome, name string) string {
	if folder := s.Env.Get(variable); folder != "" {
		return path.Join(folder, name)
	}
	return path.Join(s.Env.Home(), belowHome, name)
}

// checkSettings requires every line of some files to be blank, a comment or harmless.
func (s Site) checkSettings(call *allowlist.Call, harmless func(line string) bool, files ...string) []reason.Finding {
	unproved := func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && line[0] != '#' && !harmless(line)
	}
	for _, file := range files {
		if text, err := s.read(file, maxFile); err != nil || slices.ContainsFunc(strings.Split(text, "\n"), unproved) {
			return ask(reason.ToolEnvironment.At(call.Span, "%s may make %s do more than read", file, call.Name))
		}
	}
	return nil
}

func ask(finding reason.Finding) []reason.Finding {
	return []reason.Finding{finding}
}
