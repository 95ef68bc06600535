package pwsh

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// evaluate judges an expression, and returns its value.
func (r *runner) evaluate(node syntax.Node) value {
	if !r.Advance() {
		return value{}
	}
	switch node := node.(type) {
	case *syntax.Text:
		if node.Bare && mayBeRespelt(node.Value) {
			return anyData()
		}
		return oneText(node.Value)
	case *syntax.Number:
		return anyData()
	case *syntax.Template:
		whole := oneText("")
		for _, part := range node.Parts {
			whole = whole.joined("", r.asText(r.evaluate(part)))
		}
		return whole
	case *syntax.Variable:
		return r.variable(node)
	case *syntax.List:
		return r.list(node)
	case *syntax.Group:
		return r.group(node)
	case *syntax.Table:
		return r.table(node)
	case *syntax.Cast:
		return r.cast(node)
	case *syntax.Member:
		return r.member(node)
	case *syntax.Index:
		of := r.evaluate(node.Of)
		if r.evaluate(node.Key); of.shape == files {
			return of.atMost(gaps)
		}
		return of.forget()
	case *syntax.Operation:
		return r.operation(node)
	case *syntax.Block:
		r.Hide(func() { r.aside(node) })
	}
	r.Report(reason.UnsupportedSyntax.At(node.Span(), "rocheck does not follow a block or a type in this place"))
	return value{}
}

// aside judges a block that may or may not be run, and leaves the state as it was.
func (r *runner) aside(block *syntax.Block) {
	other := *r
	other.reached, other.pipelines = nil, nil
	other.block(block, value{})
}

// mayBeRespelt reports whether PowerShell may read a bare word as a number, and then print it differently.
// Examples are 007, 0x10 and 1kb.
func mayBeRespelt(word string) bool {
	const digits, longest = "0123456789", 15
	if text.ConsistsOf(word, digits) {
		return len(word) > longest || len(word) > 1 && word[0] == '0'
	}
	number := strings.TrimLeft(strings.ToLower(word), "+-")
	if strings.HasPrefix(number, "0x") || strings.HasPrefix(number, "0b") {
		return true
	}
	unit := strings.TrimLeft(number, digits+".e+-")
	return strings.IndexAny(strings.TrimPrefix(number, "."), digits) == 0 && strings.Count(number, "-") < 2 &&
		len(unit) <= len("ulkb") && (isOneOfAnyCase(unit[max(0, len(unit)-len("kb")):], "kb mb gb tb pb") || strings.Trim(unit, "dlnsuy") == "")
}

// asText returns the strings that a value turns into. In 5.1 a file may turn into its name alone.
func (r *runner) asText(v value) value {
	full := v.asData()
	if v.shape == files && r.windows {
		return full.or(v.mapTexts(path.Base))
	}
	return full
}

func (r *runner) list(node *syntax.List) value {
	all, fixed := nothing(), value{shape: data, known: true, count: listed}
	for _, item := range node.Items {
		v := r.evaluate(item)
		if !v.isOne() { // a list in a list turns into one string
			v = v.forget()
		}
		if all = all.then(v); v.shape == data && len(v.texts) == 1 {
			fixed.texts = append(fixed.texts, v.texts[0])
		}
	}
	if len(fixed.texts) == len(node.Items) {
		return fixed
	}
	return all
}

func (r *runner) group(node *syntax.Group) (v value) {
	if len(node.Body) == 1 {
		v = r.captured(node.Body[0])
	} else {
		r.capture(node.Span(), func() { v = r.statements(node.Body) })
	}
	switch {
	case node.Array && v.isOne() && len(v.texts) == 1:
		return v.atMost(listed)
	case node.Array && (v.count != listed || !v.known):
		return v.repeated()
	case !node.Array && !v.isExact():
		return v.atMost(optional)
	}
	return v
}

func (r *runner) table(node *syntax.Table) value {
	table := anyData()
	for _, entry := range node.Values {
		if r.captured(entry).shape != data {
			table = value{}
		}
	}
	if slices.Contains(node.Keys, "pstypename") {
		r.Report(reason.UnsupportedSyntax.At(node.Span(), "PSTypeName gives an object the code of another type"))
	}
	return table
}

// plainTypes are the types to which a conversion only produces data. A conversion to any other type may create a file.
const plainTypes = "bool byte char datetime decimal double float guid int int32 int64 long regex single string timespan version void"

// containerTypes keep what is converted to them.
const containerTypes = "array hashtable ordered pscustomobject"

func (r *runner) cast(node *syntax.Cast) value {
	v := r.evaluate(node.Value)
	switch name := node.Type.Name; {
	case isOneOfAnyCase(name, plainTypes):
		return anyData()
	case isOneOfAnyCase(name, containerTypes):
		return v.forget()
	}
	r.Report(reason.UnsupportedSyntax.At(node.Type.Span(), "a conversion to %s may run code", r.typed(node.Type.Span())))
	return value{}
}

func (r *runner) operation(node *syntax.Operation) value {
	if node.Left == nil {
		r.evaluate(node.Right)
		return anyData()
	}
	left, right := r.evaluate(node.Left), anyData()
	if _, isType := node.Right.(*syntax.Type); !isType || !isOneOfAnyCase(node.Operator, "-is -isnot") {
		r.partly(func() { right = r.evaluate(node.Right) })
	}
	switch {
	case node.Operator == "+" && left.isOne() && left.shape == data:
		return left.joined("", r.asText(right))
	case node.Operator == "+":
		return left.forget().or(right.forget())
	case isOneOfAnyCase(node.Operator, "-and -or -xor -f -join -replace -split -contains -notcontains -in -notin -is -isnot"):
		return anyData()
	}
	return left.forget().or(anyData()) // a comparison picks from a list
}
