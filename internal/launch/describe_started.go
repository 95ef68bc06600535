package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/gitwrite"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// This file follows the commands that the forms of an entry start, here or on another machine.

// followForm follows the command that a form starts. It reports whether the form's words belong to a program on this machine.
func (w *Walk) followForm(form forms.Match, l Launch) (followed bool) {
	follow := func() { followed = w.startForm(form, l) }
	if !form.Elsewhere {
		follow()
		return followed
	}
	defer w.begin(effect.Step{Kind: effect.Shell, Dir: l.Dir, Stdin: l.In.Origin, Remote: true})()
	follow()
	return false
}

func (w *Walk) startForm(form forms.Match, l Launch) bool {
	switch form.Runs {
	case program.Argv, program.OwnArgv:
		argv, _ := form.Code()
		if form.Repeats {
			return w.repeat(argv, l)
		}
		inner := w.withSettings(l.inner(argv))
		if argv = inner.Argv; len(argv) == 0 {
			return false
		}
		if !w.namesProgram(argv[0], l.Dir) {
			w.suspect(argv)
			return false
		}
		w.Launch(inner)
		return true
	case program.ShellWords:
		if source, found := form.Source(w.step); found {
			w.followSource(source, l)
		}
	}
	return false
}

// followSource follows shell source that is not an operand of a shell's -c.
func (w *Walk) followSource(source allowlist.Arg, l Launch) {
	w.script(&allowlist.Call{Name: "bash", Operands: []allowlist.Value{{Arg: source}}}, l.inner(nil))
}

// namesProgram reports whether a word names a program of the catalogue.
func (w *Walk) namesProgram(word allowlist.Arg, dir string) bool {
	_, name := path.Split(word.Text)
	known := catalogue.Known(name)
	return known != nil && !known.Builtin && name != "." && !w.isFolder(dir, word.Text)
}

// isRemote reports whether a launch is of a program on another machine. The shell's own commands are followed as they are here.
func (w *Walk) isRemote(l Launch) bool {
	if w.step == nil || !w.step.Remote {
		return false
	}
	entry := catalogue.Reader(l.Argv[0].Text)
	return entry == nil || !entry.Builtin || l.External
}

// describeRemote records the effects of a call on another machine, as far as they are known without that machine's files.
func (w *Walk) describeRemote(call *allowlist.Call, doubts []reason.Finding, l Launch) {
	if call.Behavior.Model == program.Curl || call.Behavior.Model == program.Wget {
		nettools.Describe(w.step, call)
	}
	if call.Behavior.Model == program.GitPush {
		gitwrite.DescribeElsewhere(w.step, call)
	}
	const there = " on another machine or in a container"
	prints := catalogue.Reader(call.Name) != nil && !w.step.Withholds && !call.Has(program.InPlace, program.Packs)
	for _, operand := range call.Operands {
		switch {
		case operand.Unknown:
		case call.Behavior.Model == program.Remove && call.Has(program.Descends) && w.isVital(operand.Text):
			w.step.Endanger(program.Destroys, call.Name+" would delete "+operand.Text+there, "")
		case prints && (operand.Kind == allowlist.File || operand.Kind == allowlist.Tree) && w.Project.IsSecretFile(path.Join("/", operand.Text)):
			w.step.Endanger(program.PrintsCredential, call.Name+" would print the secret "+operand.Text+there, "")
		}
	}
	w.describeStarted(call, doubts, l)
}

// isVital reports whether, on any machine, a path is likely to hold the system, a home folder or a database.
func (w *Walk) isVital(name string) bool {
	const folders = "/ /etc /home /root /srv /usr /var /var/lib /var/www /var/lib/docker /var/lib/mysql /var/lib/mongodb /var/lib/postgresql /var/lib/postgresql/data"
	name = path.Clean(strings.TrimSuffix(name, "*"))
	return name == w.Env.Home() || text.IsOneOf(name, folders)
}

// describeStarted records the harm that the form of a call may do, and follows the command that the call starts. It
// reports whether the call's words belong to that command.
func (w *Walk) describeStarted(call *allowlist.Call, doubts []reason.Finding, l Launch) (found bool) {
	form := forms.FindAnswered(call.Behavior.Forms, l.Argv, w.step)
	form.Record(w.step)
	switch model := call.Behavior.Model; {
	case model == program.Shell:
		return w.describeShell(call, form, l)
	case model == program.Env && len(w.envCommand(call, l.inner(call.Wrapped)).Argv) == 0:
		return false
	case form.Found:
		return w.followForm(form, l)
	case call.Wrapped != nil && doubts == nil && model != program.Xargs:
		w.Launch(w.withSettings(l.inner(call.Wrapped)))
		return true
	case call.Wrapped == nil && !call.Behavior.Does.Has(program.Launches):
		return false
	}
	// Where the command begins is not known, so it may begin at any word that names a program.
	for i, arg := range l.Argv[1:] {
		if w.namesProgram(arg, l.Dir) {
			w.Launch(l.inner(l.Argv[1+i:]))
			return true
		}
		w.suspect(l.Argv[1+i:])
	}
	return false
}

// isFolder reports whether a word is the path of a folder. A bare name is sought on PATH.
func (w *Walk) isFolder(dir, word string) bool {
	target, _ := w.Project.Resolve(dir, word)
	return strings.Contains(word, "/") && target.Mode.IsDir()
}

// describeShell records a shell that the table refuses, and reports whether its script is on the line.
func (w *Walk) describeShell(call *allowlist.Call, form forms.Match, l Launch) bool {
	if len(call.Operands) > 0 && len(call.Flags) == 0 {
		if file := call.Operands[0]; !file.Unknown && strings.IndexAny(file.Text, "-+") != 0 && !strings.HasPrefix(file.Text, "/dev/") {
			w.step.Run(file.Arg)
			return false
		}
	}
	w.step.Doubt(call.Span, "rocheck cannot tell all that %s would run", call.Name)
	words, inline := form.Code()
	switch {
	case call.Has(allowlist.RunsScript) && len(call.Operands) > 0 && !call.Operands[0].Unknown:
		w.script(call, l.inner(nil))
		return true
	case inline && len(words) > 0 && words[0].Text != "":
		w.followSource(allowlist.Arg{Text: forms.AsSource(w.step.Outline(words[0])), Span: words[0].Span}, l)
	case form.Found && !inline && (form.Runs == program.InputScript || !slices.ContainsFunc(words, isNoStream)):
		if text := forms.Input(w.step); text != "" {
			l.In = l.In.ForBackground()
			w.followSource(allowlist.Arg{Text: text, Span: call.Span}, l)
		}
	}
	return false
}

func isNoStream(word allowlist.Arg) bool {
	return word.Text != "-" && word.Text != PipeName
}
