package gitsafety

import (
	"strings"
	"testing"
)

func FuzzRawReader(f *testing.F) {
	f.Add(".env", "\n:100644 100644 1 2 M")
	f.Add(":100644 100644 1 2 M", "")
	f.Fuzz(func(t *testing.T, from, to string) {
		var names []string
		r := rawReader{take: func(name string, _ bool) error { names = append(names, name); return nil }}
		for _, field := range []string{":100644 100644 1 2 R90", from, to} {
			if err := r.read(field); err != nil {
				t.Fatal(err)
			}
		}
		if len(names) != 2 || names[0] != from || names[1] != to {
			t.Errorf("a rename of %q to %q gives %q", from, to, names)
		}
	})
}

func FuzzOperand(f *testing.F) {
	for _, operand := range []string{"HEAD:.env", ":2:a", ":(top,exclude)x", ":/!x", "a@{1:2}:b..c:d", "x-g12ab"} {
		f.Add(operand)
	}
	f.Fuzz(func(t *testing.T, operand string) {
		path, _ := cutPath(operand)
		if !strings.HasSuffix(operand, path) || !strings.HasSuffix(operand, parsePathspec(operand).name) {
			t.Errorf("a path is made up for %q", operand)
		}
		for _, name := range pathlessNames(operand) {
			if !strings.Contains(operand, name) {
				t.Errorf("%q is made up for %q", name, operand)
			}
		}
	})
}
