package text

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONHasOnlyPrintableCharacters(t *testing.T) {
	const value = "é<\u202e\u009b\x7f\U000e0041\x1b"
	var out strings.Builder
	if err := JSONEncoder(&out).Encode(value); err != nil {
		t.Fatal(err)
	}
	if want := `"é<\u202e\u009b\u007f\udb40\udc41\u001b"` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != value {
		t.Errorf("read back %q, %v", back, err)
	}
}

func TestLogLineIsNoCommand(t *testing.T) {
	for line, want := range map[string]string{
		"  ::error::x":               `  \x3a:error::x`,
		"\u00a0::error::x":           `\u00a0::error::x`,
		"a\n::error::x":              `a\n::error::x`,
		"a ##[error] ##vso[task.x]y": `a ##\x5berror] ##vso\x5btask.x]y`,
		"$ cargo test a::b":          "$ cargo test a::b",
	} {
		if got := LogLine(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
