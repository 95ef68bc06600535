package policy

import (
	"fmt"
	"strings"
	"testing"
)

// manyEntries describes count commands, whose names are a prefix and the numbers from first on.
func manyEntries(prefix string, first, count int) string {
	var content strings.Builder
	for i := range count {
		content.WriteString(describing(fmt.Sprint(prefix, first+i)))
	}
	return content.String()
}

func mergeOwn(tb testing.TB, contents ...string) *Policy {
	tb.Helper()
	p, err := merge(each(contents, func(content string) *Layer {
		l, _ := decodeOwn(content) // merge returns the fault
		return l
	}), "")
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestEntriesOfTwoFilesCountOnceAndKeepTheirOrder(t *testing.T) {
	const count = 200
	programs := mergeOwn(t, manyEntries("tool", 0, count), manyEntries("tool", count/2, count)).Rules.Commands
	subcommands := mergeOwn(t, manyEntries("myco tool", 0, count), manyEntries("myco tool", count/2, count)).Rules.Commands[0].Subcommands
	if len(programs) != count+count/2 || len(subcommands) != len(programs) {
		t.Fatalf("got %d programs and %d subcommands", len(programs), len(subcommands))
	}
	for i := range programs {
		if want := fmt.Sprint("tool", i); programs[i].Name != want || subcommands[i].Name != want {
			t.Fatalf("got %s and %s, want %s", programs[i].Name, subcommands[i].Name, want)
		}
	}
}

func BenchmarkManyEntries(b *testing.B) {
	for _, prefix := range []string{"tool", "myco tool"} {
		for _, count := range []int{150, 1500} {
			content := manyEntries(prefix, 0, count)
			b.Run(fmt.Sprint(prefix, "/", count), func(b *testing.B) {
				for b.Loop() {
					mergeOwn(b, content, content)
				}
			})
		}
	}
}
