package corpus

import (
	"strings"
	"testing"
)

func TestACaseInsideAFileGetsAWarning(t *testing.T) {
	for files, want := range map[string]string{
		"-- a --\nhi\nask: cat a\n":                    "c.txtar:4: ",
		"-- a --\r\nask secret-file: x\r\n-- b --\r\n": "c.txtar:3: ",
		"-- a.yml --\nx: 1\nprompt: rm a\n\n":          "c.txtar:4: ",
		"-- a.yml --\nallow: true\nx:\n  ask: no\n":    "",
		"-- a --\nplease ask: why\n\task: x\nask:\n":   "",
	} {
		file, err := Parse("c.txtar", []byte("allow: ls\n"+files))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(file.Warnings, "\n"); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", files, got, want)
		}
	}
}
