package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/runner"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A Task is a command of the project's that the user trusts.
type Task struct {
	Text string // as the policy has it
	Dir  string // where its paths start; "" for the project's root
}

// NewTask returns the task for an entry of a policy, or why the entry cannot be one.
func NewTask(text, dir string) (Task, error) {
	_, err := runner.Entry(text)
	return UncheckedTask(text, dir), err
}

// UncheckedTask is [NewTask] for an entry that has been checked before. A faulty one covers no command.
func UncheckedTask(entry, dir string) Task {
	return Task{Text: strings.Join(strings.Fields(entry), " "), Dir: dir}
}

// A taskCheck knows which steps of one line are tasks.
type taskCheck struct {
	line      *effect.Line
	settings  Settings
	protected func() *protection
	entries   []taskEntry
	changes   []effect.Effect

	steps map[*effect.Step]taskEntry
	used  []Task
}

type taskEntry struct {
	Task
	*effect.Job
}

func newTaskCheck(line *effect.Line, tasks []Task, settings Settings, protected func() *protection) *taskCheck {
	c := &taskCheck{line: line, settings: settings, protected: protected, steps: map[*effect.Step]taskEntry{}}
	for _, task := range tasks {
		name, _, _ := strings.Cut(task.Text, " ")
		if !slices.ContainsFunc(line.Steps, func(step *effect.Step) bool { return step.Job != nil && mayBeProgram(name, step.Job.Words[0].Text) }) {
			continue
		}
		if job, err := runner.Entry(task.Text); err == nil {
			c.entries = append(c.entries, taskEntry{task, job})
		}
	}
	c.changes = slices.DeleteFunc(slices.Clone(line.Effects), func(e effect.Effect) bool { return !e.Changes() })
	for _, step := range line.Steps {
		if step.Job == nil || c.taskOf(step) != nil {
			continue
		}
		if i := slices.IndexFunc(c.entries, func(entry taskEntry) bool { return c.isTask(step, entry) }); i >= 0 {
			c.steps[step], c.used = c.entries[i], union(c.used, []Task{c.entries[i].Task})
		}
	}
	return c
}

// taskOf returns the task's step that a step is, or is part of, or nil.
func (c *taskCheck) taskOf(step *effect.Step) *effect.Step {
	for above := step; above != nil; above = above.Parent {
		// What a pattern stands for may be a program, where the project has no such script.
		if entry, found := c.steps[above]; found && (above == step || entry.Starts && !strings.Contains(entry.Text, "*")) {
			return above
		}
	}
	return nil
}

// covers reports whether an effect is part of what the user trusts a task to do.
func (c *taskCheck) covers(e effect.Effect) bool {
	if setting, found := e.Setting(); found {
		return c.admits(setting)
	}
	task := c.taskOf(e.Step)
	switch {
	case task == nil, e.Harm != program.Harmless, e.Finding.Code == reason.TooComplex, e.Finding.Code == reason.InternalError:
		return false
	case task != e.Step, e.Manner == effect.Mentions: // the job's arguments have been judged
		return true
	}
	return e.Finding.Code == "" && !e.Changes() || e.Finding.Code == reason.CommandRuns
}

// admits reports whether a variable is one of the listed few, and reaches no code but that of tasks.
func (c *taskCheck) admits(setting effect.Setting) bool {
	reachesOther := func(e effect.Effect) bool {
		_, isSetting := e.Setting()
		return e.Op == effect.Run && !isSetting && c.taskOf(e.Step) == nil &&
			slices.ContainsFunc(e.Step.Settings, func(s effect.Setting) bool { return s.Name == setting.Name })
	}
	return c.used != nil && isListed(setting) && !slices.ContainsFunc(c.line.Effects, reachesOther)
}

func isListed(setting effect.Setting) bool {
	return setting.Harmless || !setting.Value.Unknown && runner.IsListed(setting.Name, setting.Value.Text)
}

// isTask reports whether a step starts with an entry's words, and has nothing that a task never covers.
func (c *taskCheck) isTask(step *effect.Step, entry taskEntry) bool {
	job := step.Job
	if len(job.Words) < len(entry.Words) || slices.ContainsFunc(step.Settings, func(s effect.Setting) bool { return !isListed(s) }) {
		return false
	}
	site := taskSite{taskCheck: c, step: step, entry: entry, base: cmp.Or(entry.Dir, c.line.Project.Root())}
	if !mayBeProgram(entry.Words[0].Text, job.Words[0].Text) || undoesFlag(entry.Job, job) || !site.locate() {
		return false
	}
	for i := range entry.Words {
		if !site.hasWord(i) {
			return false
		}
	}
	return site.isGenuine() && site.keepsRules() && !slices.ContainsFunc(job.Args, func(arg effect.JobArg) bool { return !site.accepts(arg) })
}

// mayBeProgram compares programs as far as that needs no look at the disk.
func mayBeProgram(want, got string) bool {
	return want == got || strings.Contains(want, "/") && strings.Contains(got, "/")
}

// undoesFlag reports whether a job takes back a flag of the entry's, as --no-check and --check=false do.
func undoesFlag(entry, job *effect.Job) bool {
	return slices.ContainsFunc(entry.Words, func(word allowlist.Arg) bool {
		name, isFlag := strings.CutPrefix(word.Text, "--")
		name, _, _ = strings.Cut(name, "=")
		return isFlag && name != "" && slices.ContainsFunc(job.Words[len(entry.Words):], func(further allowlist.Arg) bool {
			return further.Text == "--no-"+name || further.Text == "--"+strings.TrimPrefix(name, "no-") && further.Text != word.Text ||
				strings.HasPrefix(further.Text, "--"+name+"=")
		})
	})
}

// isGoal reports whether a goal is a task by itself, for the same program.
func (c *taskCheck) isGoal(runner allowlist.Arg, goal string) bool {
	return slices.ContainsFunc(c.entries, func(entry taskEntry) bool {
		return len(entry.Words) == 2 && entry.Dirs == nil && entry.Words[0].Text == runner.Text && fits(entry.Words[1].Text, goal)
	})
}

// fits reports whether a word is that of an entry. A * stands for the rest of a name, never for a path or a version.
func fits(want, got string) bool {
	start, isPattern := strings.CutSuffix(want, "*")
	rest, starts := strings.CutPrefix(got, start)
	return starts && (rest == "" || isPattern && text.ConsistsOf(strings.ToLower(rest), text.Lowercase+text.Digits+":._-"))
}

// outdatesNames reports whether a task may create files that a list of names lacks, where that list decides what runs or changes.
func (c *taskCheck) outdatesNames() bool {
	for task := range c.steps {
		for _, step := range c.line.Steps {
			feeds := func(e effect.Effect) bool { return e.Manner != effect.Records && e.Step.MayFollow(step) }
			if step.MayFollow(task) && (step.Idle || step.TakesNames && slices.ContainsFunc(c.changes, feeds)) {
				return true
			}
		}
	}
	return false
}

// isRuleFile reports whether a path is, or lies in, one of the named files and folders.
func isRuleFile(file, root, names string) bool {
	for ; len(file) > 1 && file != root; file = path.Dir(file) {
		if isNamed(strings.ToLower(path.Base(file)), names) {
			return true
		}
	}
	return false
}
