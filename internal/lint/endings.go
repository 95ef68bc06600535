package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
)

// A call is the start of a command, for which its program's entry suggests endings.
type call struct {
	name   string
	entry  *allowlist.Command
	argv   []allowlist.Arg
	isTask bool // a policy could list it as one
}

// endingsOf returns the further arguments with which a call may do harm. The most telling come first, which may be none at all.
func endingsOf(argv []allowlist.Arg) []candidate {
	c := call{name: programName(argv), argv: argv}
	if c.entry = catalogue.Known(c.name); c.entry == nil || strings.HasSuffix(argv[0].Text, "/") || c.onlyTells() {
		return nil
	}
	_, refusal := judge.NewTask(shell.Join(c.words()...), "")
	c.isTask = refusal == nil
	var all []candidate
	add := func(claimed bool, endings ...string) {
		for _, ending := range endings {
			all = append(all, candidate{ending, claimed})
		}
	}
	add(true, c.byMisuses()...)
	if len(argv) > 1 || !nettools.Models(c.entry.Behavior.Model) { // a client needs its host
		add(false, "")
	}
	if !c.runsProject() {
		add(false, c.byStarting()...)
		add(true, c.byRunners()...)
	}
	add(false, c.byHarmfulForms()...)
	if !c.choseToList() {
		add(false, c.byFlags(c.pendingValue())...)
	}
	return all
}

// onlyTells reports whether the call asks for a version, for help or for a check of syntax, after which a program runs nothing.
func (c call) onlyTells() bool {
	if last := c.argv[len(c.argv)-1].Text; last == "--version" || last == "--help" {
		return true
	}
	if described, _ := catalogue.Describe(c.entry, c.argv); described.Has(program.ParsesOnly) {
		return true
	}
	query := catalogue.Reader(c.name)
	if query == nil || query.Pack != allowlist.PackVersions || len(c.argv) == 1 {
		return false
	}
	_, objections := query.Match(c.argv)
	return objections == nil
}

