package allowlist

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Match reads argv, whose first word is the program, against the entry. It
// checks spellings and the form of values; the caller checks what they name.
// Where there are findings, the call holds as much as could be read.
func (c *Command) Match(argv []Arg) (*Call, []reason.Finding) {
	m := newMatcher(c, argv)
	if m.match(); m.findings != nil && m.call.Behavior.Does.Has(program.LaterForm) {
		// What is refused keeps the findings that it had before the table knew a reading form.
		m = newMatcher(c, argv)
		m.released = true
		m.match()
	}
	return m.call, m.findings
}

func (m *matcher) match() {
	m.readArguments()
	m.assignOperands()
	if check := m.call.Command.Check; check != nil && m.findings == nil {
		m.findings = check(m.call)
	}
}

type matcher struct {
	call     *Call
	rest     []Arg // not yet read
	findings []reason.Finding

	fromOperand []Arg // the first operand and all that follows it

	lost bool // a flag of unknown arity was met, so operands cannot be told from values

	released bool // the forms with the trait LaterForm are left out

	describing bool     // also accept flags and operands that do more than read, to list their effects
	rows       []string // when describing, the names in the row of each flag
}

func newMatcher(c *Command, argv []Arg) matcher {
	return matcher{
		call: &Call{Program: c, Command: c, Name: argv[0].Text, Span: argv[0].Span, Behavior: c.Behavior},
		rest: argv[1:],
	}
}

func (m *matcher) admits(does program.Trait) bool {
	return !m.released || !does.Has(program.LaterForm)
}

func (m *matcher) report(finding reason.Finding) {
	m.findings = append(m.findings, finding)
}

func (m *matcher) next() Arg {
	arg := m.rest[0]
	m.rest = m.rest[1:]
	return arg
}

func (m *matcher) readArguments() {
	for len(m.rest) > 0 {
		style := m.call.Command.Style
		flagsOver := m.call.Dashes || style == Verbatim || style == Leading && len(m.call.Operands) > 0
		switch arg := m.rest[0]; {
		case flagsOver || !m.mayBeFlag(arg):
			if !m.readOperand() {
				return
			}
		case arg.Loose || arg.Unknown && !m.isLongWithValue(arg):
			m.next()
			m.report(reason.UnknownValue.At(arg.Span, "this word may be a flag of %s", m.call.Name).
				WithHint("put -- before it, or start it with ./"))
			if m.describing && !strings.HasPrefix(arg.Text, "-") { // more likely it is an operand
				m.call.Operands = append(m.call.Operands, Value{Arg: arg})
			}
		case arg.Text == "--" && style != Words:
			m.next()
			m.call.Dashes = true
		default:
			m.readFlag(m.next())
			if len(m.call.Operands) == 0 {
				m.call.leadingFlags = len(m.call.Flags)
			}
		}
	}
	if entry := m.call.Command; m.hasSubcommands() && !entry.Bare && m.findings == nil {
		m.report(reason.UnknownSubcommand.At(m.call.Span, "%s only reads with one of its listed subcommands", m.call.Name))
	}
}

func (m *matcher) mayBeFlag(arg Arg) bool {
	if m.isID(arg) {
		return false
	}
	if arg.Unknown && (arg.Text == "" || arg.Text == "-") {
		return true
	}
	if m.call.Command.Style == Words && m.call.Command.flag(arg.Text) != nil {
		return true
	}
	return text.IsDashed(arg.Text)
}

// isID reports whether arg is some number, given to a program that no number can mislead.
func (m *matcher) isID(arg Arg) bool {
	return arg.Numeric && m.call.Behavior.Does.Has(program.TakesIDs)
}

// isLongWithValue reports whether the known start of arg is "--name=" or more.
func (m *matcher) isLongWithValue(arg Arg) bool {
	return m.call.Command.Style != Words && strings.HasPrefix(arg.Text, "--") && strings.Contains(arg.Text, "=")
}

// readOperand takes the next word as a subcommand or an operand, and reports
// whether the words after it are still this program's to read.
func (m *matcher) readOperand() bool {
	call := m.call
	if len(call.Operands) == 0 && m.hasSubcommands() {
		if taken, known := m.readSubcommand(); taken {
			return known
		}
	}
	if kind, _ := m.operandKind(len(call.Operands)); kind == Program {
		call.Wrapped = m.rest
		return false
	}
	if len(call.Operands) == 0 {
		m.fromOperand = m.rest
	}
	if row := m.further(m.rest[0].Text); row != nil && !call.Dashes {
		call.Behavior.Does |= row.does
	}
	call.Operands = append(call.Operands, Value{Arg: m.next(), AfterDashes: m.call.Dashes})
	return true
}

func (m *matcher) hasSubcommands() bool {
	return m.call.Command.Subcommands != nil || m.describing && m.call.Command.others != nil
}

