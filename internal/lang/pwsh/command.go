package pwsh

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A site is a command in one of the folders that the shell may be in.
type site struct {
	*runner
	launch.Start
	*call
	step           *effect.Step // nil unless effects are wanted
	expandsOutside bool         // wildcards are expanded outside the project too, which only the effects may do
}

// examine calls judge, and returns the command's output. judge stops where an allowed command may not
// go, such as outside the project. If it stopped, the output is unknown, and judge runs again without
// that limit to record the effects.
func (s site) examine(judge func(site) value) value {
	s.stopped = false
	output := judge(s)
	if !s.stopped {
		return output
	}
	s.expandsOutside = true
	s.Hide(func() { judge(s) })
	return output.forget()
}

func (r *runner) launchIn(folder launch.Start, argv []allowlist.Arg, in input) launch.Launch {
	return launch.Launch{Argv: argv, Dir: folder.Dir, PWD: folder.PWD, In: &stream.Input{Piped: in.piped, Origin: in.origin}, External: true, Exported: r.exports}
}

// command judges a cmdlet or a program, and returns its output.
func (r *runner) command(command *syntax.Command, in input) value {
	entry := r.cmdletFor(command.Name.Value)
	if entry == nil {
		return r.program(command, in)
	}
	c := bind(entry, command)
	if c.in = in; !in.piped {
		c.in.value = nothing()
	}
	r.evaluateArguments(c)
	output, computed := r.compute(c)
	var arrivals []launch.Start
	argv := c.argv()
	for _, folder := range r.folders {
		r.Perform(r.launchIn(folder, argv, in), func(step *effect.Step) {
			s := site{runner: r, Start: folder, call: c, step: step}
			s.noteStep()
			r.Report(c.findings...)
			switch {
			case c.job >= firstChange:
				output = s.change()
			case c.job == enters || c.job == pushes:
				arrivals = union(arrivals, s.enter())
			case !computed:
				output = output.or(s.examine(site.read))
			}
		})
	}
	if c.job == enters || c.job == pushes || c.job == pops {
		r.changeFolder(c, arrivals)
	}
	return output
}

// evaluateArguments evaluates a call's arguments, except for the code that the cmdlet runs for each item.
func (r *runner) evaluateArguments(c *call) {
	for i := range c.bindings {
		b := &c.bindings[i]
		_, isBlock := b.node.(*syntax.Block)
		if b.node == nil || b.kind == kindProperties || b.kind == kindBlock && isBlock {
			continue
		}
		if b.value = r.evaluate(b.node); b.kind == kindInput {
			c.in.value = c.in.then(b.value.forget())
		}
	}
}

// noteStep says what the guard needs to know to follow a secret through the cmdlet.
func (s site) noteStep() {
	if s.step == nil {
		return
	}
	s.step.Reader = s.job < firstChange
	s.step.Matched = s.step.Reader && s.findings == nil
	s.step.Withholds = s.job == counts || s.job == hashes || s.has("Quiet")
	if s.step.Reader && !s.step.Withholds || s.job == tees {
		s.step.Echoes, s.step.Passes = true, func(string) bool { return true }
	}
}

// compute returns the output of a cmdlet that opens no file. For any other cmdlet, computed is false.
func (r *runner) compute(c *call) (output value, computed bool) {
	picked := r.pick(c)
	switch c.job {
	case computes:
		return anyData(), true
	case prints:
		return c.in.forget(), true
	case filters:
		return c.in.repeated(), true
	case selects:
		return r.selected(c, picked), true
	case counts: // a maximum is one of the items
		return holding(c.in.or(picked), c.has("Maximum", "Minimum", "AllStats") && (!c.has("Property") || picked.shape != data)), true
	case compares:
		return holding(c.in.value, true), true
	case groups:
		if c.in.shape == data && picked.shape == data {
			return anyData(), true
		}
		return value{shape: objects}, true
	case formats:
		return value{shape: objects}, true
	case serializes:
		r.needData(c.in.value, c.span)
		return anyData(), true
	case parsesCSV:
		r.checkCSVText(c)
		return anyData(), true
	case tests, iterates:
		return r.each(c), true
	case joinsPath:
		return r.joinedPath(c), true
	case findsCommand:
		r.checkCommandNames(c)
		return value{shape: objects}, true
	case locates:
		return r.location(), true
	case enters, pushes, pops:
		if c.has("PassThru") {
			return value{shape: objects}, true
		}
		return nothing(), true
	}
	return nothing(), false
}

