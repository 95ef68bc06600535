package analyzer

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// defaultPath is bash's own, for an environment with no PATH.
const defaultPath = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin:."

// identify returns the table's entry for the program of a launch, and the file
// that would run, if there is one. With no entry it has reported why.
func (j *judge) identify(l launch) (entry *allowlist.Command, executable string) {
	word := l.argv[0]
	dir, name := path.Split(word.Text)
	switch {
	case word.Unknown || word.Loose:
		j.report(reason.UnknownValue.At(word.Span, "the program is not known until the command runs"))
		return nil, ""
	case dir != "" && !isSystemBin(dir):
		j.report(reason.ProgramPath.At(word.Span, "%s is a path to a program that could do anything", word.Text))
		return nil, ""
	}
	if entry = j.entry(name, l.argv); entry == nil {
		return nil, ""
	}
	if _, defined := j.env.Lookup("BASH_FUNC_" + word.Text + "%%"); defined {
		j.report(reason.ShadowedProgram.At(word.Span, "an exported shell function would run in place of %s", name))
	}
	if entry.Builtin && !l.external {
		return entry, ""
	}
	if entry.Builtin && !isAlsoProgram(name) {
		j.report(reason.UnknownProgram.At(word.Span, "%s is only known as a command of the shell itself", name))
		return nil, ""
	}
	j.checkEnvironment(name, word.Span, entry.Env...)
	j.checkLoader(name, word.Span)
	return entry, j.findProgram(word, l.state)
}

func isSystemBin(dir string) bool {
	switch dir {
	case "/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/":
		return true
	}
	return false
}

// isAlsoProgram reports whether a builtin exists as a program that does the same.
func isAlsoProgram(name string) bool {
	switch name {
	case "echo", "printf", "test", "[", "true", "false", "pwd":
		return true
	}
	return false
}

func (j *judge) entry(name string, argv []allowlist.Arg) *allowlist.Command {
	at := argv[0].Span
	entry := cmp.Or(allowlist.Find(j.Policy.Commands, name), allowlist.Lookup(name))
	switch {
	case entry != nil && (entry.Pack == "" || j.hasPack(entry.Pack)):
		return entry
	case entry != nil:
		// The pack is offered only if its entry would accept the line.
		if _, findings := entry.Match(argv); j.report(findings...) {
			j.report(reason.PackOff.At(at, "%s belongs to the %s pack, which is off", name, entry.Pack).WithPack(string(entry.Pack)))
		}
	case allowlist.Refusal(name) != nil:
		refusal := allowlist.Refusal(name)
		j.report(refusal.Code.At(at, "%s would %s", name, refusal.Does))
	default:
		j.report(reason.UnknownProgram.At(at, "%s is not in the table of programs that only read", name))
	}
	return nil
}

type programKey struct{ name, dir string }

// A foundProgram is the result of a search of PATH.
type foundProgram struct {
	file   string // "" if there is none, or none to trust
	shadow string // what the project supplies for it, if anything
}

// findProgram returns the trusted file that a name would run, or "".
func (j *judge) findProgram(word allowlist.Arg, s state) string {
	key := programKey{word.Text, s.dir}
	found, searched := j.programs[key]
	if !searched {
		found = j.search(word.Text, s.dir)
		j.programs[key] = found
	}
	if found.shadow != "" {
		j.report(reason.ShadowedProgram.At(word.Span, "%s would run code from %s, inside the project", word.Text, found.shadow))
	}
	return found.file
}

func (j *judge) search(name, dir string) foundProgram {
	if setting := j.codeFolderInProject(dir, libraryVariables[:]...); setting != "" {
		return foundProgram{shadow: setting}
	}
	for _, folder := range j.searchPath(name) {
		file := folder + "/" + path.Base(name)
		target, err := j.project.Resolve(dir, file)
		switch {
		case err != nil || !target.Mode.IsRegular() || target.Mode&0o111 == 0:
		case j.project.InRoot(target.Path) || j.isInProject(dir, folder):
			return foundProgram{shadow: file}
		case filepath.IsAbs(file):
			return foundProgram{file: file}
		}
	}
	return foundProgram{}
}

// searchPath returns the folders in which a shell may look for a program.
func (j *judge) searchPath(name string) []string {
	if strings.Contains(name, "/") {
		return []string{path.Dir(name)}
	}
	list, set := j.env.Lookup("PATH")
	if !set {
		list = defaultPath
	}
	var folders []string
	for folder := range strings.SplitSeq(list, string(filepath.ListSeparator)) {
		if folder == "" {
			folder = "."
		}
		folders = append(folders, folder)
		if folder == "~" || strings.HasPrefix(folder, "~/") { // bash expands it, and zsh does not
			folders = append(folders, j.env.Home()+folder[1:])
		}
	}
	return folders
}

// isInProject reports whether a folder is spelt as, or really is, part of the project.
func (j *judge) isInProject(dir, folder string) bool {
	spelt := filepath.Clean(folder)
	if !filepath.IsAbs(folder) {
		spelt = filepath.Join(dir, folder)
	}
	target, err := j.project.Resolve(dir, folder)
	return err != nil || j.project.InRoot(spelt) || j.project.InRoot(target.Path)
}
