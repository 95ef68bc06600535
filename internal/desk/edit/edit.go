// Package edit works out what an agent's tool for editing would make of a file, as a diff for a card.
package edit

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// A shape has the names of a tool's arguments.
type shape struct {
	content       string // the whole new file
	old, new, all string // a replacement; all makes it apply everywhere
	list          string // several of those, in order
	patch         string
}

// shapes goes by host and tool, so that an argument which the host ignores is never shown in place of the real one.
var shapes = map[string]shape{
	"claude Write":         {content: "content"},
	"claude Edit":          {old: "old_string", new: "new_string", all: "replace_all"},
	"claude MultiEdit":     {list: "edits", old: "old_string", new: "new_string", all: "replace_all"},
	"codex apply_patch":    {patch: "command"},
	"copilot create":       {content: "file_text"},
	"copilot edit":         {old: "old_str", new: "new_str"},
	"copilot apply_patch":  {patch: "input"},
	"droid Create":         {content: "content"},
	"droid Edit":           {old: "old_str", new: "new_str", all: "change_all"},
	"droid ApplyPatch":     {patch: "input"},
	"opencode write":       {content: "content"},
	"opencode edit":        {old: "oldString", new: "newString", all: "replaceAll"},
	"opencode apply_patch": {patch: "patchText"},
	"qwen write_file":      {content: "content"},
	"qwen edit":            {old: "old_string", new: "new_string", all: "replace_all"},

	"vscode create_file":            {content: "content"},
	"vscode replace_string_in_file": {old: "oldString", new: "newString"},
	"vscode apply_patch":            {patch: "input"},
}

// IsPatch reports whether a call's text says which files it changes, and not only how.
func IsPatch(call wire.Call) bool {
	return shapes[call.Host+" "+call.Tool].patch != ""
}

// Diffs compares the files of a call as they are now with what it would leave.
// It returns nil for a tool whose arguments it does not know.
func Diffs(call wire.Call) []Diff {
	tool, known := shapes[call.Host+" "+call.Tool]
	if !known {
		return nil
	}
	input := gjson.Parse(call.Input)
	var diffs []Diff
	if tool.patch != "" {
		diffs = patchDiffs(call.Dir, input.Get(tool.patch).Str)
	} else {
		for _, path := range call.Files {
			diffs = append(diffs, tool.diff(open(path), input))
		}
	}
	for i, diff := range diffs {
		diffs[i].File = strings.TrimPrefix(diff.File, call.Root+string(filepath.Separator))
	}
	return diffs
}

func (s shape) diff(f file, input gjson.Result) Diff {
	if s.content != "" {
		content := input.Get(s.content).Str
		if strings.HasSuffix(content, wire.CutMark) {
			return f.overwrittenUnseen(content)
		}
		return f.overwritten(content)
	}
	replacements := []gjson.Result{input}
	if s.list != "" {
		replacements = input.Get(s.list).Array()
	}
	f.text = text.UnixLines(f.text) // The hosts match whatever the line ends are, and keep them.
	after, applies := s.apply(f.text, replacements)
	if strings.Contains(input.Raw, wire.CutMark+`"`) {
		f.problem = cmp.Or(f.problem, onlyStart)
	}
	if f.problem == "" && applies {
		return f.edited(after)
	}
	diff := Diff{File: f.path, Change: "replaces " + text.Counted(len(replacements), "passage"), Note: f.problem}
	if f.problem == "" {
		diff.Note = "The text to replace is not in the file exactly once, so this shows the edit as the agent wrote it."
	}
	for _, r := range replacements {
		diff.gap()
		diff.addText(Removed, redact.Mask(r.Get(s.old).Str))
		diff.addText(Added, r.Get(s.new).Str)
	}
	return diff
}

// apply makes the replacements, and reports whether it is plain where each applies.
func (s shape) apply(content string, replacements []gjson.Result) (string, bool) {
	for _, r := range replacements {
		old, replacement := text.UnixLines(r.Get(s.old).Str), text.UnixLines(r.Get(s.new).Str)
		found := strings.Count(content, old)
		everywhere := s.all != "" && old != "" && r.Get(s.all).Bool()
		if found == 0 || found > 1 && !everywhere || len(content)+found*len(replacement) > 2*maxFile {
			return "", false
		}
		content = strings.ReplaceAll(content, old, replacement)
	}
	return content, true
}
