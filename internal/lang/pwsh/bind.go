package pwsh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A call is a cmdlet with its arguments bound to its parameters.
type call struct {
	*cmdlet
	word     allowlist.Arg // its name
	span     reason.Span
	bindings []binding // in the order in which they were bound
	negated  []string  // the switches that are given $false
	findings []reason.Finding
	in       input
}

// A binding is a parameter with what it is given.
type binding struct {
	name, kind string // the name is empty for a value that no parameter takes
	at         reason.Span
	node       syntax.Node // nil for a switch
	value      value       // unless the node is code that the cmdlet runs
}

func (c *call) get(name string) (binding, bool) {
	i := slices.IndexFunc(c.bindings, func(b binding) bool { return b.name == name })
	if i < 0 {
		return binding{}, false
	}
	return c.bindings[i], true
}

// has reports whether any of the parameters is given.
func (c *call) has(names ...string) bool {
	return slices.ContainsFunc(c.bindings, func(b binding) bool { return slices.Contains(names, b.name) })
}

// bind gives the named arguments to their parameters, and then the others by position.
func bind(entry *cmdlet, command *syntax.Command) *call {
	c := &call{cmdlet: entry, word: allowlist.Arg{Text: entry.name, Span: command.Name.Span()}, span: command.Span()}
	var unnamed []syntax.Node
	var late syntax.Argument
	for rest := command.Arguments; len(rest) > 0; rest = rest[1:] {
		argument := rest[0]
		if argument.Parameter == "" {
			unnamed = append(unnamed, argument.Value)
			continue
		}
		p, valueFollows := c.parameterFor(argument), argument.Value == nil && len(rest) > 1 && rest[1].Parameter == ""
		switch {
		case p.kind == kindLateSwitch && valueFollows:
			late = argument
		case !p.isSwitch() && p.names != nil && valueFollows:
			argument.Value, rest = rest[1].Value, rest[1:]
		}
		c.bindNamed(p, argument)
	}
	if late.Parameter != "" && len(unnamed) > 1 {
		c.object(reason.AmbiguousSyntax.At(late.Span(), "after -%s, %s may take its unnamed values in another order", late.Parameter, c.name).
			WithHint("name the parameters, as in -Path src"))
	}
	if c.has("Path") && c.has("LiteralPath") {
		c.object(reason.BadArgument.At(c.span, "%s takes -Path or -LiteralPath, not both", c.name))
	}
	c.bindUnnamed(unnamed)
	return c
}

func (c *call) object(finding reason.Finding) { c.findings = append(c.findings, finding) }

// parameterFor returns the parameter that an argument names. If it names none or several, the result has no names.
func (c *call) parameterFor(argument syntax.Argument) parameter {
	found := c.find(argument.Parameter)
	switch {
	case len(found) == 0:
		var names []string
		for _, p := range parseParameters(c.parameters) {
			names = append(names, p.names[0])
		}
		c.object(reason.UnknownFlag.At(argument.Span(), "rocheck knows no parameter -%s of %s%s", argument.Parameter, c.name, text.Suggest(argument.Parameter, names)))
	case len(found) > 1:
		c.object(reason.UnknownFlag.At(argument.Span(), "-%s could be -%s or -%s", argument.Parameter, found[0].names[0], found[1].names[0]))
	default:
		return found[0]
	}
	return parameter{kind: kindRefused}
}

func (c *call) bindNamed(p parameter, argument syntax.Argument) {
	b := binding{kind: p.kind, at: argument.Span(), node: argument.Value}
	if b.node != nil {
		b.at = b.node.Span()
	}
	if p.names == nil {
		c.bindings = append(c.bindings, b)
		return
	}
	name := p.names[0]
	word, _ := b.node.(*syntax.Text)
	switch {
	case p.kind == kindRefused:
		c.object(reason.UnknownFlag.At(argument.Span(), "rocheck does not follow what -%s makes %s do", name, c.name))
	case c.has(name), slices.Contains(c.negated, name):
		c.object(reason.BadArgument.At(argument.Span(), "-%s is given twice", name))
	case p.isSwitch() && isVariable(b.node, "false"):
		c.negated = append(c.negated, name)
		return
	case p.isSwitch() && b.node != nil && !isVariable(b.node, "true"):
		c.object(reason.BadArgument.At(argument.Span(), "the switch -%s takes only $true or $false", name))
	case !p.isSwitch() && b.node == nil:
		c.object(reason.BadArgument.At(argument.Span(), "-%s lacks its value", name))
	case p.kind == kindAction && (word == nil || !isOneOfAnyCase(word.Value, plainActions)):
		c.object(reason.BadArgument.At(b.at, "this value of -%s may prompt, or enter the debugger", name).WithHint("use SilentlyContinue or Stop"))
	}
	b.name = name
	c.bindings = append(c.bindings, b)
}

func (c *call) bindUnnamed(values []syntax.Node) {
	positions := slices.DeleteFunc(strings.Fields(c.positions), func(name string) bool {
		return c.has(name) || name == "Path" && c.has("LiteralPath")
	})
	for _, node := range values {
		b := binding{kind: kindValue, at: node.Span(), node: node}
		if len(positions) == 0 {
			c.object(reason.BadArgument.At(b.at, "%s has no parameter left for this value", c.name).WithHint("join several with commas"))
		} else {
			name, repeats := strings.CutSuffix(positions[0], "...")
			if b.name, b.kind = name, c.find(name)[0].kind; !repeats {
				positions = positions[1:]
			}
		}
		c.bindings = append(c.bindings, b)
	}
}

// argv returns the call in the form that a policy's patterns match, with the full names of the cmdlet and its parameters.
func (c *call) argv() []allowlist.Arg {
	argv := []allowlist.Arg{c.word}
	bindings := slices.SortedStableFunc(slices.Values(c.bindings), func(a, b binding) int { return a.at.Start - b.at.Start })
	for _, b := range bindings {
		if b.name != "" {
			argv = append(argv, allowlist.Arg{Text: "-" + b.name, Span: b.at})
		}
		switch {
		case b.node == nil || b.kind == kindSwitch || b.kind == kindLateSwitch:
		case b.value.isExact() && len(b.value.texts) <= maxReadings:
			for _, s := range b.value.texts {
				argv = append(argv, allowlist.Arg{Text: s, Span: b.at})
			}
		default:
			argv = append(argv, allowlist.Arg{Unknown: true, Span: b.at})
		}
	}
	return argv
}
