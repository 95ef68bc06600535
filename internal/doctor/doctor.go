// Package doctor finds out why rocheck is not saving prompts, or would allow
// something other than what runs. It changes nothing, and runs nothing that a
// project supplies.
package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/world"
)

const (
	hookTimeout = 10 * time.Second // that of a host with its hook
	maxFileSize = 4 << 20
)

// A Status is how much a check matters.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Note    Status = "note"
	Problem Status = "problem"
)

// A Check is one thing that was found. Its texts are masked, but not escaped for a terminal.
type Check struct {
	Status  Status `json:"status"`
	Topic   string `json:"topic"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// A Doctor examines a user's set-up from one project.
type Doctor struct {
	Env         environ.Env
	Dir, Root   string
	PolicyFiles []string // from --policy
	Profile     analyzer.Profile
	Self        string // this executable

	rules   *policy.Policy
	project *world.Project // nil outside any project
	halted  bool           // the switch or the policy keeps every hook from allowing
	checks  []Check
}

// Examine runs every check.
func (d *Doctor) Examine(ctx context.Context) Report {
	d.project, _ = world.Open(world.Config{Root: d.Root, Home: d.Env.Home()}) // checkProject reports why not
	d.checkSwitch()
	d.checkPolicy()
	d.checkHooks(ctx)
	d.checkRules(ctx)
	d.checkGitVersion(ctx)
	d.checkProject(ctx)
	d.checkShell()
	return Report{Checks: d.checks}
}

func (d *Doctor) report(status Status, topic, message, fix string) {
	tidy := func(s string) string {
		if home := d.Env.Home(); len(home) > 1 {
			s = strings.ReplaceAll(" "+s, " "+filepath.Clean(home)+"/", " ~/")[1:]
		}
		return redact.Mask(s)
	}
	if check := (Check{status, topic, tidy(message), tidy(fix)}); !slices.Contains(d.checks, check) {
		d.checks = append(d.checks, check)
	}
}

func (d *Doctor) checkSwitch() {
	store := state.Open(d.Env)
	scope, fix := "for new sessions", "rocheck on"
	on, err := store.Default()
	if id := d.Env.Get(state.PaneVariable); id != "" {
		var pane state.Switch
		pane, _, err = store.Lookup(id)
		on, scope, fix = pane.On, "in pane "+id, fmt.Sprintf(`rocheck on --pane "$%s"`, state.PaneVariable)
	}
	d.halted = !on
	switch {
	case err != nil:
		d.report(Problem, "switch", fmt.Sprintf("off %s, since %v", scope, err), fix)
	case !on:
		d.report(Problem, "switch", "off "+scope, fix)
	default:
		d.report(OK, "switch", "approval is on "+scope, "")
	}
}

// lookPath finds a program as the shell would from the current folder.
func (d *Doctor) lookPath(name string) (string, error) {
	if found := world.LookPath(d.Env, d.Dir, name); found != "" {
		return found, nil
	}
	return "", fmt.Errorf("there is no program %s", name)
}

// inProject reports whether an agent could have written, or redirected, a program.
func (d *Doctor) inProject(program string) bool {
	if d.project == nil {
		return false
	}
	dir := d.project.Spell(d.Dir)
	folder, folderErr := d.project.Resolve(dir, filepath.Dir(program))
	file, fileErr := d.project.Resolve(dir, program)
	return folderErr != nil || fileErr != nil || !file.Exists || d.project.InRoot(folder.Path) || d.project.InRoot(file.Path)
}
