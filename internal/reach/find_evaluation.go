package reach

import (
	"io/fs"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
)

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
