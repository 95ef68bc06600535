package pwsh

import (
	"strings"

	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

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
	if name := b.value.texts[0]; !isOneOfAnyCase(name, plainProperties) && !isOneOfAnyCase(name, innerProperties) {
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
