package world

import (
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// The literals only save work: the answer is that of trying the glob on a path and each folder above it.
func TestLiteralsLoseNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(separator string, most int, choices ...string) string {
		parts := make([]string, 1+random.IntN(most))
		for i := range parts {
			parts[i] = choices[random.IntN(len(choices))]
		}
		return strings.Join(parts, separator)
	}
	matched := 0
	for range 5000 {
		glob := join("/", 3, "a", "ab", "*", "**", "*b", "a*", "?b", "*.c", "[ab]", "a[b.]*", "{a,ab}", "*.{c,d}", "{a/b,b}", "a{,b}", `\ab`, "{a,{b,ab}}")
		name, want := join("/", 4, "a", "b", "ab", "a.c", "b.d", "bab"), false
		for above := name; above != "."; above = path.Dir(above) {
			want = want || doublestar.MatchUnvalidated(glob, above)
		}
		project, set := &Project{root: "/root"}, (*patternSet)(nil).with("/root", glob, "")
		if got := project.matches(set, "/root/"+name); got != want && (want || !strings.HasSuffix(glob, "/**")) {
			t.Fatalf("%s on %s: got %t", glob, name, got)
		}
		if want {
			matched++
		}
	}
	if matched < 250 {
		t.Errorf("only %d of the pairs match", matched)
	}
}
