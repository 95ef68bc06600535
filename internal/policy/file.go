package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// These bound the work that a file, which an agent may have written, can cause.
const (
	largestFile  = 1 << 20
	deepestName  = 8
	longestText  = 4 << 10
	mostWarnings = 10
)

// restrictions are what a file tightens. They hold without trust, and beside a fault.
type restrictions struct {
	secrets []spelling
	ask     []spelling
	deny    []denyEntry
	guard   []judge.Class

	log      bool
	logFiles []string
}

// permissions are what a file loosens.
type permissions struct {
	packs     []allowlist.Pack
	readRoots []string
	readTools []string
	entries   []*entry
	programs  []*allowlist.Command // the entries, as the table wants them
	always    []always
	scratch   []string
	permits   judge.Permits

	notSecrets []spelling
	accepted   []Acceptance
}

func topLevelKeys() []string {
	return []string{"packs", "secrets", "not-secrets", "read-roots", "read-tools", "scratch", "tasks", "grants", "ask", "deny", "guard", "log", "command", "always", "accept", "limit"}
}

// A decoder fills a layer from its file. It keeps the first fault, so that reading
// goes on with zero values and needs no check at every step.
type decoder struct {
	sources  Sources
	layer    *Layer
	err      error
	readings int // of secrets and ask, so far
}

func (d *decoder) at(line int, format string, args ...any) string {
	return fmt.Sprintf("%s:%d: %s", d.layer.Path, line, text.Visible(fmt.Sprintf(format, args...)))
}

func (d *decoder) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = errors.New(d.at(line, format, args...))
	}
}

// warn tells of an entry that has no effect, in a file that still loads.
func (d *decoder) warn(line int, format string, args ...any) {
	if len(d.layer.Warnings) < mostWarnings {
		d.layer.Warnings = append(d.layer.Warnings, d.at(line, format, args...))
	}
}

// decode fills the layer from the content of its file. After a fault it has only restrictions.
func (l *Layer) decode(content []byte, sources Sources) {
	data, err := text.Decode(content)
	if err != nil {
		l.Fault = fmt.Errorf("%s: %w", l.Path, err)
		return
	}
	d := &decoder{sources: sources, layer: l}
	table, fault := tomldoc.Parse(data)
	switch {
	case fault != nil && fault.Repeated:
		d.fail(fault.Line, "%s; merge the two into one", fault.Message)
	case fault != nil:
		d.fail(fault.Line, "%s", fault.Message)
	}
	d.table(table, topLevelKeys()...)
	for _, key := range [...]string{"scratch", "log"} {
		if v := table.Get(key); v != nil && l.Origin.IsProject() {
			d.fail(v.Line, "a project cannot set %s: move it to your own policy, %s", key, sources.UserFile())
		}
	}
	d.restrictions(table)
	l.Limits = d.limits(table.Get("limit"))
	if d.err == nil {
		l.permissions = d.permissions(table)
	}
	if l.content, l.Fault = content, d.err; d.err != nil {
		l.permissions = permissions{}
	}
}

// restrictions also takes a key that is set twice, or that has slipped below a
// heading. Those are faults, and a fault must switch off no restriction.
func (d *decoder) restrictions(table *tomldoc.Value) {
	r := &d.layer.restrictions
	for _, v := range table.Items {
		switch {
		case v.Key == "secrets":
			r.secrets = append(r.secrets, d.spellings(v, d.secret)...)
		case v.Key == "ask":
			r.ask = append(r.ask, d.spellings(v, d.askFirst)...)
		case v.Key == "deny":
			denials := d.denials(v)
			r.deny = append(r.deny, denials...)
		case v.Key == "guard":
			r.guard = append(r.guard, d.classes(v)...)
		case v.Key == "log":
			d.log(v)
		case v.Key != "examples" && (v.Kind == tomldoc.Table || v.Kind == tomldoc.ArrayTable):
			d.restrictions(v)
		}
	}
}

func (d *decoder) permissions(table *tomldoc.Value) (p permissions) {
	p.packs = each(d.texts(table.Get("packs")), d.pack)
	p.notSecrets = each(d.texts(table.Get("not-secrets")), d.notSecret)
	p.readRoots = each(d.texts(table.Get("read-roots")), d.folder)
	p.readTools = each(d.texts(table.Get("read-tools")), d.readTool)
	p.entries, p.programs = d.assemble(each(d.items(table.Get("command")), d.entry), allowlist.Lookup)
	p.always = slices.DeleteFunc(each(d.items(table.Get("always")), d.always), func(a always) bool { return a.program == "" })
	p.scratch = each(d.texts(table.Get("scratch")), d.scratch)
	p.permits = d.permits(table)
	p.accepted = each(d.items(table.Get("accept")), d.acceptance)
	return p
}

func (d *decoder) pack(v *tomldoc.Value) allowlist.Pack {
	return choose(d, v.Line, "pack", v.Text, allowlist.Packs(), packName)
}

func packName(p allowlist.Pack) string { return string(p) }

func (d *decoder) readTool(v *tomldoc.Value) string {
	if strings.ContainsAny(v.Text, "*? ") {
		d.fail(v.Line, "%q is not the exact name of one tool", v.Text)
	}
	return v.Text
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
