package reach

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
)

type operator uint8

// The binary operators come first, from the loosest to the tightest.
const (
	opComma operator = iota
	opOr
	opAnd
	opNot
	opPrimary
)

// An expression is a tree of find's tests and actions.
type expression struct {
	operator    operator
	left, right *expression
	primary     *allowlist.Use
}

// parseFind returns the expression with the -print that find implies, or nil if it is malformed.
func parseFind(flags []allowlist.Use) *expression {
	implied := &expression{operator: opPrimary, primary: &allowlist.Use{Name: "-print", Role: allowlist.ListsPaths}}
	if len(flags) == 0 {
		return implied
	}
	p := findParser{rest: flags}
	tree := p.binary(opComma)
	if p.malformed || len(p.rest) > 0 {
		return nil
	}
	if slices.ContainsFunc(flags, isAction) {
		return tree
	}
	return &expression{operator: opAnd, left: tree, right: implied}
}

func isAction(use allowlist.Use) bool {
	return use.Role != allowlist.Narrows && use.Role != allowlist.FollowsLinks
}

type findParser struct {
	rest      []allowlist.Use
	malformed bool
}

func (p *findParser) at(names ...string) bool {
	return len(p.rest) > 0 && slices.Contains(names, p.rest[0].Name)
}

func (p *findParser) skip(names ...string) bool {
	found := p.at(names...)
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *findParser) binary(op operator) *expression {
	if op == opNot {
		return p.unary()
	}
	tree := p.binary(op + 1)
	for !p.malformed && p.joins(op) {
		tree = &expression{operator: op, left: tree, right: p.binary(op + 1)}
	}
	return tree
}

// joins takes the operator if it comes next. Two tests side by side are joined by "and".
func (p *findParser) joins(op operator) bool {
	switch op {
	case opComma:
		return p.skip(",")
	case opOr:
		return p.skip("-o", "-or")
	default:
		return p.skip("-a", "-and") || len(p.rest) > 0 && !p.at(",", "-o", "-or", ")")
	}
}

func (p *findParser) unary() *expression {
	switch {
	case p.skip("!", "-not"):
		return &expression{operator: opNot, left: p.unary()}
	case p.skip("("):
		tree := p.binary(opComma)
		p.malformed = p.malformed || !p.skip(")")
		return tree
	case len(p.rest) == 0 || p.at(",", "-o", "-or", "-a", "-and", ")"):
		p.malformed = true
		return nil
	}
	primary := &p.rest[0]
	p.rest = p.rest[1:]
	return &expression{operator: opPrimary, primary: primary}
}

// An evaluation runs an expression on one entry after another. A test that needs
// more than the entry's path and type comes out as Maybe.
type evaluation struct {
	watched func(*allowlist.Use) bool

	entry       entry
	hit, pruned bool
}

// on evaluates the expression for an entry. It reports whether find may reach a watched action, and whether it is sure to prune.
func (v *evaluation) on(e entry, tree *expression) (hit, pruned bool) {
	if tree == nil {
		return true, false
	}
	v.entry, v.hit, v.pruned = e, false, false
	v.evaluate(tree, world.Yes)
	return v.hit, v.pruned
}

// evaluate returns the value of a tree. reached says whether find evaluates that tree at all.
func (v *evaluation) evaluate(tree *expression, reached world.Answer) world.Answer {
	if reached == world.No {
		return world.Maybe
	}
	if tree.operator == opPrimary {
		v.hit = v.hit || v.watched != nil && v.watched(tree.primary)
		v.pruned = v.pruned || tree.primary.Name == "-prune" && reached == world.Yes
		return v.test(tree.primary)
	}
	switch left := v.evaluate(tree.left, reached); tree.operator {
	case opNot:
		return left.Not()
	case opAnd:
		return min(left, v.evaluate(tree.right, min(reached, left)))
	case opOr:
		return max(left, v.evaluate(tree.right, min(reached, left.Not())))
	default: // the value should be the right side's, but GNU find may swap the sides
		return agree(left, v.evaluate(tree.right, reached))
	}
}

func (v *evaluation) test(use *allowlist.Use) world.Answer {
	e, value := v.entry, use.Value.Text
	if use.Value.Unknown {
		return world.Maybe
	}
	switch use.Name {
	case "-name", "-iname":
		if e.in.depth == 0 && strings.HasSuffix(e.name, "/") {
			return world.Maybe
		}
		return match(value, e.name[strings.LastIndexByte(e.name, '/')+1:], use.Name == "-iname")
	case "-path", "-wholename", "-ipath", "-iwholename":
		return matchPath(value, e, strings.HasPrefix(use.Name, "-i"))
	case "-type":
		if e.linked { // whether find follows it too depends on the order of -H, -L and -P
			return agree(hasType(e.mode, value), hasType(fs.ModeSymlink, value))
		}
		return hasType(e.mode, value)
	case "-false":
		return world.No
	case "-true", "-prune", "-print", "-print0", "-printf", "-ls", "-maxdepth", "-mindepth",
		"-L", "-H", "-P", "-E", "-follow", "-mount", "-xdev", "-regextype":
		return world.Yes
	}
	return world.Maybe
}

func hasType(mode fs.FileMode, letters string) world.Answer {
	switch mode.Type() {
	case 0:
		return world.Known(strings.Contains(letters, "f"))
	case fs.ModeDir:
		return world.Known(strings.Contains(letters, "d"))
	case fs.ModeSymlink:
		return world.Known(strings.Contains(letters, "l"))
	}
	return min(world.Maybe, world.Known(strings.Trim(letters, "fdl,") != ""))
}

// matchPath matches an entry's path. It allows for the find of macOS, which prints "src//main.go" when it is given "src/".
func matchPath(pattern string, e entry, ignoreCase bool) world.Answer {
	shown, root := e.shown(), e.in.root.Text
	answer := match(pattern, shown, ignoreCase)
	if e.in.depth > 0 && strings.HasSuffix(root, "/") {
		return agree(answer, match(pattern, root+"/"+shown[len(root):], ignoreCase))
	}
	return answer
}

func match(pattern, name string, ignoreCase bool) world.Answer {
	if !ignoreCase {
		return world.Match(pattern, name)
	}
	// The locale decides whether letters outside ASCII have a case.
	return agree(world.Match(strings.ToLower(pattern), strings.ToLower(name)), world.Match(lowerASCII(pattern), lowerASCII(name)))
}

func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

func agree(a, b world.Answer) world.Answer {
	if a != b {
		return world.Maybe
	}
	return a
}
