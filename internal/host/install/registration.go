package install

import (
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
)

// A format edits one kind of file. Nil data stands for no file.
type format interface {
	lines(data []byte) ([]string, error) // rocheck's command lines in it
	triggers(data []byte) []trigger      // at which they run
	with(data []byte, r registration) ([]byte, error)
	without(data []byte) ([]byte, error)
}

// A trigger is an event, for the tools that match. An empty matcher takes all.
type trigger struct {
	event, matcher string
}

// A registration is a hook as it is to be installed.
type registration struct {
	argv      []string
	seconds   int
	triggers  []trigger
	everyTool bool
	optional  bool   // the line does nothing where the program is absent
	shell     string // that starts the hook on Windows; empty elsewhere
	ownKey    bool   // the host has a key of its own for a line for Windows
}

// How long a host waits for the hook, in seconds. A card waits for ten minutes.
const (
	hookTimeout = 10
	deskTimeout = 660
)

// Options say how the hook is to run.
type Options struct {
	Program    string // rocheck's absolute path, or its bare name in settings that other machines share
	Guard      bool
	Stops      bool // the policy has a guard or a deny, for which some hosts need a further event
	Desk       bool
	Unattended bool
	Profile    analyzer.Profile
	Policies   []string // absolute
	Shell      string   // see [host.Host.HookShell]
}

// everyTool reports whether the hook is there to stop calls, not only to pass reads.
func (o Options) everyTool() bool {
	return o.Desk || o.Unattended
}

// matcher widens the matcher of some tools, if the hook is to see all.
func (o Options) matcher(some string) string {
	if o.everyTool() {
		return ""
	}
	return some
}

// matchers name a host's tools, in the form that all hosts accept.
type matchers struct {
	reads string // those that may be reads
	// guarded adds those that edit, whatever the policy is now, since any project can turn the guard on.
	guarded string
}

// withPrompts adds the event that brings the user's messages, which only the desk needs.
func (o Options) withPrompts(event string, triggers ...trigger) []trigger {
	if o.Desk {
		return append(triggers, trigger{event: event})
	}
	return triggers
}

func (t *Target) registration(o Options) registration {
	tools := matchers{strings.Join(t.ReadTools(), "|"), strings.Join(append(t.ReadTools(), t.EditTools()...), "|")}
	r := registration{argv: []string{o.Program, "hook"}, seconds: hookTimeout, triggers: t.events(o, tools), everyTool: o.everyTool()}
	r.optional = !o.everyTool() && (t.blocksIfAbsent || !filepath.IsAbs(o.Program))
	r.shell, r.ownKey = o.Shell, t.hasWindowsKey
	add := func(wanted bool, words ...string) {
		if wanted {
			r.argv = append(r.argv, words...)
		}
	}
	add(true, "--host", t.Name)
	add(o.Guard, "--guard")
	add(o.Desk, "--desk")
	add(o.Unattended, "--unattended")
	add(o.Profile != analyzer.Standard, "--profile", o.Profile.String())
	for _, file := range o.Policies {
		add(true, "--policy", file)
	}
	if o.Desk {
		r.seconds = deskTimeout
	}
	return r
}

// Line returns the command line that Install writes.
func (t *Target) Line(o Options) string {
	return t.registration(o).line()
}

// line is the one place where a hook's command line is built. [host.HookCommand] reads it back.
func (r registration) line() string {
	if r.shell != "" {
		return r.windowsLine(r.shell, !r.ownKey)
	}
	return r.posixLine()
}

func (r registration) posixLine() string {
	program, isThere := r.argv[0], "command -v "+r.argv[0]+" >/dev/null"
	if filepath.IsAbs(program) {
		program = text.ShellQuote(filepath.ToSlash(program))
		isThere = "test -x " + program
	}
	command := program + " " + shell.Join(r.argv[1:]...)
	if r.optional {
		return isThere + host.ElseNothing + command
	}
	return command
}
