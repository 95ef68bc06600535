package policy

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// A file is the checked contents of one policy file.
type file struct {
	path     string
	content  []byte
	examples []Example

	// These only tighten.
	secrets []string
	ask     []string

	// These loosen.
	packs     []allowlist.Pack
	readRoots []string
	readTools []string
	entries   []*entry
	programs  []*allowlist.Command // the entries, as the table wants them
	always    []always

	// These are for the user's own policy alone.
	scratch []string
	log     bool
}

func topLevelKeys() []string {
	return []string{"packs", "secrets", "read-roots", "read-tools", "scratch", "ask", "log", "command", "always"}
}

// A decoder turns a document into a file.
type decoder struct {
	document
	sources Sources
	file    *file
}

// decode reads content as the project's policy, or else as the user's own.
func decode(path string, content []byte, sources Sources, ofProject bool) (*file, error) {
	data, err := text.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &file{path: path, content: content}
	d := &decoder{document: document{path: path}, sources: sources, file: f}
	table := d.parse(data)
	d.table(table, topLevelKeys()...)
	for _, key := range [...]string{"scratch", "log"} {
		if v := table.get(key); v != nil && ofProject {
			d.fail(v.line, "a project cannot set %s: move it to your own policy, %s", key, sources.UserFile())
		}
	}
	f.secrets = each(d.texts(table.get("secrets")), d.secret)
	f.ask = each(d.texts(table.get("ask")), d.askFirst)
	f.packs = each(d.texts(table.get("packs")), d.pack)
	f.readRoots = each(d.texts(table.get("read-roots")), d.folder)
	f.readTools = each(d.texts(table.get("read-tools")), d.readTool)
	f.entries = each(d.items(table.get("command")), d.entry)
	f.programs = d.assemble(f.entries)
	f.always = each(d.items(table.get("always")), d.always)
	f.scratch = each(d.texts(table.get("scratch")), d.scratch)
	f.log = d.boolean(table.get("log"))
	return f, d.err
}

func (d *decoder) secret(v *value) string {
	switch {
	case strings.HasPrefix(v.text, "!"):
		d.fail(v.line, "%q would make an exception, and a policy can only add secrets", v.text)
	case !doublestar.ValidatePattern(v.text):
		d.fail(v.line, "%q is not a valid pattern: close its brackets, or put a backslash before them", v.text)
	}
	return d.expandHome(v, world.Escape(d.sources.Env.Home()))
}

// askFirst refuses the patterns of other tools, which would silently match nothing.
func (d *decoder) askFirst(v *value) string {
	if strings.ContainsAny(v.text, "*?()|&;<>$`'\"") {
		d.fail(v.line, `%q is not plain words: write a program and its words, as in "git log"`, v.text)
	}
	return strings.Join(strings.Fields(v.text), " ")
}

func (d *decoder) pack(v *value) allowlist.Pack {
	return choose(&d.document, v.line, "pack", v.text, allowlist.Packs(), func(p allowlist.Pack) string { return string(p) })
}

func (d *decoder) readTool(v *value) string {
	if strings.ContainsAny(v.text, "*? ") {
		d.fail(v.line, "%q is not the exact name of one tool", v.text)
	}
	return v.text
}

// isPlain reports whether every shell takes word as it stands, and for one word.
func isPlain(word string) bool {
	isSpecial := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.,:/@%+=", r)
	}
	return word != "" && word[0] != '=' && !strings.ContainsFunc(word, isSpecial)
}

// isName reports whether word can be the bare name of a program or of a subcommand.
func isName(word string) bool {
	return isPlain(word) && !strings.ContainsAny(word, "/=") && !strings.ContainsAny(word[:1], "-.%")
}
