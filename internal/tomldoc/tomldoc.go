// Package tomldoc reads TOML into a tree whose values know their place in the
// text. The library's decoder would not say on which line a value stands, would
// let a key "Ask" overwrite "ask", and would give nothing of a file with a fault.
package tomldoc

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rocheck/rocheck/internal/text"
)

// MostValues bounds the work that a file, which an agent may have written, can cause.
const MostValues = 10_000

// The kinds of value that rocheck's files use.
const (
	String      = unstable.String
	Bool        = unstable.Bool
	Array       = unstable.Array
	Table       = unstable.Table
	InlineTable = unstable.InlineTable
	ArrayTable  = unstable.ArrayTable // the list that [[headings]] make; its items are tables
)

// A Value is a node of a document.
type Value struct {
	Kind  unstable.Kind
	Key   string // that holds it, or its list
	Line  int
	Text  string
	Items []*Value // those of a list, or the fields of a table

	// Start and End are the offsets of the key, and for a string of all up to its closing quote.
	Start, End int
}

// Get returns the first field of a table that has the key, or nil. A nil table has none.
func (v *Value) Get(key string) *Value {
	if v != nil {
		for _, field := range v.Items {
			if field.Key == key {
				return field
			}
		}
	}
	return nil
}

func (v *Value) add(item *Value) {
	if v.Items == nil {
		v.Items = make([]*Value, 0, 4)
	}
	v.Items = append(v.Items, item)
}

// A Fault is the first thing that is wrong with a document.
type Fault struct {
	Line     int
	Message  string
	Repeated bool // a key is set twice
}

// Parse returns the top-level table of a document. Beside a fault it still returns
// all that can be made out, and a table may then have a key twice.
func Parse(data []byte) (*Value, *Fault) {
	r := &reader{data: data, lines: text.LinesOf(data)}
	r.restart()
	r.read(0, len(data))
	if err, ok := errors.AsType[*unstable.ParserError](r.parser.Error()); ok {
		r.failSyntax(err)
		r.restart()
		r.readStatements()
	}
	return r.root, r.fault
}

type reader struct {
	data   []byte
	lines  text.Lines
	parser unstable.Parser
	base   int // the offset of the parser's input

	root, table *Value // table is the one that the last heading opened
	values      int
	spare       []Value // allocated in blocks, as the hook reads its policy at every call
	fault       *Fault
}

func (r *reader) restart() {
	r.root = &Value{Kind: Table, Line: 1}
	r.table, r.values = r.root, 0
}

func (r *reader) fail(fault Fault) {
	if r.fault == nil {
		r.fault = &fault
	}
}

func (r *reader) failSyntax(err *unstable.ParserError) {
	at, problem := int(r.parser.Range(err.Highlight).Offset), err.Message+"; check the quotes, commas and brackets"
	// The parser would name only the first byte of a pasted no-break space or curly quote.
	if char, size := utf8.DecodeRune(r.data[at:]); size > 1 {
		problem = fmt.Sprintf("unexpected character %#U: use plain spaces and straight quotes", char)
	}
	r.fail(Fault{Line: r.lines.At(at), Message: "this is not valid TOML: " + problem})
}

func (r *reader) full() bool {
	return r.values > MostValues
}

// read adds the expressions between two offsets, up to the first that does not
// parse, and reports whether there were any.
func (r *reader) read(start, end int) (found bool) {
	r.base = start
	for r.parser.Reset(r.data[start:end]); !r.full() && r.parser.NextExpression(); found = true {
		switch node := r.parser.Expression(); node.Kind {
		case unstable.KeyValue:
			r.fill(r.define(r.table, node), node.Value())
		case Table, ArrayTable:
			r.table = r.define(r.root, node)
		}
	}
	return found
}

// newValue returns an empty table.
func (r *reader) newValue(key string, line int) *Value {
	if r.values++; r.values == MostValues+1 {
		r.fail(Fault{Line: line, Message: fmt.Sprintf("the file has more than the limit of %d values", MostValues)})
	}
	if len(r.spare) == 0 {
		r.spare = make([]Value, 50)
	}
	v := &r.spare[0]
	*v, r.spare = Value{Kind: Table, Key: key, Line: line}, r.spare[1:]
	return v
}

// define returns the new, empty table that the dotted key of node names below table.
func (r *reader) define(table *Value, node *unstable.Node) *Value {
	for parts := node.Key(); parts.Next(); {
		key := parts.Node()
		start := r.base + int(key.Raw.Offset)
		fresh := r.newValue(string(key.Data), r.lines.At(start))
		fresh.Start, fresh.End = start, start+int(key.Raw.Length)
		appends := parts.IsLast() && node.Kind == ArrayTable
		switch old := table.Get(fresh.Key); {
		case r.full():
			return fresh
		case old == nil && appends:
			table.add(&Value{Kind: ArrayTable, Key: fresh.Key, Line: fresh.Line, Items: []*Value{fresh}})
		case old == nil:
			table.add(fresh)
		case old.Kind == ArrayTable && appends:
			old.add(fresh)
		case old.Kind == ArrayTable && !parts.IsLast():
			fresh = old.Items[len(old.Items)-1]
		case old.Kind == Table && !parts.IsLast():
			fresh = old
		default:
			r.fail(Fault{Line: fresh.Line, Message: fmt.Sprintf("%s is already set on line %d", fresh.Key, old.Line), Repeated: true})
			table.add(fresh)
		}
		table = fresh
	}
	return table
}

func (r *reader) fill(v *Value, node *unstable.Node) {
	v.Kind, v.Text = node.Kind, string(node.Data)
	if node.Kind == String || node.Kind == InlineTable {
		start := r.base + int(node.Raw.Offset)
		v.Line, v.End = r.lines.At(start), start+int(node.Raw.Length)
	}
	for children := node.Children(); !r.full() && children.Next(); {
		if child := children.Node(); node.Kind == InlineTable {
			r.fill(r.define(v, child), child.Value())
		} else {
			item := r.newValue(v.Key, v.Line)
			r.fill(item, child)
			v.add(item)
		}
	}
}