// pick judges the properties that a cmdlet takes from each item, and returns their shape.
func (r *runner) pick(c *call) value {
	picked := anyData()
	round := func() {
		for _, b := range c.bindings {
			if b.kind != kindProperties || b.node == nil {
				continue
			}
			if judge := func() { picked = picked.or(r.properties(b.node, c.in.value)) }; c.job == selects || c.job == formats {
				judge()
			} else {
				r.Capture(reason.Span{}, judge)
			}
		}
	}
	if c.in.piped || !c.has("Property", "GroupBy") { // the caller already repeats a pipeline as a whole
		round()
	} else {
		r.repeatedly(c.span, round)
	}
	return picked
}

// holding returns what is known of the new objects that a cmdlet makes. keeps says that their
// properties may hold the original items.
func holding(items value, keeps bool) value {
	if keeps && items.shape != data {
		return value{}
	}
	return anyData()
}

func (r *runner) selected(c *call, picked value) value {
	expanded, expands := c.get("ExpandProperty")
	switch name := expanded.value; {
	case expands && name.isOne() && len(name.texts) == 1 && !c.has("Property"):
		return r.property(c.in.item(), name.texts[0], expanded.at).repeated()
	case expands:
		return holding(r.namedProperties(name, c.in.value, expanded.at).or(picked), true)
	case c.has("Property"):
		return holding(picked, true)
	case c.has("ExcludeProperty"):
		return holding(c.in.value, true)
	}
	return c.in.repeated()
}

// each judges the blocks of Where-Object or ForEach-Object.
func (r *runner) each(c *call) value {
	output, item := nothing(), c.in.item()
	if !c.in.piped {
		item = anyData() // it runs once, for $null
	}
	r.repeatedly(c.span, func() {
		for _, b := range c.bindings {
			block, isBlock := b.node.(*syntax.Block)
			switch {
			case b.kind != kindBlock && b.name != "MemberName":
			case isBlock && (b.name == "Begin" || b.name == "End"):
				output = output.then(r.block(block, value{}))
			case isBlock && c.job == tests:
				r.Capture(reason.Span{}, func() { r.block(block, item) })
			case isBlock:
				output = output.then(r.block(block, item))
			default:
				output = output.then(r.namedMember(b, item))
			}
		}
	})
	if c.job == tests {
		return c.in.repeated()
	}
	return output
}

// namedMember judges a name that is given in place of a block. It may name a method as well as a property.
func (r *runner) namedMember(b binding, item value) value {
	if !b.value.isOne() || len(b.value.texts) != 1 {
		r.Report(reason.UnknownValue.At(b.at, "rocheck cannot tell what this makes the cmdlet run").WithHint("write one block"))
		return value{}
	}
	if name := b.value.texts[0]; !isAmong(name, plainProperties) && !isAmong(name, innerProperties) {
		return r.method(item, name, b.at)
	}
	return r.property(item, b.value.texts[0], b.at)
}

func (r *runner) joinedPath(c *call) value {
	head, given := c.get("Path")
	joined := r.asText(head.value)
	if !given || !joined.isOne() || !c.has("ChildPath") || c.has("AdditionalChildPath") || c.in.piped {
		return anyData()
	}
	child, _ := c.get("ChildPath")
	for _, folder := range joined.texts {
		// Join-Path fails for an empty path, and for a drive that does not exist.
		if drive, _, found := strings.Cut(folder, ":"); folder == "" || found && !strings.HasPrefix(strings.ToUpper(r.fullName(r.Dir)), strings.ToUpper(drive)+":") {
			return anyData()
		}
	}
	slashed := joined.mapTexts(func(s string) string { return strings.TrimRight(s, `/\`) })
	return slashed.joined("/", r.asText(child.value).mapTexts(func(s string) string { return strings.TrimLeft(s, `/\`) }))
}

// checkCommandNames admits only the names of programs. To describe a cmdlet, Get-Command loads its module.
func (r *runner) checkCommandNames(c *call) {
	names, _ := c.get("Name")
	plain := names.value.isExact() && !c.in.piped
	for _, name := range names.value.texts {
		plain = plain && (catalogue.Known(name) != nil || text.ConsistsOf(strings.ToLower(name), text.Lowercase+text.Digits))
	}
	if !plain {
		r.Report(reason.BadArgument.At(c.span, "Get-Command may load a module or list a folder, unless it is given the plain name of a program"))
	}
}
