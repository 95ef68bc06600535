package propose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/discover"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/redact"
)

// mostRules bounds the rules for tasks that are taken from one file.
const mostRules = 1000

// withRules adds the tasks that the project's agents already have an allow rule for. The user's
// own rules are for every project, so they only choose among the tasks that this one has.
func withRules(ctx context.Context, project *discover.Project, tasks []discover.Task, sources policy.Sources, warn func(string)) []discover.Task {
	own := rules.ProjectFiles(sources.Root)
	for _, path := range slices.Concat(own, rules.UserFiles(sources.Env)) {
		allowed, err := allowedTasks(path)
		if err != nil {
			warn(fmt.Sprintf("cannot read the rules in %s: %v", path, err))
		}
		for _, rule := range allowed {
			if choose(tasks, rule.Task) || !slices.Contains(own, path) {
				continue
			}
			// An exact rule is mostly the trace of one answer to a prompt. A harmful task is kept to be shown as left out.
			if task := project.Task(ctx, rule.Text, path); task.Routine || !rule.exact && (task.Harm != "" || rule.IsWorthOffering()) {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks
}

// choose marks the tasks that a rule allows as routine, and reports whether they stand for it.
// A pattern gives way to the scripts that fit it today, each of which has been read.
func choose(tasks []discover.Task, rule judge.Task) (found bool) {
	for i := range tasks {
		task := judge.Task{Text: tasks[i].Command}
		if task.IsPartOf(rule) {
			tasks[i].Routine, found = true, true
		}
		found = found || rule.IsPartOf(task)
	}
	return found
}

type allowedTask struct {
	judge.Task
	exact bool // the rule takes no further arguments
}

// allowedTasks returns the allow rules of a file that are narrow enough to be tasks.
func allowedTasks(path string) ([]allowedTask, error) {
	content, err := files.Read(path, jsonread.MaxSettings)
	if err != nil {
		return nil, err
	}
	file, err := rules.Parse(path, content)
	var allowed []allowedTask
	for _, rule := range file.Rules {
		if rule.Decision != rules.Allow || rule.Scope != "" || len(rule.Patterns) != 1 || len(allowed) == mostRules {
			continue
		}
		pattern := rule.Patterns[0]
		words := strings.Join(pattern.Parts, "*")
		if task, err := judge.NewTask(words, ""); err == nil && task.IsPortable() && redact.Mask(words) == words {
			allowed = append(allowed, allowedTask{task, len(pattern.Parts) == 1 && !pattern.Open})
		}
	}
	return allowed, err
}
