package effect

import (
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

func TestLateLineLooksAtNoMoreFiles(t *testing.T) {
	line := NewLine(time.Time{}) // with no project, so a look would panic
	place := line.Steps[0].Follow(allowlist.Arg{Text: "a"})
	line.Steps[0].Run(place.Word)
	if _, skipped := line.Skipped(); place.Path != "" || !skipped || len(line.Effects) != 1 || line.Effects[0].Finding.Code != reason.TooComplex {
		t.Errorf("got the place %+v, and the effects %+v", place, line.Effects)
	}
}

func TestVeryLongPathIsNotFollowed(t *testing.T) {
	line := NewLine(time.Now().Add(time.Hour))
	if place := line.Steps[0].Follow(allowlist.Arg{Text: strings.Repeat("a/", maxPath)}); place.Path != "" || line.Complete() {
		t.Errorf("got the path %q, and the effects %+v", place.Path, line.Effects)
	}
}
