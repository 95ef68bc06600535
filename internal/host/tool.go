package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/codexpatch"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/shell"
)

// A job is what one of a host's tools does.
type job uint8

// The jobs. Those up to globs may be reads.
const (
	runs       job = iota + 1 // subject is a shell command, and path is where it starts
	views                     // path is a file
	lists                     // path is a folder
	searches                  // subject is sought in the files below path that filter picks
	globs                     // subject is a pattern of names below path
	edits                     // path is a file
	overwrites                // path is a file, whose contents are replaced
	patches                   // subject is a patch
	fetches                   // subject is a URL
	plans                     // it touches only the conversation
	delegates                 // it starts a subagent, whose own calls meet the hook
)

// A tool is one of a host's tools, with the names of its arguments.
type tool struct {
	name                  string
	job                   job
	subject, path, filter string
	each                  string // the list whose items have the path, if an edit takes several
	shell                 string // what runs its commands, if that is always the same
	windowsOnly           bool   // no hook needs to match it elsewhere

	// harmless lists its other arguments. One that is not listed might change
	// where or how a read runs, so the call is left to the host.
	harmless string
}

// A toolList is all the tools of a host that rocheck knows.
type toolList []tool

// event fills in a call from its tool's arguments. call.Dir is the host's working directory.
func (tools toolList) event(call gate.ToolCall, args *jsonread.Object, home string) Event {
	call.Input = args.Raw()
	i := slices.IndexFunc(tools, func(t tool) bool { return t.name == call.Tool })
	if i < 0 {
		if strings.HasPrefix(call.Tool, "mcp_") {
			call.Kind = gate.Plugin
		}
		return Event{Call: call}
	}
	switch t := tools[i]; t.job {
	case plans:
		return skip("%s touches only the conversation", t.name)
	case delegates:
		if t.unknownArgument(args) == "" {
			return skip("%s starts a subagent, whose calls are judged one by one", t.name)
		}
	case runs:
		call.Kind, call.Command, call.Intent = gate.Shell, args.Need(t.subject), args.Text("description")
		call.Shell = t.shell
		call.Dir, call.DeferReason = startDir(call.Dir, args.Text(t.path))
		call.DeferReason = cmp.Or(call.DeferReason, altered(call.Command), t.unknownArgument(args))
	case edits, overwrites:
		call.Overwrites = t.job == overwrites
		call.Kind = gate.Edit
		for _, name := range t.editedFiles(args) {
			call.Files, call.DeferReason = append(call.Files, spellings(call.Dir, home, name)...), cmp.Or(call.DeferReason, unclear(name))
		}
	case patches:
		call.Kind = gate.Edit
		readPatch(&call, args.Need(t.subject))
	case fetches:
		call.Command = shell.Join(append([]string{"curl", "--"}, args.NeedTexts(t.subject)...)...)
	default:
		call.Kind = gate.Read
		call.Command, call.DeferReason = t.equivalent(args, call.Dir, home)
		call.DeferReason = cmp.Or(call.DeferReason, t.unknownArgument(args))
	}
	return Event{Call: call}
}

// ReadTools returns the names of the host's tools whose calls can be proved to only read.
func (h *Host) ReadTools() []string { return h.tools.named(runs, globs) }

// ShellTools returns the names of those that run a command.
func (h *Host) ShellTools() []string { return h.tools.named(runs, runs) }

// EditTools returns the names of those that change files.
func (h *Host) EditTools() []string { return h.tools.named(edits, patches) }

// MayBePlugin reports whether any host could give a plugin's tool this name. Each joins the server's name to it with _ or -.
func MayBePlugin(name string) bool {
	isBuiltIn := func(h *Host) bool { return h.tools.has(name) }
	return strings.ContainsAny(name, "_-") && !slices.ContainsFunc(All(), isBuiltIn)
}

func (tools toolList) has(name string) bool {
	return slices.ContainsFunc(tools, func(t tool) bool { return t.name == name })
}

func (tools toolList) named(first, last job) []string {
	var names []string
	for _, t := range tools {
		if first <= t.job && t.job <= last && (onWindows || !t.windowsOnly) {
			names = append(names, t.name)
		}
	}
	return names
}

func (t tool) editedFiles(args *jsonread.Object) []string {
	if t.each == "" {
		return []string{args.Need(t.path)}
	}
	var names []string
	for _, item := range args.Children(t.each) {
		names = append(names, item.Need(t.path))
	}
	return slices.Compact(names)
}

func (t tool) unknownArgument(args *jsonread.Object) string {
	known := append(strings.Fields(t.harmless), t.subject, t.path, t.filter)
	for _, key := range args.Keys() {
		if !slices.Contains(known, key) && args.Enabled(key) {
			return fmt.Sprintf("rocheck does not know what the argument %q makes %s do", key, t.name)
		}
	}
	return ""
}

// altered says why a command may not be the one that would run. Half of a
// surrogate pair is read as U+FFFD, and each host makes its own bytes of it.
func altered(command string) string {
	if strings.HasSuffix(command, clipMark) || strings.ContainsRune(command, utf8.RuneError) {
		return "the command did not reach rocheck whole"
	}
	return ""
}

// readPatch fills in the files that a patch in Codex's format changes.
func readPatch(call *gate.ToolCall, patch string) {
	for line := range strings.Lines(patch) {
		header, name := codexpatch.Cut(line)
		if header == "" {
			continue
		}
		file := absolute(call.Dir, name)
		if call.Files = append(call.Files, file); header == codexpatch.Delete {
			call.Deletes = append(call.Deletes, file)
		}
	}
	if len(call.Files) == 0 || strings.HasSuffix(patch, clipMark) {
		call.DeferReason = "rocheck cannot tell which files the patch changes"
	}
}
