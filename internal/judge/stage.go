package judge

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/reason"
)

func (s *survey) addStages(stages []analyzer.Stage) {
	for _, stage := range stages {
		s.addStage(stage)
	}
}

func (s *survey) addStage(stage analyzer.Stage) {
	switch stage.Kind {
	case analyzer.WritesFile:
		s.Writes = true
		s.addChange(stage.Dir, stage.Target)
		if before := s.req.Command[:stage.Target.Span.Start]; !strings.HasSuffix(strings.TrimRight(before, " \t"), ">>") {
			s.addOverwrite(stage.Dir, stage.Target.Text)
		}
	case analyzer.ReadsFile:
		s.addRead(stage.Dir, stage.Target.Text)
		s.inputs = append(s.inputs, shown(stage.Target))
	case analyzer.RunsProgram:
		if call := s.matchTable(stage.Argv); call != nil {
			s.addReader(stage.Dir, call)
		} else {
			s.addProgram(stage.Dir, stage.Argv)
		}
	}
}

// matchTable returns the call if its arguments are those of a read, wherever they lead.
// The analyzer has then followed any command that it wraps.
func (s *survey) matchTable(argv []allowlist.Arg) *allowlist.Call {
	name := path.Base(argv[0].Text)
	entry := cmp.Or(allowlist.Find(s.req.Policy.Commands, name), allowlist.Lookup(name))
	if entry == nil || entry.Pack == allowlist.PackGH || name != argv[0].Text {
		return nil
	}
	call, findings := entry.Match(argv)
	if len(findings) == 0 {
		return call
	}
	// A flag that writes, such as sed's -i, has kept the script from being checked.
	if call.Command.Check != nil && !slices.ContainsFunc(findings, func(f reason.Finding) bool { return f.Code != reason.FlagWrites }) {
		for _, finding := range call.Command.Check(call) {
			s.addFinding(finding)
		}
	}
	return nil
}

func (s *survey) addReader(dir string, call *allowlist.Call) {
	if !s.project.InRoot(dir) && !call.Program.Builtin {
		s.addFolder(dir)
	}
	execs := slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return use.Argv != nil })
	for _, value := range call.Values() {
		if value.Kind == allowlist.File || value.Kind == allowlist.Tree {
			s.addRead(dir, value.Text)
			s.addFolder(s.resolve(dir, value.Text))
		} else if value.Kind == allowlist.Path && (execs || !s.project.HoldsHome(s.resolve(dir, value.Text))) {
			s.addFolder(s.resolve(dir, value.Text)) // what find lists there may be read next
		}
	}
}

func (s *survey) addFolder(folder string) {
	switch {
	case s.project.InRoot(folder) || slices.Contains(s.foreign, folder):
	case s.project.HoldsHome(folder):
		s.never("it may read a secret in your home folder")
	default:
		s.foreign = append(s.foreign, folder)
	}
}

// addProgram adds a program that is no read, by its row if it has one.
func (s *survey) addProgram(dir string, argv []allowlist.Arg) {
	l, known := readLine(argv)
	if argv[0].Unknown {
		s.never(unfollowed)
	}
	opaque := !known || l.does&launches != 0
	s.Runs = s.Runs || opaque || l.does&interprets != 0
	s.addLine(dir, l, argv[1:])
	if l.does&launches != 0 {
		known = s.addLaunched(dir, argv[1:])
	}
	for _, arg := range argv[1:] {
		s.addMention(dir, arg.Text, opaque)
		for _, text := range quoted(arg.Text) {
			if !known && isRemoteURL(text) {
				s.send(Send{Destination: text})
			}
		}
	}
}

// addLaunched adds whatever could be a command among a launcher's arguments, and reports whether any has a row.
func (s *survey) addLaunched(dir string, args []allowlist.Arg) (found bool) {
	var words []string
	for i, arg := range args {
		words = append(words, arg.Text)
		if inner, known := readLine(args[i:]); known && !s.namesFolder(dir, arg.Text) {
			s.addLine(dir, inner, args[i+1:])
			found = found || inner.does&launches == 0
		}
	}
	s.addAsked(words)
	return found
}

// quoted cuts inline code at its quotes, so that each of its strings stands alone.
func quoted(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r == '\'' || r == '"' })
}

func (s *survey) namesFolder(dir, name string) bool {
	target, _ := s.project.Resolve(dir, name)
	return target.Mode.IsDir() && (name == "." || strings.Contains(name, "/")) // A bare name is sought on PATH.
}

func isRemoteURL(word string) bool {
	u, err := url.Parse(word)
	return err == nil && u.Scheme != "" && u.Hostname() != "" && !lists("localhost 127.0.0.1 ::1", u.Hostname())
}

// namesScript reports whether a shell's arguments start with a file, and not with a flag or a pipe.
func namesScript(args []allowlist.Arg) bool {
	return len(args) > 0 && !args[0].Unknown && strings.IndexAny(args[0].Text, "-+") != 0 && !strings.HasPrefix(args[0].Text, "/dev/")
}

func (s *survey) addLine(dir string, l line, args []allowlist.Arg) {
	if l.does&interprets != 0 && (l.does&scripts == 0 || !namesScript(args)) {
		s.never(unfollowed)
	}
	if l.does&reveals != 0 {
		s.never(readsSecret)
	}
	if l.does&searches != 0 {
		s.addTree(dir)
	}
	s.Writes = s.Writes || l.does&writes != 0
	s.Deletes = s.Deletes || l.does&deletes != 0
	if l.does&elevates != 0 {
		s.never("it runs as another user")
	}
	if l.does&configures != 0 {
		s.never(changesSettings)
	}
	if l.does&hooksGit != 0 {
		s.never(changesGit)
	}
	if l.does&sends != 0 {
		s.addSend(dir, l)
	}
	for i, operand := range l.operands {
		if l.does&gathers != 0 && (l.does&copies == 0 || i < len(l.operands)-1) {
			s.addTree(s.resolve(dir, operand.Text))
		}
		if target, _ := s.project.Resolve(dir, operand.Text); l.does&discards != 0 && target.Exists {
			s.Deletes = true
		}
	}
	if l.does&writes != 0 && l.subcommands == "" {
		s.addOperands(dir, l)
	}
}

func (s *survey) addSend(dir string, l line) {
	for _, operand := range l.operands {
		if target, _ := s.project.Resolve(dir, operand.Text); l.does&attaches != 0 && target.Exists && target.Mode.IsRegular() {
			l.files = append(l.files, operand.Text)
		}
	}
	s.send(l.outbound())
	for _, file := range l.files {
		s.addRead(dir, file)
	}
}
