// Package runner reads the arguments of a program that runs a project's code, for what a task needs to know:
// which task it is, and which of its arguments could make it another. The catalogue describes the common
// runners. The flags of any other program, and those that a runner hands on, are judged by their names.
package runner

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// Read returns the job that an argument list is, or nil if a word of it is not known.
func Read(argv []allowlist.Arg) *effect.Job {
	if slices.ContainsFunc(argv, func(arg allowlist.Arg) bool { return arg.Unknown }) {
		return nil
	}
	return read(argv).job
}

// A reader goes through one argument list.
type reader struct {
	job  *effect.Job
	rest []allowlist.Arg

	runner   *program.Runner // of the program whose arguments come next
	outer    *program.Runner // one that started that program, and still takes flags
	operands []string        // of that program, so far
	awaits   bool            // the words so far leave open what runs
	programs [][]allowlist.Arg

	afterUnknown bool // the last word was a flag that may take the next
}

func read(argv []allowlist.Arg) *reader {
	r := &reader{job: &effect.Job{Rules: ruleFiles, Words: make([]allowlist.Arg, 0, len(argv))}, rest: argv}
	r.start(r.take())
	r.job.Installable = r.runner.Installable
	for len(r.rest) > 0 {
		switch word := r.take(); {
		case word.Text == "--":
			r.endFlags()
		case r.isFlag(word.Text):
			r.flag(word)
		default:
			r.operand(word)
			r.afterUnknown = false
		}
	}
	if r.awaits {
		r.job.Named = 0
	}
	return r
}

func (r *reader) take() allowlist.Arg {
	word := r.rest[0]
	r.rest, r.job.Words = r.rest[1:], append(r.job.Words, word)
	return word
}

// drop leaves the last words out of the job's.
func (r *reader) drop(count int) {
	r.job.Words = r.job.Words[:len(r.job.Words)-count]
}

// note records something about the last word.
func (r *reader) note(kind effect.ArgKind, text string, parts ...string) {
	r.job.Args = append(r.job.Args, effect.JobArg{Is: kind, Text: text, Parts: parts, Word: len(r.job.Words) - 1})
}

// name says that the words so far name what runs.
func (r *reader) name() {
	r.awaits, r.job.Named = false, len(r.job.Words)
}

// start goes on with the arguments of a program.
func (r *reader) start(word allowlist.Arg) {
	r.programs = append(r.programs, slices.Concat([]allowlist.Arg{word}, r.rest))
	r.runner, r.operands = cmp.Or(find(word.Text), unknownRunner), nil
	r.job.Manifest, r.job.Workspace = cmp.Or(r.job.Manifest, r.runner.Manifest), cmp.Or(r.job.Workspace, r.runner.Workspace)
	r.name()
	r.awaits = r.runner.Operands == program.Subcommand || r.runner.Operands == program.ScriptFile
}

var unknownRunner = &program.Runner{Installable: true}

// find returns the catalogue's runner for a program, or nil.
func find(spelling string) *program.Runner {
	return runnerOf(catalogue.Known(path.Base(spelling)), spelling)
}

// runnerOf picks among an entry's runners by the program's name.
func runnerOf(entry *allowlist.Command, spelling string) *program.Runner {
	if entry == nil {
		return nil
	}
	name, _, _ := strings.Cut(strings.ToLower(path.Base(spelling)), "@")
	name = strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.-")
	for _, runner := range entry.Behavior.Runners {
		if runner.Names == "" || text.IsOneOf(name, runner.Names) {
			return runner
		}
	}
	return nil
}

// endFlags takes a --. Flags after it are still looked at, since they are often handed to a like program.
func (r *reader) endFlags() {
	if r.outer = nil; r.awaits {
		r.drop(1)
	} else if r.runner.Runs != "" && r.runner.Modules != "" && len(r.operands) > 1 && r.operands[0] == "run" {
		r.runner = unknownRunner
	}
}