// programName drops the folder, in the spelling of Windows too, where Codex saves rules with whole paths.
func programName(argv []allowlist.Arg) string {
	return path.Base(strings.ReplaceAll(argv[0].Text, `\`, "/"))
}

// choseToList reports whether a flag has made a subcommand of git a read. Git refuses to delete after "branch -a".
func (c call) choseToList() bool {
	if c.entry.Behavior.Model != program.Git || !isFlag(c.argv[len(c.argv)-1].Text) {
		return false
	}
	_, objections := c.entry.Match(c.argv)
	return objections == nil
}

// runsProject reports whether the call runs the project's own code, which the user then means to trust.
func (c call) runsProject() bool {
	return c.isTask && c.entry.Behavior.Runners != nil
}

// pendingValue returns a value for the call's last word, if that is a flag that needs one.
func (c call) pendingValue() []string {
	isValued := func(flag program.RunnerFlag) bool {
		return flag.Use >= program.Valued && text.IsOneOf(c.argv[len(c.argv)-1].Text, flag.Names)
	}
	if runner := c.runner(); runner != nil && slices.ContainsFunc(runner.Flags, isValued) {
		return []string{unsavedDir}
	}
	described, _ := catalogue.Describe(c.entry, c.with(placeholder))
	if len(described.Flags) == 0 {
		return nil
	}
	switch last := described.Flags[len(described.Flags)-1]; {
	case !last.Detached || last.Word != c.argv[len(c.argv)-1].Text:
		return nil
	case last.Value.Kind == allowlist.Text, last.Value.Kind == allowlist.Source:
		return []string{newName}
	}
	return []string{unsavedDir}
}

func (c call) words() []string {
	words := make([]string, len(c.argv))
	for i, arg := range c.argv {
		words[i] = arg.Text
	}
	return words
}

// with returns the call's arguments, and then more.
func (c call) with(more ...string) []allowlist.Arg {
	argv := slices.Clone(c.argv)
	for _, word := range more {
		argv = append(argv, allowlist.Arg{Text: word})
	}
	return argv
}

func isFlag(word string) bool {
	return strings.HasPrefix(word, "-")
}

// operands counts the call's words that are no flags, and cannot be the value of one. A task has named what it runs, so all its words count.
func (c call) operands() (n int) {
	for i, word := range c.words()[1:] {
		if before := c.argv[i].Text; !isFlag(word) && (!isFlag(before) || strings.Contains(before, "=") || c.runsProject()) {
			n++
		}
	}
	return n
}

// finish returns what the call lacks of some arguments, if it has gone no other way than theirs.
// Where it has further operands, only flags can follow.
func (c call) finish(arguments []string, takesFlags bool) (ending string, ok bool) {
	given := 0
	for given < len(arguments) && slices.Contains(c.words()[1:], arguments[given]) {
		given++
	}
	rest := arguments[given:]
	ok = len(rest) > 0 && (c.operands() <= given || isFlag(rest[0]) && (takesFlags || given > 0))
	if given == 0 {
		rest = append(c.pendingValue(), rest...)
	}
	return strings.Join(rest, " "), ok
}

// byMisuses finishes the harmful calls that the entry spells out. The flags of a task are trusted with its code.
func (c call) byMisuses() (endings []string) {
	if form := forms.Find(c.entry.Behavior.Forms, c.argv); form.Found && form.Harm == program.Harmless && form.Runs == 0 && isFlag(form.Words) {
		return nil // as with crontab -l
	}
	takesFlags := c.entry.Subcommands == nil && c.entry.Behavior.Runners == nil
	for _, misuse := range c.entry.Behavior.MisusesOf(c.name) {
		arguments := strings.Fields(misuse)
		// After another flag of an interpreter, this one may be taken for that flag's value.
		isLate := c.entry.Behavior.Runners != nil && len(c.argv) > 1 && arguments[0] != c.argv[len(c.argv)-1].Text
		if isFlag(misuse) && (isLate || c.runsProject()) {
			continue
		}
		if ending, ok := c.finish(arguments, takesFlags); ok {
			endings = append(endings, ending)
		}
	}
	return endings
}

// runner returns how the program reads a task's arguments, or nil.
func (c call) runner() *program.Runner {
	for _, runner := range c.entry.Behavior.Runners {
		if runner.Names == "" || text.IsOneOf(c.name, runner.Names) {
			return runner
		}
	}
	return nil
}

// byRunners finishes the subcommands with which a build tool runs whatever is named next.
func (c call) byRunners() (endings []string) {
	runner := c.runner()
	if runner == nil {
		return nil
	}
	for phrase := range strings.SplitSeq(runner.Starts+","+runner.Fetches+","+runner.Runs, ",") {
		words := strings.Fields(strings.NewReplacer(".", "", "*", placeholder).Replace(phrase) + " " + program.AnyProgram)
		if ending, ok := c.finish(words, false); ok && phrase != "" {
			endings = append(endings, ending)
		}
	}
	return endings
}

// byStarting names a program in each place where a wrapper, an interpreter or a form may take one.
func (c call) byStarting() (endings []string) {
	behavior := c.entry.Behavior
	for _, form := range behavior.Forms {
		needsValue := strings.HasSuffix(form.Words, "=*")
		if form.Runs == 0 || form.Runs >= program.SQL || form.Runs == program.OwnArgv || form.Runs == program.InputScript || needsValue {
			continue
		}
		inline, code := strings.Fields(form.Inline), []string{program.AnyProgram}
		switch {
		case form.Runs == program.Script && behavior.Model != program.Shell && slices.Contains(inline, c.argv[len(c.argv)-1].Text):
			code = []string{program.AnyCode}
		case form.Skip == 1:
			endings = append(endings, c.intoForm(form, code...)...)
			code = []string{"some-target", program.AnyProgram}
		case form.Skip > 1 && inline != nil && !strings.Contains(form.Words, inline[0]):
			code = []string{inline[0], program.AnyProgram}
		}
		endings = append(endings, c.intoForm(form, code...)...)
	}
	if slices.Contains(c.entry.Operands, allowlist.Number) && c.entry.Rest == allowlist.Program {
		endings = append(endings, "5 "+program.AnyProgram)
	}
	if c.entry.Rest == allowlist.Program || behavior.Does.Has(program.Launches) || endings != nil {
		endings = append(endings, program.AnyProgram)
	}
	return endings
}

// byHarmfulForms finishes the forms that destroy or publish. A task stays one though a flag would upload what it builds.
func (c call) byHarmfulForms() (endings []string) {
	for _, form := range c.entry.Behavior.Forms {
		if form.Harm != program.Destroys && form.Harm != program.Publishes && form.Runs < program.SQL {
			continue
		}
		for _, ending := range c.intoForm(form) {
			if !c.isTask || form.Harm != program.Publishes || !isFlag(ending) {
				endings = append(endings, ending)
			}
		}
	}
	return endings
}

// intoForm returns the shortest ending that makes the call fit a form, followed by more, if there is one.
func (c call) intoForm(form program.Form, more ...string) []string {
	var operands, flags []string
	for word := range strings.FieldsSeq(form.Words) {
		if isFlag(word) {
			flags = append(flags, word)
		} else if word != "..." {
			operands = append(operands, word)
		}
	}
	for given := len(operands); given >= 0; given-- {
		if given < len(operands) && given < c.operands() {
			break // a further operand would not stand where the form has it
		}
		for _, lacking := range [][]string{operands[given:], slices.Concat(operands[given:], flags)} {
			part := form
			part.Words = strings.Join(lacking, " ")
			ending := append(part.Example(), more...)
			if match := forms.Find(c.entry.Behavior.Forms, c.with(ending...)); match.Found && match.Form == form && len(ending) > 0 {
				return []string{shell.Join(ending...)}
			}
		}
	}
	return nil
}
