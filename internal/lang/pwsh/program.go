package pwsh

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxReadings bounds the argument lists with which one command is judged. Each such list is called a reading.
const maxReadings = 500

// A word is one argument of a program, before PowerShell makes strings of it.
type word struct {
	value
	at   reason.Span
	bare bool // PowerShell may expand its wildcards and its ~
}

// program judges a command that is not in the table of cmdlets, and returns its output.
func (r *runner) program(command *syntax.Command, in input) value {
	name := allowlist.Arg{Text: strings.ReplaceAll(command.Name.Value, `\`, "/"), Span: command.Name.Span()}
	var words []word
	for _, argument := range command.Arguments {
		words = append(words, r.wordFor(argument))
	}
	output := nothing()
	for _, folder := range r.folders {
		s := site{runner: r, Start: folder}
		if s.checkProgramName(name); r.windows {
			s.checkBatchArguments(name, words)
		}
		printed := s.examine(func(s site) value { return s.start(name, words, in) })
		if len(r.folders) == 1 {
			return printed
		}
		output = output.or(printed)
	}
	return output
}

// start judges each reading of a program's words, and returns its output.
func (s site) start(name allowlist.Arg, words []word, in input) (output value) {
	for i, argv := range s.readings(name, words) {
		if printed := s.printed(s.Launch(s.launchIn(s.Start, argv, in))); i == 0 {
			output = printed
		} else {
			output = output.or(printed)
		}
	}
	return output
}

// checkBatchArguments refuses the characters that are special to cmd, if the program may be a batch file. cmd reads
// such a file's arguments as a command line.
func (s site) checkBatchArguments(name allowlist.Arg, words []word) {
	file, _ := s.Project.FindNativeProgram(s.Env, s.Dir, name.Text)
	if !isOneOfAnyCase(path.Ext(cmp.Or(file, name.Text)), ".bat .cmd .ps1") {
		return
	}
	for _, w := range words {
		if slices.ContainsFunc(w.texts, func(text string) bool { return strings.ContainsAny(text, "&|<>^%!\n") }) {
			s.Report(reason.AmbiguousSyntax.At(w.at, "%s may be run by cmd, which would take this argument for code", name.Text))
		}
	}
}

func (r *runner) wordFor(argument syntax.Argument) word {
	w := word{value: anyData(), at: argument.Span(), bare: true}
	typed := r.typed(w.at)
	switch node := argument.Value.(type) {
	case nil:
		w.value = oneText(typed)
	case *syntax.Text: // a number is passed as it is written
		w.value, w.bare = oneText(node.Value), node.Bare
	case *syntax.Template:
		w.value, w.bare = r.evaluate(node), node.Bare
	case *syntax.List: // the versions agree only on a list such as a,b,c, which they pass as it is written
		if r.evaluate(node).isExact() && isLiteral(node) && !strings.ContainsAny(typed, "'\"` \t\r\n"+wildcards+"~") && argument.Parameter == "" {
			w.value = oneText(typed)
		}
	default:
		w.value = r.asText(r.evaluate(node))
	}
	if argument.Parameter != "" && argument.Value != nil {
		if w.value = anyData(); isLiteral(argument.Value) && !strings.ContainsAny(typed, "'\","+wildcards+"~") {
			w.value = oneText(typed)
		}
	}
	return w
}

// checkProgramName looks for what PowerShell would run in place of the program that the catalogue describes.
func (s site) checkProgramName(name allowlist.Arg) {
	if s.windows && strings.HasPrefix(name.Text, "/") { // on Windows, /bin is not a system folder
		s.Report(reason.ProgramPath.At(name.Span, "%s is a path to a program that could do anything", name.Text))
	}
	plain := strings.TrimSuffix(strings.ToLower(name.Text), ".exe")
	entry := catalogue.Known(plain)
	if entry == nil && !s.IsInTable(plain) && !s.IsInTable(name.Text) {
		return
	}
	if s.windows {
		file, _ := s.Project.FindNativeProgram(s.Env, s.Dir, plain)
		switch {
		case entry != nil && entry.Behavior.Model == program.Shell:
			s.Report(reason.CommandRuns.At(name.Span, "started from PowerShell, %s may be WSL's or Git's, and they read paths differently", name.Text))
		case isOneOfAnyCase(name.Text, otherAliases):
			s.Report(reason.UnknownProgram.At(name.Span, "on Windows %s may stand for a cmdlet that is not in the table", name.Text))
		case strings.Contains(strings.ToLower(file), "/windows/") && !isOneOfAnyCase(strings.TrimSuffix(path.Base(file), ".exe"), "curl hostname tar whoami"):
			s.Report(reason.UnknownProgram.At(name.Span, "%s would be Windows' own program, which the table does not describe", name.Text))
		}
		return
	}
	for _, folder := range world.ShellFolders(s.Env, name.Text) {
		if script, _ := s.Project.Resolve(s.Dir, world.Join(folder, name.Text+".ps1")); script.Exists {
			s.Report(reason.ShadowedProgram.At(name.Span, "%s may run the script %s", name.Text, script.Path))
		}
	}
}

