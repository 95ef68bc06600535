package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// permits reads the keys tasks and grants.
func (d *decoder) permits(table *tomldoc.Value) judge.Permits {
	return judge.Permits{Tasks: d.tasks(d.texts(table.Get("tasks"))), Grants: each(d.texts(table.Get("grants")), d.grant)}
}

func (d *decoder) tasks(values []*tomldoc.Value) []judge.Task {
	list := findChecked(d.sources, values)
	if list.isRecorded() {
		return each(values, func(v *tomldoc.Value) judge.Task { return judge.UncheckedTask(v.Text, d.layer.Dir) })
	}
	tasks := each(values, d.task)
	if d.err == nil {
		list.add()
	}
	return tasks
}

func (d *decoder) task(v *tomldoc.Value) judge.Task {
	task, err := judge.NewTask(v.Text, d.layer.Dir)
	if err != nil {
		d.fail(v.Line, "%.80q cannot be a task: %v", v.Text, err)
	}
	return task
}

func (d *decoder) grant(v *tomldoc.Value) judge.Grant {
	return choose(d, v.Line, "grant", strings.ToLower(strings.TrimSpace(v.Text)), judge.Grants(), grantName)
}

func grantName(g judge.Grant) string { return string(g) }

func taskText(t judge.Task) string { return t.Text }

func describePermits(p judge.Permits) []string {
	return slices.Concat(
		each(p.Tasks, func(t judge.Task) string {
			return "allow the task " + t.Text + ", and so all that the project's code does when it runs"
		}),
		each(p.Grants, func(g judge.Grant) string { return "grant " + string(g) + ": allow " + g.Summary() }),
	)
}
