package judge

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// The effects of find take a file's size and age to fit, since those may change. The guard goes by what they are now.

// isPrevented reports whether a test keeps a change from happening.
func (g *guarded) isPrevented(e effect.Effect) bool {
	search := e.Step
	if search.Model != program.Find && search.Parent != nil && e.Op == effect.Delete {
		search = search.Parent
	}
	if e.Prevented || search.Model != program.Find || e.Op != effect.Delete || !g.line.Listed(e) {
		return e.Prevented
	}
	info, err := g.line.Project.System().Lstat(e.Target)
	return err == nil && slices.ContainsFunc(g.testsOf(search), func(test effect.Flag) bool { return fails(test, info) })
}

// testsOf returns the tests that a file must pass to come to the first action of find, if the expression is a plain list.
func (g *guarded) testsOf(search *effect.Step) []effect.Flag {
	if tests, known := g.findTests[search]; known {
		return tests
	}
	var tests []effect.Flag
	negated, acted := false, false
	for _, flag := range search.Invocation().Flags {
		name := flag.Names[0]
		if isNamed(name, "-o -or , ( -daystart -L -follow") {
			tests = nil
			break
		}
		if acted = acted || isNamed(name, "-delete -exec -execdir"); !negated && !acted {
			tests = append(tests, flag)
		}
		negated = name == "!" || name == "-not"
	}
	g.findTests[search] = tests
	return tests
}

// fails reports whether a file plainly fails a test. Versions of find round differently, so near the limit it does not.
func fails(test effect.Flag, info fs.FileInfo) bool {
	number, unit := strings.TrimLeft(test.Value, "+-"), 1.0
	var actual float64
	switch test.Names[0] {
	case "-empty":
		return info.Mode().IsRegular() && info.Size() > 0
	case "-mtime":
		actual = time.Since(info.ModTime()).Hours() / 24
	case "-mmin":
		actual = time.Since(info.ModTime()).Minutes()
	case "-size":
		digits := strings.TrimRight(number, "ckMG")
		number, unit = digits, map[string]float64{"c": 1, "": 512, "k": 1 << 10, "M": 1 << 20, "G": 1 << 30}[number[len(digits):]]
		actual = float64(info.Size())
	default:
		return false
	}
	limit, err := strconv.ParseFloat(number, 64)
	if err != nil || unit == 0 {
		return false
	}
	tooLittle, tooMuch := actual < limit*unit, actual > (limit+1)*unit
	return strings.HasPrefix(test.Value, "+") && tooLittle || strings.HasPrefix(test.Value, "-") && tooMuch || test.Value == "0" && test.Names[0] == "-size" && actual > 0
}
