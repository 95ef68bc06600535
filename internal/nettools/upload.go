package nettools

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file guesses which files the commands of sftp and its like would upload.

// maxCommands bounds the size of a file of such commands that is read.
const maxCommands = 64 << 10

// addUploads adds the files that a session's commands send.
func (c *content) addUploads(call *allowlist.Call) {
	folder := allowlist.Arg{Text: ".", Span: call.Span}
	for _, command := range strings.FieldsFunc(c.commands(call), func(r rune) bool { return r == '\n' || r == ';' }) {
		// Before a command, sftp takes - to go on after an error, and @ not to print it.
		words := strings.Fields(strings.TrimLeft(strings.NewReplacer(`"`, "", "'", "").Replace(command), " \t-@"))
		if words = slices.DeleteFunc(words, func(word string) bool { return word[0] == '-' }); len(words) < 2 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "lcd":
			folder.Text = c.locate(folder.Text, words[1])
		case "put", "reput", "send", "append":
			c.addMatches(part(folder, c.locate(folder.Text, words[1])))
		case "mput":
			for _, name := range words[1:] {
				c.addMatches(part(folder, c.locate(folder.Text, name)))
			}
		}
	}
}

// commands returns those that stand on the line, or in a file that it names.
func (c *content) commands(call *allowlist.Call) string {
	texts, files := []string{forms.Input(c.step)}, values(call, program.ListsCommands)
	for _, word := range values(call, program.GivesCommands) {
		texts = append(texts, forms.AsSource(c.step.Outline(word)))
	}
	if in := c.step.Stdin; in.File.Text != "" {
		files = append(files, part(in.File, world.Locate(in.Dir, in.File.Text)))
	} else if in.Relayed != "" {
		files = append(files, allowlist.Arg{Text: in.Relayed, Span: call.Span})
	}
	for _, file := range slices.DeleteFunc(files, effect.IsStream) {
		if place := c.step.Follow(file); place.Mode.IsRegular() && place.Exists {
			text, _ := c.step.Line().Project.System().ReadFile(place.Path, maxCommands) // without it, the uploads stay unknown
			texts = append(texts, string(text))
		}
	}
	return strings.Join(texts, "\n")
}

// locate returns the path that a name in a command stands for.
func (c *content) locate(folder, name string) string {
	if rest, inHome := strings.CutPrefix(name+"/", "~/"); inHome {
		return path.Join(c.step.Line().Env.Home(), rest)
	}
	return path.Clean(world.Locate(folder, name))
}

// addMatches adds the files and folders that a path names, whose last part may be a glob.
func (c *content) addMatches(word allowlist.Arg) {
	folder, pattern := path.Dir(word.Text), path.Base(word.Text)
	names := []string{pattern}
	if strings.ContainsAny(pattern, "*?[") {
		names, _ = c.step.Names(c.step.Follow(part(word, folder))) // the effects are incomplete either way
		names = slices.DeleteFunc(names, func(name string) bool {
			matches, _ := path.Match(pattern, name)
			return !matches || name[0] == '.' && pattern[0] != '.'
		})
	}
	for _, name := range names {
		if place := c.step.Follow(part(word, path.Join(folder, name))); place.Exists {
			c.files = append(c.files, place.Word.Text)
			c.step.Read(place, effect.Gathers)
		}
	}
}