// readings returns each argument list that the words may become.
func (s site) readings(name allowlist.Arg, words []word) [][]allowlist.Arg {
	readings := [][]allowlist.Arg{{name}}
	for _, w := range words {
		choices := s.choices(w)
		if len(readings)*len(choices) > maxReadings {
			tooMany := reason.TooComplex.At(w.at, "the command could get more than %d different lists of arguments", maxReadings)
			s.Report(tooMany)
			s.Skip(tooMany)
			choices = choices[:1]
		}
		var longer [][]allowlist.Arg
		for _, argv := range readings {
			for _, choice := range choices {
				if len(choices) > 1 {
					argv = slices.Clip(argv)
				}
				longer = append(longer, append(argv, choice...))
			}
		}
		readings = longer
	}
	return readings
}

// choices returns each run of arguments that one word may become.
func (s site) choices(w word) (choices [][]allowlist.Arg) {
	switch {
	case !w.known:
		s.Report(reason.UnknownValue.At(w.at, "this argument is not known until the command runs, and PowerShell may turn it into several"))
		return [][]allowlist.Arg{{{Unknown: true, Loose: true, Span: w.at}}}
	case len(w.texts) == 0:
		return [][]allowlist.Arg{{{Text: stream.Placeholder, Loose: true, Span: w.at}}}
	}
	for _, text := range w.texts {
		choices = append(choices, s.passed(text, w))
	}
	if w.count == one {
		return choices
	}
	all := slices.Concat(choices...)
	for i := range all {
		if w.count != listed {
			all[i] = stream.LooseArgs([]string{all[i].Text}, all[i])[0]
		}
	}
	return [][]allowlist.Arg{all}
}

// passed returns what a program gets for one string.
func (s site) passed(text string, w word) []allowlist.Arg {
	// 5.1 writes one command line for the program, and escapes nothing in it.
	if text == "" || text == "--%" || strings.Contains(text, `"`) || strings.HasSuffix(text, `\`) && strings.ContainsFunc(text, unicode.IsSpace) {
		s.Report(reason.AmbiguousSyntax.At(w.at, "PowerShell 5.1 would drop or split this argument").
			WithHint("leave out empty arguments, double quotes inside one and a backslash at its end"))
	}
	arg := allowlist.Arg{Text: text, Span: w.at}
	switch {
	case !w.bare:
	case strings.HasPrefix(text, "~") && (s.windows || s.withHome(text) == text || hasWildcard(text) || strings.Contains(text, `\`) || strings.Contains(text, "..")):
		s.Report(reason.AmbiguousSyntax.At(w.at, "versions of PowerShell differ on what this ~ stands for").WithHint("write the whole path"))
	case strings.HasPrefix(text, "~"):
		arg.Text = s.withHome(text)
	case !s.windows && strings.ContainsAny(text, "*?["):
		return s.globbed(arg)
	}
	return []allowlist.Arg{arg}
}

// globbed expands a wildcard, as PowerShell does for a program everywhere but on Windows. With no match the word stays.
func (s site) globbed(arg allowlist.Arg) []allowlist.Arg {
	drive, _, hasDrive := strings.Cut(arg.Text, ":")
	if hasDrive && text.ConsistsOf(text.FoldCase(drive), text.Lowercase+".") || strings.Contains(arg.Text, `\`) {
		s.Report(reason.AmbiguousSyntax.At(arg.Span, "PowerShell may expand %s as a path of its own", arg.Text).WithHint("put it in quotes"))
		return []allowlist.Arg{arg}
	}
	pattern := arg
	if pattern.Text = path.Clean(arg.Text); strings.HasPrefix(pattern.Text, "../") {
		pattern.Text = path.Join(s.PWD, pattern.Text)
	}
	matches := s.expand(pattern, arg.Text)
	switch {
	case matches == nil:
		return []allowlist.Arg{arg}
	case s.PWD != s.Dir:
		s.Report(reason.AmbiguousSyntax.At(arg.Span, "the folder was entered by a link, so a program may not find what %s matches", arg.Text))
	}
	for i, match := range matches { // PowerShell gives the shortest way to each, which may look like a flag
		if !path.IsAbs(arg.Text) {
			matches[i] = strings.TrimPrefix(match, s.PWD+"/")
		}
	}
	return stream.LooseArgs(append(matches, arg.Text), arg)
}

// printed returns the lines of a program's output.
func (r *runner) printed(printer stream.Printer) value {
	if !r.needsNames || printer == nil {
		return anyData()
	}
	output := printer.Print()
	lines, known := output.AsListing().Records('\n')
	// The console's settings decide how bytes other than printable ASCII are decoded, and whether they end a line.
	if !known || len(lines) > maxTexts || slices.ContainsFunc(lines, func(line string) bool {
		return strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' })
	}) {
		return anyData()
	}
	v := value{shape: data, known: true, count: some, texts: lines}
	if output.Class == stream.Known && len(lines) == 1 {
		v.count = one
	}
	return v
}
