package sh

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A builtinCall is a launch with all that a builtin may need of the shell.
type builtinCall struct {
	launch.Launch
	state state
	ifs   *stream.Value // the IFS set in front of it, if any
}

// Namesake judges an external program, such as /bin/test, that has the name and the meaning of a builtin.
func (r *runner) Namesake(call *allowlist.Call, l launch.Launch) {
	r.builtin(call, builtinCall{Launch: l, state: state{pwd: l.PWD, dir: l.Dir}})
}

// builtin judges a command of the shell itself, which alone can change its state.
func (r *runner) builtin(call *allowlist.Call, l builtinCall) flow {
	result := unchanged(l.state)
	switch call.Behavior.Model {
	case program.ChangeDir:
		return r.cd(call, l.state)
	case program.PushDir:
		return r.pushd(call, l.state)
	case program.PopDir:
		return r.popd(call, l.state)
	case program.Shift:
		return r.shift(call, l.state)
	case program.Return:
		return r.returnFrom(call, l)
	case program.ReadLine:
		return r.read(call, l)
	case program.Command:
		return r.command(call, l)
	case program.Type:
		r.checkProgramNames(l.Argv[1:], l.state)
	case program.Test:
		r.testCommand(call, l)
	case program.Printf:
		r.printf(call, l)
		result.output = func() stream.Output { return r.printedLines(l.Argv[1:]) }
	case program.Echo:
		result.output = func() stream.Output { return echoed(l.Argv[1:]) }
	case program.PrintDir:
		result.output = func() stream.Output {
			switch {
			case len(call.Flags) > 1: // shells differ on which wins
				return stream.Output{}
			case call.Has(allowlist.Physical):
				return stream.Output{Value: stream.Text(l.state.dir + "\n")}
			}
			return stream.Output{Value: stream.Text(l.state.pwd + "\n")}
		}
	case program.Exit:
		r.checkNumbers(l.Argv[1:])
		return flow{}
	case program.Break:
		r.checkNumbers(l.Argv[1:])
		// After any other count, bash may abandon the command and go on at the next line.
		if plain := len(l.Argv) == 1 || len(l.Argv) == 2 && isLoopCount(l.Argv[1]); plain && r.Refines() {
			r.jumps = append(r.jumps, l.state)
		} else {
			r.escapes = append(r.escapes, l.state)
		}
	case program.SetOptions:
		r.tests.noteOptions(call)
	case program.Hash:
		r.checkProgramNames(l.Argv[1:], l.state)
	}
	return result
}

func isLoopCount(arg allowlist.Arg) bool {
	count, plain := shell.PlainNumber(arg.Text)
	return plain && count > 0 && stream.IsCertain(arg)
}

func (r *runner) checkNumbers(args []allowlist.Arg) {
	for _, arg := range args {
		r.checkNumeric(stream.ValueOf(arg), arg.Span)
	}
}

// cd judges a change of folder. Shells first resolve the path as text. If that leads nowhere, bash tries the real path,
// so both are followed. If the folder is missing, both success and failure are judged, so that the verdict does not
// depend on whether the folder has been created yet.
func (r *runner) cd(call *allowlist.Call, s state) flow {
	to := r.inherited("HOME").Arg(call.Span)
	if len(call.Operands) > 0 {
		to = call.Operands[0].Arg
	}
	if previous, set := s.vars["OLDPWD"]; set && to.Text == "-" && !call.Dashes {
		to = previous.Arg(to.Span)
	}
	if to.Unknown || to.Text == "" || strings.IndexAny(to.Text, "+-") == 0 {
		r.Report(reason.UnknownValue.At(to.Span, "where this cd leads depends on the shell's history").WithHint("name the folder"))
		return unchanged(s)
	}
	if to.Text = r.Project.Spell(to.Text); strings.HasPrefix(to.Text, "//") {
		r.Report(reason.AmbiguousSyntax.At(to.Span, "shells differ on whether $PWD keeps a leading //").WithHint("write one slash"))
	}
	if first, _, _ := strings.Cut(to.Text, "/"); first != "" && first != "." && first != ".." && !r.findsHereFirst(to, s) {
		r.CheckEnvironment("cd", to.Span, "CDPATH")
	}
	spelt := path.Clean(to.Text)
	if !path.IsAbs(spelt) {
		spelt = path.Join(s.pwd, spelt)
	}
	physical, err := r.Project.Resolve(s.dir, to.Text)
	logical, logicalErr := r.Project.Resolve("/", spelt)
	r.CheckPath(to, s.dir, effect.Lists)
	if err != nil || logicalErr != nil {
		r.Report(reason.UnknownValue.At(to.Span, "rocheck cannot tell where %s leads", to.Text))
		return unchanged(s)
	}
	result := flow{succeeded: []state{s.movedTo(spelt, logical.Path)}}
	resolved := []state{s.movedTo(physical.Path, physical.Path)}
	if call.Has(allowlist.Physical) {
		result.succeeded = resolved
	} else if logical.Path != physical.Path {
		r.CheckPath(allowlist.Arg{Text: spelt, Span: to.Span}, s.dir, effect.Lists)
		result.succeeded = union(result.succeeded, resolved)
	}
	if s.pwd != s.dir { // the shell follows the links in its own $PWD again
		r.Rely(allowlist.Arg{Text: s.pwd, Span: to.Span})
	}
	if logical.Path != physical.Path || !r.Project.System().CanEnter(world.Locate(s.dir, to.Text)) {
		result.failed = []state{s}
	} else {
		r.Rely(to)
	}
	return result
}

