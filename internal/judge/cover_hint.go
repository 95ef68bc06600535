package judge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/runner"
)

// maxTried bounds the tasks that are tried for one line.
const maxTried = 8

// Missing returns the one task or grant with which the permits would cover a line, if there is one.
// It loosens the policy, so it is for a person, and never for an agent.
func Missing(line *effect.Line, permits Permits, settings Settings) (missing Permits, found bool) {
	var candidates []Permits
	for _, task := range candidateTasks(line, permits) {
		candidates = append(candidates, Permits{Tasks: []Task{task}})
	}
	for _, grant := range Grants() {
		if !slices.Contains(permits.Grants, grant) {
			candidates = append(candidates, Permits{Grants: []Grant{grant}})
		}
	}
	for _, candidate := range candidates {
		if used, covered := Covered(line, permits.With(candidate), settings); covered && used.has(candidate) {
			return candidate, true
		}
	}
	return Permits{}, false
}

// AllMissing is Missing for any number of tasks and grants.
func AllMissing(line *effect.Line, permits Permits, settings Settings) (missing Permits, found bool) {
	used, covered := Covered(line, permits.With(Permits{Tasks: candidateTasks(line, permits), Grants: Grants()}), settings)
	used.Tasks = slices.DeleteFunc(used.Tasks, func(task Task) bool { return slices.Contains(permits.Tasks, task) })
	used.Grants = slices.DeleteFunc(used.Grants, func(grant Grant) bool { return slices.Contains(permits.Grants, grant) })
	return used, covered
}

// candidateTasks returns the entries that the jobs of a line suggest, and the permits lack.
func candidateTasks(line *effect.Line, permits Permits) []Task {
	var tasks []Task
	for _, step := range line.Steps {
		if step.Job != nil && len(tasks) < maxTried && !isReading(step.Argv) {
			tasks = union(tasks, []Task{{Text: runner.Suggest(step.Job)}})
		}
	}
	return slices.DeleteFunc(tasks, func(task Task) bool {
		return task.Text == "" || slices.Contains(permits.Tasks, task) || soundsFinal(task.Text)
	})
}

// isReading reports whether a command is a matter for the table and its packs. A task would
// let it pass without the checks that they make.
func isReading(argv []allowlist.Arg) bool {
	name := path.Base(argv[0].Text)
	entry := catalogue.Reader(name)
	if entry == nil {
		return false
	}
	// A compiler or an interpreter is in the table only for its version.
	if entry.Pack != allowlist.PackVersions && allowlist.Refusal(name) == nil {
		return true
	}
	_, findings := entry.Match(argv)
	return findings == nil
}

// IsWorthOffering reports whether a task may be put to a user who has not named it.
func (t Task) IsWorthOffering() bool {
	var argv []allowlist.Arg
	for word := range strings.FieldsSeq(t.Text) {
		argv = append(argv, allowlist.Arg{Text: word})
	}
	return argv != nil && !isReading(argv) && !soundsFinal(t.Text)
}

func (p Permits) has(other Permits) bool {
	both := p.With(other)
	return len(both.Tasks) == len(p.Tasks) && len(both.Grants) == len(p.Grants)
}

// soundsFinal reports whether a task's name suggests that it is no routine work.
func soundsFinal(task string) bool {
	return isNamed(strings.ToLower(task), "*deploy* *publish* *release* *upload* *destroy* *install*")
}

// Lines returns the permits as the lines of a policy file.
func (p Permits) Lines() []string {
	var lines, tasks, grants []string
	for _, task := range p.Tasks {
		tasks = append(tasks, fmt.Sprintf("%q", task.Text))
	}
	for _, grant := range p.Grants {
		grants = append(grants, fmt.Sprintf("%q", grant))
	}
	if tasks != nil {
		lines = append(lines, "tasks = ["+strings.Join(tasks, ", ")+"]")
	}
	if grants != nil {
		lines = append(lines, "grants = ["+strings.Join(grants, ", ")+"]")
	}
	return lines
}