func (m *matcher) readSubcommand() (taken, known bool) {
	call, arg := m.call, m.rest[0]
	entry := call.Command
	if arg.Loose || arg.Unknown && (entry.Operands == nil || entry.maySelect(arg.Text)) {
		m.report(reason.UnknownValue.At(arg.Span, "the subcommand of %s is not known until the command runs", call.Name))
		return true, false
	}
	if sub := m.subcommand(arg.Text); sub != nil && !m.call.Dashes && m.admits(sub.Behavior.Does) {
		m.next()
		call.Command, call.Name, call.Span.End = sub, call.Name+" "+arg.Text, max(arg.Span.End, call.Span.End)
		call.Behavior = call.Behavior.With(sub.Behavior)
		return true, true
	}
	if row := entry.Forbids(arg.Text); row != nil {
		verb := "would"
		if slices.ContainsFunc(m.rest[1:], func(arg Arg) bool { return program.MayOnlyReport(arg.Text) }) {
			verb = "can"
		}
		m.report(row.Code.At(arg.Span, "%s %s %s %s", call.Name, arg.Text, verb, row.Does).WithHint(row.Hint))
		return true, false
	}
	if m.mayBeValue() {
		m.next()
		return true, true
	}
	if entry.Operands == nil && entry.Rest == None {
		m.report(reason.UnknownSubcommand.At(arg.Span, "%s %s is not in the table", call.Name, arg.Text))
		return true, false
	}
	return false, false
}

// maySelect reports whether a word that begins with start could be a subcommand.
func (c *Command) maySelect(start string) bool {
	begins := func(names string) bool { return strings.Contains(" "+names, " "+start) }
	return slices.ContainsFunc(slices.Concat(c.Subcommands, c.others), func(sub *Command) bool { return begins(sub.Name) }) ||
		slices.ContainsFunc(c.Forbidden, func(row Forbidden) bool { return begins(row.Names) })
}

// operandKind returns the kind of the operand at index, and whether it is among the Rest.
func (m *matcher) operandKind(index int) (kind Kind, rest bool) {
	if m.call.Has(GivesFirstOperand) {
		index++
	}
	if entry := m.call.Command; index < len(entry.Operands) {
		return entry.Operands[index], false
	}
	return m.call.Command.Rest, true
}

// assignOperands waits until all flags are read, since one may stand for the first operand.
func (m *matcher) assignOperands() {
	call := m.call
	for i := range call.Operands {
		operand := &call.Operands[i]
		kind, rest := m.operandKind(i)
		operand.Kind = kind
		if !m.lost || m.describing {
			m.checkValue(*operand, rest)
		}
	}
	if call.Command.Style == Getopt && len(m.fromOperand) > len(call.Operands) && m.findings == nil {
		m.readAsBSD()
	}
}

// readAsBSD takes everything after the first operand for operands too.
func (m *matcher) readAsBSD() {
	call := m.call
	bsd := matcher{call: &Call{Command: call.Command, Name: call.Name, Flags: call.Flags[:call.leadingFlags]}}
	bsd.describing = m.describing
	judged := make(map[Value]bool, len(call.Operands))
	for _, operand := range call.Operands {
		judged[Value{Arg: operand.Arg, Kind: operand.Kind}] = true
	}
	for i, arg := range m.fromOperand {
		kind, rest := bsd.operandKind(i)
		if value := (Value{Arg: arg, Kind: kind}); !judged[value] {
			call.Stray = append(call.Stray, value)
			bsd.checkValue(value, rest)
		}
	}
	for _, finding := range bsd.findings {
		m.report(finding.WithHint("put the flags first: BSD and macOS tools take what follows an operand for more operands"))
	}
}

// checkValue checks the form of a value, which may be Loose only among the Rest.
func (m *matcher) checkValue(value Value, rest bool) {
	switch name := m.call.Name; {
	case value.Kind == None:
		m.report(reason.BadArgument.At(value.Span, "%s is an extra operand, which %s is not known to take", value.Text, name))
	case value.Kind == Output && !m.describing:
		m.report(reason.OperandWrites.At(value.Span, "%s would write to %s", name, value.Text).
			WithHint("drop it to print the result"))
	case value.Loose && !rest:
		m.report(reason.UnknownValue.At(value.Span, "this may expand to several words or to none, but %s takes exactly one here", name).
			WithHint("quote it"))
	case value.Kind == Text, value.Kind == Number && value.Numeric, m.isID(value.Arg):
	case value.Unknown:
		m.report(reason.UnknownValue.At(value.Span, "the %s given to %s is not known until the command runs", value.Kind, name))
	case value.Kind == Number && !isNumber(value.Text):
		m.report(reason.BadArgument.At(value.Span, "%s takes a number here, not %s", name, value.Text))
	}
}

// isNumber accepts a sign, digits with a point, and a short unit: -5, 0.5, 10KiB, 50%, 0x1f.
func isNumber(word string) bool {
	unsigned := strings.TrimLeft(word, "+-")
	if hex, ok := strings.CutPrefix(unsigned, "0x"); ok {
		return text.ConsistsOf(hex, text.Digits+"abcdefABCDEF")
	}
	unit := strings.TrimLeft(unsigned, text.Digits+".")
	isLetter := func(r rune) bool { return r == '%' || 'a' <= r|0x20 && r|0x20 <= 'z' }
	return strings.ContainsAny(unsigned, text.Digits) && len(unit) <= len("KiB") && strings.TrimFunc(unit, isLetter) == ""
}
