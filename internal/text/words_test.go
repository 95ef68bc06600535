package text_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/text"
)

func TestIsOneOf(t *testing.T) {
	for word, want := range map[string]bool{"add": true, "mv": true, "rm": true, "": false, "ad": false, "add mv": false, "RM": false} {
		if got := text.IsOneOf(word, "add mv\n\trm"); got != want {
			t.Errorf("%q: got %v", word, got)
		}
	}
}
