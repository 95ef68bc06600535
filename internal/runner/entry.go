package runner

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

const reservedWords = "for while until select do done if then elif else fi case esac function { } ! [[ ]]"

// Entry reads an entry of a policy's tasks. The error says why it cannot be one.
func Entry(task string) (*effect.Job, error) {
	argv := make([]allowlist.Arg, 0, strings.Count(task, " ")+1)
	for word := range strings.FieldsSeq(task) {
		argv = append(argv, allowlist.Arg{Text: word})
	}
	switch {
	case len(argv) == 0:
		return nil, errors.New("it is empty")
	case strings.ContainsAny(task, "&|;<>()$`'\"\\\n"), strings.HasPrefix(argv[0].Text, "~"):
		return nil, errors.New("a task is the first words of one command, with no quotes or other shell syntax")
	case text.IsOneOf(argv[0].Text, reservedWords):
		return nil, fmt.Errorf("%s is shell syntax, not a program", argv[0].Text)
	case strings.Contains(argv[0].Text, "="):
		return nil, errors.New("a task starts with its program, not with a variable")
	}
	r := read(argv)
	for _, argv := range r.programs {
		if err := checkProgram(argv); err != nil {
			return nil, err
		}
	}
	if r.awaits || r.leavesCodeOpen() {
		return nil, errRunsAnything
	}
	for i, word := range r.job.Words {
		start, rest, isPattern := strings.Cut(word.Text, "*")
		if isPattern && (start == "" || rest != "" || i == 0 || !r.takesPattern(i)) {
			return nil, errors.New(`a * can only end the name of a script or a goal, as in "npm run test:*"; further arguments pass without one`)
		}
	}
	return r.job, nil
}

var errRunsAnything = errors.New(`it could run anything: add what it runs, as in "npm test" or "uv run pytest"`)

// openPhrases end where any code or command may follow. They are of programs that the catalogue has no runner for, and of Python's modules.
const openPhrases = "* exec,* eval,* shell,* console,* repl,* * shell,* * dbshell,* * tinker,* runner,cargo watch,watchexec,entr," +
	"coverage run,lerna run,turbo run,nx run,mix run,dart run,zig run,timeit,pdb,runpy,cProfile,profile,trace,code"

// leavesCodeOpen goes by the names of the last program and its operands.
func (r *reader) leavesCodeOpen() bool {
	argv := r.programs[len(r.programs)-1]
	words := []string{path.Base(argv[0].Text)}
	for _, arg := range argv[1:] {
		if !strings.HasPrefix(arg.Text, "-") {
			words = append(words, arg.Text)
		}
	}
	// Every task of a policy comes here at each start of the hook, and the first test rules out nearly all.
	if !strings.Contains(openPhrases, words[len(words)-1]) || !isListed(openPhrases, words) {
		return false
	}
	runner := find(argv[0].Text)
	return runner == nil || runner.Operands != program.Goals && runner.Modules == "" // or else the words name the project's own goals and scripts
}

// takesPattern reports whether a word is no program and no subcommand of a runner.
func (r *reader) takesPattern(index int) bool {
	word := r.job.Words[index].Text
	isProgram := func(argv []allowlist.Arg) bool { return argv[0].Text == word }
	isSubcommand := r.runner.Operands == program.Subcommand && len(r.operands) > 0 && r.operands[0] == word
	return !isSubcommand && !slices.ContainsFunc(r.programs, isProgram) && !strings.Contains(word, "/") && word[0] != '-'
}

// checkProgram refuses a program that is judged by its effects, or that would run whatever follows.
func checkProgram(argv []allowlist.Arg) error {
	name := path.Base(argv[0].Text)
	entry := catalogue.Known(name)
	if entry == nil {
		return nil
	}
	does, form := entry.Behavior.Does, forms.Find(entry.Behavior.Forms, argv)
	isOwnScript := name != argv[0].Text && !path.IsAbs(argv[0].Text)
	switch {
	case does.Has(program.Configures), text.IsOneOf("rocheck", entry.Name):
		return fmt.Errorf("%s can change what an agent may do", name)
	case form.Harm != program.Harmless && form.Harm != program.Fetches:
		return fmt.Errorf("it would %s", form.Does)
	case runnerOf(entry, name) != nil:
	case isOwnScript && !does.Has(program.RunsCode): // scripts/test has only the name in common
	case does.Has(program.Launches | program.Interprets | program.Elevates), form.Runs != 0, leadsToCommand(entry, argv), entry.Rest == allowlist.Program,
		len(argv) == 1 && does.Has(program.RunsCode) && (entry.Behavior.Forms != nil || does.Has(program.NeverReads)):
		return errRunsAnything
	case !does.Has(program.RunsCode) || sends(entry, argv):
		return fmt.Errorf("rocheck judges %s by what it reads, changes and sends; for edits and git work there are grants", name)
	}
	return nil
}

func sends(entry *allowlist.Command, argv []allowlist.Arg) bool {
	call, _ := catalogue.Describe(entry, argv)
	return call.Behavior.Does.Has(program.Sends)
}

// leadsToCommand reports whether one more word makes a form that starts any command, as run does after docker compose.
func leadsToCommand(entry *allowlist.Command, argv []allowlist.Arg) bool {
	return forms.Find(entry.Behavior.Forms, append(slices.Clip(argv), allowlist.Arg{Text: "run"})).Runs != 0
}

// Suggest returns the shortest entry that a job starts with and that names what it runs, or "".
func Suggest(job *effect.Job) string {
	var words []string
	for _, word := range job.Words[:job.Named] {
		words = append(words, word.Text)
	}
	text := strings.Join(words, " ")
	if _, err := Entry(text); err != nil || strings.Contains(text, "*") {
		return ""
	}
	return text
}
