package nettools

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// useFile records the read of a key, a certificate or a file of settings.
func useFile(step *effect.Step, word allowlist.Arg) {
	if !effect.IsStream(word) {
		step.Read(step.Follow(word), effect.Uses)
	}
}

// inFolder returns the word for a file in the folder that a variable names, and whether that file may exist.
func inFolder(step *effect.Step, variable, name string) (allowlist.Arg, bool) {
	folder := step.Line().Env.Get(variable)
	word := allowlist.Arg{Text: world.Join(folder, name), Span: step.Argv[0].Span}
	return word, folder != "" && step.Follow(word).Exists
}

// doubtSettings records that a file of the user's default flags exists, if it does.
func doubtSettings(step *effect.Step, variable, name string) {
	if file, exists := inFolder(step, variable, name); exists {
		step.Incomplete("%s may give %s any further flag", file.Text, step.Name)
	}
}

// useNetrc records the read of the user's passwords for hosts.
func useNetrc(step *effect.Step) {
	if file, exists := inFolder(step, "HOME", ".netrc"); exists {
		useFile(step, file)
	}
}

// save records the write of a file, and with parents of the folders that are missing above it.
func save(step *effect.Step, word allowlist.Arg, manner effect.Manner, parents bool) {
	if effect.IsStream(word) {
		return
	}
	if parents && !word.Unknown {
		makeFolders(step, part(word, word.Text[:strings.LastIndex(word.Text, "/")+1]))
	}
	place := step.Follow(word)
	if place.Path != "" || word.Unknown {
		step.Write(place, manner)
	}
}

// makeFolders records each folder that is missing on the way to one.
func makeFolders(step *effect.Step, folder allowlist.Arg) {
	end := 0
	for name := range strings.SplitAfterSeq(folder.Text, "/") {
		if end += len(name); name == "" || path.Base(name) == ".." {
			continue
		}
		if place := step.Follow(part(folder, folder.Text[:end])); !place.Exists || place.Changed {
			step.Write(place, effect.MakesFolder)
		}
	}
}

// inside returns the word for a name in a folder, which may be empty for the current one.
func inside(folder, name allowlist.Arg) allowlist.Arg {
	if folder.Unknown {
		return folder
	}
	return part(name, world.Join(folder.Text, name.Text))
}

// saveUnnamed records that files whose names are not known are written in a folder.
func saveUnnamed(step *effect.Step, folder allowlist.Arg, manner effect.Manner) {
	if folder.Text == "" && !folder.Unknown {
		folder.Text = "."
	}
	step.Write(step.Follow(folder), manner)
	step.Doubt(step.Span(), "the names of the files that %s saves are not known until it runs", step.Name)
}
