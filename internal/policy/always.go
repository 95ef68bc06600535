package policy

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// An always is a program with the exact argument lists that pass whatever the switch says.
type always struct {
	program string // absolute
	forms   []string
}

const (
	idWord    = "<id>"
	longestID = 9
)

func (d *decoder) always(table *tomldoc.Value) always {
	d.table(table, tableKeys("always")...)
	if d.required(table, "program") == "" {
		return always{}
	}
	v := table.Get("program")
	a := always{program: d.expandHome(v, d.sources.Env.Home()), forms: each(d.texts(table.Get("forms")), d.form)}
	switch name := filepath.Base(a.program); {
	case !filepath.IsAbs(a.program) && !strings.HasPrefix(a.program, "~/"):
		d.fail(v.Line, "program takes the whole path of %s, starting with ~/ or /", v.Text)
	case !isName(name):
		d.fail(v.Line, "%q is not a name that a shell takes as it stands", name)
	case len(a.forms) == 0:
		d.fail(table.Line, `[[always]] needs its forms, as in forms = ["inbox", "inbox read <id>"]`)
	case !d.mayDescribe(v.Line, name):
		return always{}
	}
	return a
}

func (d *decoder) form(v *tomldoc.Value) string {
	for word := range strings.SplitSeq(v.Text, " ") {
		if word != idWord && !isPlain(word) {
			d.fail(v.Line, "the form %q must be plain words or %s, with single spaces between them", v.Text, idWord)
		}
	}
	return v.Text
}

func spellOut(all []always) []string {
	var lines []string
	for _, a := range all {
		for _, form := range a.forms {
			lines = append(lines, a.program+" "+form)
		}
	}
	return lines
}

// AllowsAlways reports whether the command is one of the [[always]] forms, under all their conditions.
func (p *Policy) AllowsAlways(req analyzer.Request) bool {
	return p.AlwaysForm(req) != ""
}

// AlwaysForm returns the program and the form that allow the command, or "".
func (p *Policy) AlwaysForm(req analyzer.Request) string {
	name, arguments, _ := strings.Cut(req.Command, " ")
	for _, a := range p.always {
		if name != filepath.Base(a.program) || len(req.Command) > shell.MaxLength {
			continue
		}
		if i := slices.IndexFunc(a.forms, func(form string) bool { return fits(form, arguments) }); i >= 0 && runsUnderItsName(a.program, req) {
			return a.program + " " + a.forms[i]
		}
	}
	return ""
}

func fits(form, arguments string) bool {
	return slices.EqualFunc(strings.Split(form, " "), strings.Split(arguments, " "), func(want, got string) bool {
		if want == idWord {
			return got != "" && len(got) <= longestID && text.ConsistsOf(got, text.Digits)
		}
		return got == want
	})
}

// runsUnderItsName reports whether the program's bare name can start nothing but
// that very file, and the file is not the agent's to rewrite.
func runsUnderItsName(program string, req analyzer.Request) bool {
	name, env := filepath.Base(program), environ.Env(req.Env)
	_, isFunction := env.Lookup("BASH_FUNC_" + name + "%%")
	if runtime.GOOS == "windows" || isFunction || mayShadow(req.Dir, name) {
		return false
	}
	// A root that holds the home folder is not a project, and says nothing of where an agent writes.
	root := world.RealPath(cmp.Or(req.Root, world.FindRoot(req.Dir)))
	if world.MayHold(root, world.RealPath(program)) && !world.MayHold(root, world.RealPath(env.Home())) {
		return false
	}
	found := firstOnPath(env, req.Dir, name)
	return found != "" && world.RealPath(found) == world.RealPath(program)
}

// mayShadow reports whether dir may hold name or name.*, in any letter case.
func mayShadow(dir, name string) bool {
	entries, err := world.ReadFolder(dir)
	return err != nil || slices.ContainsFunc(entries, func(entry world.Entry) bool {
		return strings.HasPrefix(strings.ToLower(entry.Name)+".", strings.ToLower(name)+".")
	})
}

// firstOnPath returns the file that a shell in dir would run for name, or "" if
// there is none or shells differ: only some expand a ~ in PATH.
func firstOnPath(env environ.Env, dir, name string) string {
	if slices.ContainsFunc(world.PathFolders(env), func(entry string) bool { return strings.HasPrefix(entry, "~") }) {
		return ""
	}
	for _, candidate := range world.Candidates(env, dir, name) {
		if info, err := os.Stat(candidate); err == nil && !info.IsDir() {
			if _, err := exec.LookPath(candidate); err != nil {
				return "" // not executable, so what runs in its place depends on the shell
			}
			return candidate
		}
	}
	return ""
}