func (r *reader) operand(word allowlist.Arg) {
	switch runner := r.runner; {
	case word.Loose && r.awaits:
		r.note(effect.Swap, word.Text)
	case runner.Operands == program.Subcommand:
		r.subcommandOperand(word)
	case runner.Operands == program.Goals:
		r.goal(word.Text)
	case r.awaits: // the script
		r.argument(word.Text)
		if !strings.HasPrefix(word.Text, "/dev/") && word.Text != "-" {
			r.name()
		}
		r.runner = unknownRunner
	default:
		// A plain word right after an unknown program is likely its subcommand.
		if runner.Flags == nil && r.job.Named == len(r.job.Words)-1 && r.operands == nil && isPlain(word.Text, "-") {
			r.operands = []string{word.Text}
			r.name()
		}
		r.plainOperand(word.Text)
	}
}

func (r *reader) goal(text string) {
	if name, value, isSetting := strings.Cut(text, "="); isSetting && IsListed(name, value) {
		return
	}
	r.note(effect.Goal, text)
	if r.operands = append(r.operands, text); len(r.operands) == 1 {
		r.name()
	}
}

func (r *reader) subcommandOperand(word allowlist.Arg) {
	runner := r.runner
	switch {
	case r.follows(runner.Starts):
		r.startProgram(word)
	case r.follows(runner.Fetches):
		r.note(effect.Swap, word.Text)
	case r.operands == nil:
		r.subcommand(word)
	case r.awaits && r.continues(word.Text):
		r.operands = append(r.operands, word.Text)
	case r.awaits && r.follows(runner.Runs):
		r.script(word.Text)
	case r.awaits:
		r.operands = append(r.operands, word.Text)
		r.note(effect.Swap, word.Text)
	case isListed(runner.Filters, r.operands[:1]):
		r.note(effect.LooseFilter, word.Text)
	case isListed(runner.Takes, r.operands[:1]), isListed(runner.Runs, r.operands[:1]):
		r.plainOperand(word.Text)
	default:
		r.note(effect.Swap, word.Text)
	}
}

// subcommand takes a first operand, and spells it out if it is short for others.
func (r *reader) subcommand(word allowlist.Arg) {
	runner, words := r.runner, []string{word.Text}
	if runner.Builtins != "" && !text.IsOneOf(word.Text, runner.Builtins) {
		words = []string{"run", word.Text}
	}
	for alias := range strings.SplitSeq(runner.Same, ",") {
		if short, meaning, found := strings.Cut(alias, "="); found && short == word.Text {
			words = strings.Fields(meaning)
		}
	}
	if strings.HasPrefix(word.Text, "+") { // a toolchain, which the subcommand follows
		r.note(effect.Swap, word.Text)
		return
	}
	r.operands, r.job.Words[len(r.job.Words)-1].Text = words[:1:1], words[0]
	if !opens(runner.Runs, words[0]) && !opens(runner.Starts, words[0]) && !opens(runner.Fetches, words[0]) {
		r.name()
	}
	if len(words) > 1 {
		r.job.Words = append(r.job.Words, allowlist.Arg{Text: words[1]})
		r.script(words[1])
	}
}

// script takes the name of one of the project's scripts, or the file or package that is run.
func (r *reader) script(name string) {
	r.operands, r.job.Starts = append(r.operands, name), true
	r.name()
	switch {
	case r.runner.Builtins == "":
	case find(name) != nil: // for want of such a script, it starts the program
		r.start(allowlist.Arg{Text: name})
	default:
		r.outer, r.runner = r.runner, unknownRunner
	}
}

// startProgram takes the program that a runner starts.
func (r *reader) startProgram(word allowlist.Arg) {
	if modules := r.runner.Modules; modules != "" {
		r.note(effect.Installed, word.Text, modules+"/.bin/"+word.Text, modules+"/"+word.Text+"/"+r.runner.Manifest)
	}
	if r.runner.Style&program.Permutes != 0 {
		r.outer = r.runner
	}
	r.job.Starts = true
	r.start(word)
}
