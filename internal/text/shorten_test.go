package text_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/text"
)

func TestShorten(t *testing.T) {
	for s, want := range map[string]string{
		"":                 "",
		" it\n  fits ":     "it fits",
		"ten chars.":       "ten chars.",
		"one two three":    "one two…",
		"one three four":   "one three…",
		"a éééééééééééééé": "a ééééééé…",
	} {
		if got := text.Shorten(s, 10); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}
