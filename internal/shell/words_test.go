package shell

import (
	"slices"
	"strings"
	"testing"
)

func FuzzJoinThenSplit(f *testing.F) {
	f.Add("it's", `a "b" \c $(d);`)
	f.Fuzz(func(t *testing.T, a, b string) {
		want := []string{"/" + a, "-" + b}
		if len(a+b) > MaxLength/2 || checkBytes(want[0]+want[1]) != nil {
			return
		}
		if got := Split(Join(want...), ""); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzScan(f *testing.F) {
	f.Add("f() {\nalias a=\"$(b `c\n")
	f.Add("function a b { setopt x }\n() { echo ${(U)x} }")
	f.Fuzz(func(t *testing.T, script string) {
		found, _ := Scan(script, "")
		for _, statement := range found {
			if statement.Line > strings.Count(script, "\n")+1 {
				t.Errorf("%+v is past the end", statement)
			}
		}
	})
}