// findsHereFirst reports whether CDPATH begins with the working directory, and cd would stop at the folder there.
func (r *runner) findsHereFirst(to allowlist.Arg, s state) bool {
	folders := world.SplitList(r.Env.Get("CDPATH"))
	if len(folders) == 0 || folders[0] != "" && folders[0] != "." || strings.Contains(to.Text, "..") {
		return false
	}
	r.Rely(to)
	return r.Project.System().CanEnter(world.Locate(s.dir, to.Text)) && r.Refines()
}

func (r *runner) read(call *allowlist.Call, l builtinCall) flow {
	separator := byte('\n')
	for _, use := range call.Uses(allowlist.Delimiter) {
		separator = (use.Value.Text + "\x00")[0]
	}
	var got stream.Value
	if line := l.In.Line; line != nil && line.Separator == separator && len(call.Operands) == 1 {
		// Without -r a backslash joins lines, and the characters of IFS are trimmed.
		untrimmed := l.ifs == nil && strings.TrimFunc(line.Text, stream.IsBlank) == line.Text || l.ifs != nil && *l.ifs == stream.Text("")
		if untrimmed && !strings.Contains(line.Text, `\`) {
			got = stream.Text(line.Text)
		}
	} else {
		l.In.MarkRead()
	}
	read, ended := l.state, l.state
	if len(call.Operands) == 0 {
		r.noteText("REPLY", stream.Value{}, call.Span)
		return unchanged(l.state.with("REPLY", stream.Value{}))
	}
	r.KeepInput(call.Operands[len(call.Operands)-1].Text)
	for _, name := range call.Operands {
		r.checkAssignable(name.Text, name.Span)
		r.noteText(name.Text, stream.Value{}, name.Span)
		read, ended = read.with(name.Text, got), ended.with(name.Text, stream.Value{})
	}
	return flow{succeeded: []state{read}, failed: []state{ended}}
}

// command judges the builtin of that name. It follows zsh, in which the wrapped command is never a builtin.
func (r *runner) command(call *allowlist.Call, l builtinCall) flow {
	if call.Has(allowlist.Describes) {
		r.checkProgramNames(call.Wrapped, l.state)
		return unchanged(l.state)
	}
	r.CheckUnwrapped(call)
	l.Argv, l.External, l.Settings, l.Exported = call.Wrapped, true, nil, nil
	return r.launch(l)
}

// checkProgramNames judges the names that a builtin such as type looks up. A name with a slash is judged as a path.
func (r *runner) checkProgramNames(names []allowlist.Arg, s state) {
	for _, name := range names {
		dir, _ := path.Split(name.Text)
		if name.Unknown || dir != "" && !launch.IsSystemBin(dir) || r.Project.OnWindows() && strings.ContainsAny(name.Text, `\:`) {
			r.CheckPath(name, s.dir, effect.Lists)
		}
	}
}

// echoed is what echo prints, where the shells agree.
func echoed(args []allowlist.Arg) stream.Output {
	words := make([]string, len(args))
	for i, arg := range args {
		if !stream.IsCertain(arg) {
			return stream.Output{}
		}
		words[i] = arg.Text
	}
	return stream.Output{Value: stream.Text(strings.Join(words, " ") + "\n")}
}
