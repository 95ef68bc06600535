package judge

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/reason"
)

// A Row is an effect in words for a person. Its texts are as the line has them, so escape them to show them.
type Row struct {
	Op     string `json:"op"`
	Target string `json:"target,omitempty"`
	Note   string `json:"note,omitempty"`
}

// Rows words the effects of a line, each once.
func Rows(line *effect.Line) []Row {
	return rows(line, notes)
}

// maxAsked bounds the single files of one line that git is asked about.
const maxAsked = 8

// RowsWithLosses is Rows, and also says of a single file that is deleted or replaced if git cannot restore it.
func RowsWithLosses(line *effect.Line) []Row {
	asked := 0
	return rows(line, func(line *effect.Line, e effect.Effect) []string {
		if !losesFile(line, e) {
			return notes(line, e)
		}
		if asked++; asked > maxAsked {
			return append(notes(line, e), "rocheck did not check whether git can restore it")
		}
		switch unsaved := line.Unsaved(e); {
		case unsaved.Unsure != nil && !errors.Is(unsaved.Unsure, gitprobe.ErrNoRepository):
			return append(notes(line, e), "whether git can restore it is not known")
		case unsaved.Unsure != nil, len(unsaved.Lost) > 0, unsaved.IsIgnored(e.Target):
			return append(notes(line, e), "git cannot restore it")
		}
		return notes(line, e)
	})
}

func losesFile(line *effect.Line, e effect.Effect) bool {
	loses := e.Op == effect.Delete && !line.Moves(e) || e.Manner == effect.Replaces || e.Manner == effect.Copies || e.Manner == effect.Moves
	return loses && e.Exists && !e.Folder && e.Target != "" && !e.Git.Has(effect.Kept|effect.Discards) && line.Project.Size(e.Target) > 0
}

func rows(line *effect.Line, notesOn func(*effect.Line, effect.Effect) []string) []Row {
	var all []Row
	seen := map[Row]bool{}
	for _, e := range line.Reported() {
		if row := (Row{e.Op.String(), shownTarget(line, e), strings.Join(notesOn(line, e), "; ")}); !seen[row] {
			seen[row], all = true, append(all, row)
		}
	}
	return all
}

// shownTarget gives a file from the project's root, and a folder with a closing slash.
func shownTarget(line *effect.Line, e effect.Effect) string {
	if e.Op == effect.Run || e.Op == effect.Network || e.Target == "" {
		return e.Target
	}
	target := e.Target
	if e.Folder || e.Manner == effect.MakesFolder {
		target = strings.TrimSuffix(target, "/") + "/"
	}
	if rest, inside := strings.CutPrefix(target, line.Project.Root()+"/"); inside {
		return cmp.Or(rest, "./")
	}
	return target
}

func notes(line *effect.Line, e effect.Effect) []string {
	var all []string
	add := func(applies bool, note string) {
		if applies {
			all = append(all, note)
		}
	}
	plain := e.Target != "" && (e.Finding.Code == reason.SecretFile && e.Source == "" || e.Finding.Code == reason.OutsideProject)
	add(e.Finding.Message != "" && !plain, e.Finding.Message)
	add(e.Finding.Message == "" && e.Target == "", "rocheck cannot tell what")
	add(e.Secret && (plain || e.Finding.Code == reason.LinkOutside), "a secret")
	add(e.Outside && e.Target != "", "outside the project")
	add(e.Op == effect.Run && e.Target != "", "code that rocheck cannot see")
	add(e.Git.Has(effect.Discards), "discards work that git cannot restore")
	add(e.Git.Has(effect.Strands), "drops commits, staged changes or a stash that nothing else holds")
	add(e.Git.Has(effect.Forced), "forced")
	if e.Op == effect.Delete && e.Target != "" {
		all = append(all, deletionNotes(line, e)...)
	}
	if e.Op == effect.Read && e.Manner == effect.Gathers && e.Folder && e.Target != "" {
		secret := line.Contents(e.Target).Secret
		add(secret != "", "holds the secret "+strings.TrimPrefix(secret, line.Project.Root()+"/"))
	}
	if message := e.Message; message != nil {
		all = append(all, "sends "+cmp.Or(strings.Join(message.Files, ", "), "data"))
	}
	add(e.Guess && e.Op != effect.Run && e.Op != effect.Unknown, "a guess")
	return all
}

func deletionNotes(line *effect.Line, e effect.Effect) []string {
	switch {
	case line.Moves(e):
		return []string{"moved"}
	case !e.Exists:
		return []string{"not there now"}
	case !e.Folder:
		return nil
	}
	contents := line.Contents(e.Target)
	count := fmt.Sprintf("%d files", len(contents.Files))
	if contents.Partial {
		count = "at least " + count
	} else if len(contents.Files) == 1 {
		count = "1 file"
	}
	return append([]string{count}, lossNotes(line, e, contents.Files)...)
}

// lossNotes says how many of a deleted folder's files git cannot restore.
func lossNotes(line *effect.Line, e effect.Effect, files []string) []string {
	if e.Git.Has(effect.Kept) || e.Manner == effect.Unlinks || len(files) == 0 {
		return nil
	}
	unsaved := line.Unsaved(e)
	if unsaved.Unsure != nil {
		return []string{"whether git can restore them is not known: " + unsaved.Unsure.Error()}
	}
	lost := len(unsaved.Lost)
	for _, file := range files {
		if unsaved.IsIgnored(file) {
			lost++
		}
	}
	if lost == 0 {
		return []string{"git can restore all"}
	}
	return []string{fmt.Sprintf("git cannot restore %d", lost)}
}
