package tomldoc_test

import (
	"bytes"
	"testing"

	"github.com/rocheck/rocheck/internal/tomldoc"
)

// Every value has a place inside the text, also in what is made out beside a fault.
func FuzzParse(f *testing.F) {
	f.Add([]byte("a.b = [1, {c = 'd'}]\n[[e]]\nf = \"\"\"g\n\"\"\"\n[e.h]"))
	f.Add([]byte("a = ['b',\nc = 'd'\n[e\nf = 1"))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, _ := tomldoc.Parse(data)
		lines := bytes.Count(data, []byte("\n")) + 1
		for queue := []*tomldoc.Value{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Items...) {
			if v := queue[0]; v.Line < 1 || v.Line > lines || v.Start > v.End || v.End > len(data) {
				t.Errorf("%q is on line %d, from %d to %d", v.Key, v.Line, v.Start, v.End)
			}
		}
	})
}
