package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

// An entry is one [[command]] table.
type entry struct {
	words   []string // the program, then its subcommands
	line    int
	command allowlist.Command // named by the last word
	table   *tomldoc.Value
}

func (e *entry) name() string {
	return strings.Join(e.words, " ")
}

// synopsis returns all that the entry lets through, as the file spells it.
func (e *entry) synopsis() string {
	words := []string{e.name()}
	if flags := e.table.Get("flags"); flags != nil {
		words = append(words, each(flags.Items, func(v *tomldoc.Value) string { return "[" + v.Text + "]" })...)
	}
	if required := e.table.Get("requires"); required != nil {
		words = append(words, each(required.Items, func(v *tomldoc.Value) string { return "(" + strings.Join(SplitNames(v.Text), " | ") + ")" })...)
	}
	if operands := e.table.Get("operands"); operands != nil {
		words = append(words, each(operands.Items, func(v *tomldoc.Value) string { return "<" + v.Text + ">" })...)
	}
	return strings.Join(words, " ")
}

func (d *decoder) entry(table *tomldoc.Value) *entry {
	d.table(table, tableKeys("command")...)
	e := &entry{words: strings.Fields(d.required(table, "name")), table: table}
	if d.err != nil {
		return e
	}
	e.line = table.Get("name").Line
	if len(e.words) > deepestName || slices.ContainsFunc(e.words, func(word string) bool { return !isName(word) }) {
		d.fail(e.line, `name takes a bare program and its subcommands, as in "myco status", not %q`, e.name())
	}
	c := &e.command
	c.Name, c.Summary, c.Bare = e.words[len(e.words)-1], d.text(table.Get("summary")), d.boolean(table.Get("bare"))
	c.Env = each(d.texts(table.Get("env")), d.variable)
	valueKinds, operandKinds := kindsFor(e.words[0])
	d.operands(c, operandKinds, d.texts(table.Get("operands")))
	d.style(c, table.Get("style"))
	d.flags(c, valueKinds, d.texts(table.Get("flags")), d.items(table.Get("forbidden")))
	for _, v := range d.texts(table.Get("requires")) {
		d.requires(c, v)
	}
	d.examples(table.Get("examples"))
	return e
}

func (d *decoder) variable(v *tomldoc.Value) string {
	if !isName(v.Text) {
		d.fail(v.Line, "env takes the names of variables, not %q", v.Text)
	}
	return v.Text
}

// kindsFor returns the kinds that can be judged with no code beside the entry.
func kindsFor(program string) (values, operands []allowlist.Kind) {
	values = []allowlist.Kind{allowlist.Text, allowlist.Number, allowlist.Path, allowlist.File, allowlist.Output}
	if program == "git" { // its calls are judged by asking git, not by walking folders
		values = append(values, allowlist.Revision, allowlist.Pathspec)
		return values, values
	}
	values = append(values, allowlist.Tree)
	return values, append(values, allowlist.Program)
}

func (d *decoder) operands(c *allowlist.Command, kinds []allowlist.Kind, values []*tomldoc.Value) {
	for i, v := range values {
		name, repeats := strings.CutSuffix(v.Text, "...")
		kind := allowlist.Source
		if words := d.listedWords(v.Line, name); words != nil {
			addCheck(c, onlyWords(i, repeats, words))
		} else {
			kind = choose(d, v.Line, "kind", name, kinds, allowlist.Kind.String)
		}
		if (repeats || kind == allowlist.Program) && i < len(values)-1 {
			d.fail(v.Line, "%q takes all the remaining words, so it must come last", v.Text)
		}
		if repeats && kind != allowlist.Program {
			c.Rest = kind
		} else {
			c.Operands = append(c.Operands, kind)
		}
	}
	if wraps(c) && !c.Bare {
		addCheck(c, wrapsSomething)
	}
}

func wraps(c *allowlist.Command) bool {
	return slices.Contains(c.Operands, allowlist.Program)
}

// wrapsSomething refuses a wrapper on its own, as many then start a shell.
func wrapsSomething(call *allowlist.Call) []reason.Finding {
	if len(call.Wrapped) > 0 {
		return nil
	}
	return []reason.Finding{reason.BadArgument.At(call.Span, "%s needs a command to run", call.Name)}
}

func (d *decoder) style(c *allowlist.Command, v *tomldoc.Value) {
	if v != nil {
		styles := []allowlist.Style{allowlist.Getopt, allowlist.Permuted, allowlist.Leading, allowlist.Words}
		c.Style = choose(d, v.Line, "style", d.text(v), styles, styleName)
	} else if wraps(c) {
		c.Style = allowlist.Leading
	}
}

func styleName(style allowlist.Style) string {
	return [...]string{
		allowlist.Getopt: "getopt", allowlist.Permuted: "permuted", allowlist.Leading: "leading", allowlist.Words: "words",
	}[style]
}

func (d *decoder) examples(table *tomldoc.Value) {
	d.table(table, tableKeys("command.examples")...)
	for _, want := range [...]analyzer.Decision{analyzer.Allow, analyzer.Ask} {
		for _, v := range d.texts(table.Get(want.String())) {
			d.layer.examples = append(d.layer.examples, Example{File: d.layer.Path, Line: v.Line, Command: v.Text, Want: want})
		}
	}
}
