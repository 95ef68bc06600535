package host

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/gate"
)

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

// hugeWrite is a Write payload of about size bytes, whose path comes after the contents.
func hugeWrite(size int64) io.Reader {
	block := strings.Repeat(`\tfmt.Println(\"a line of source, as a file would hold it\")\n`, 500)
	return io.MultiReader(
		strings.NewReader(`{"hook_event_name":"PreToolUse","cwd":"/p","tool_name":"Write","tool_input":{"content":"`),
		io.LimitReader(&endless{text: block}, size-size%int64(len(block))),
		strings.NewReader(`","file_path":"/p/big"}}`))
}

func TestHugeWriteIsReadInLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	event, err := claude.Read(hugeWrite(100<<20), nil)
	runtime.ReadMemStats(&after)
	if call := event.Call; err != nil || call.Kind != gate.Edit || call.Files[0] != "/p/big" || !json.Valid(call.Input) {
		t.Fatalf("got kind %v, files %q, error %v", call.Kind, call.Files, err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
		t.Errorf("allocated %d KiB", used>>10)
	}
}

func TestPayloadLimits(t *testing.T) {
	for name, payload := range map[string]io.Reader{
		"limit of 256 MiB": io.MultiReader(strings.NewReader(`{"a":"`), &endless{text: strings.Repeat("x", 1<<15)}),
		"limit of 4 MiB":   &endless{text: strings.Repeat("[", 1<<15)},
	} {
		if _, err := readPayload(payload); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want the %s", err, name)
		}
	}
}

func TestClippingKeepsAValidStart(t *testing.T) {
	pieces := []string{"a", "é", "語", "😀", `\"`, `\\`, `\n`, `\u00e9`, "u"}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		parts := []string{strings.Repeat("x", maxString-random.IntN(12))}
		for range random.IntN(20) {
			parts = append(parts, pieces[random.IntN(len(pieces))])
		}
		body := strings.Join(parts, "")
		var whole string
		if err := json.Unmarshal([]byte(`"`+body+`"`), &whole); err != nil {
			t.Fatal(err)
		}
		source := io.Reader(strings.NewReader(`{"long":"` + body + `","next":"kept"}`))
		if round%4 == 0 {
			source = iotest.OneByteReader(source)
		}
		payload, err := readPayload(source)
		if err != nil {
			t.Fatalf("%q: %v", body[maxString-12:], err)
		}
		start, clipped := strings.CutSuffix(payload.Text("long"), clipMark)
		if !strings.HasPrefix(whole, start) || clipped == (start == whole) || payload.Text("next") != "kept" {
			t.Errorf("%q became %q", body[maxString-12:], payload.Raw()[maxString:])
		}
	}
}

func FuzzPayload(f *testing.F) {
	for i, h := range All() {
		f.Add(uint8(i), h.Payload("s", "/p", "ls"))
	}
	f.Add(uint8(0), []byte(`{"hook_event_name":"PreToolUse","cwd":"/p","tool_name":"Glob","tool_input":{"pattern":"a/{b,c}/*"}}`))
	f.Add(uint8(2), []byte(`{"cwd":"/p","toolName":"grep","toolArgs":"{\"pattern\":\"\\u00e9\",\"paths\":[\"a\"]}"}`))
	f.Fuzz(func(t *testing.T, which uint8, payload []byte) {
		h := All()[int(which)%len(All())]
		event, err := h.Read(strings.NewReader(string(payload)), []string{"HOME=/home/user"})
		if err == nil && !utf8.ValidString(event.Call.Command) {
			t.Errorf("the command %q is not UTF-8", event.Call.Command)
		}
		var out strings.Builder
		if err := event.Reply(&out, gate.Outcome{Action: gate.Refuse, Reason: string(payload)}); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadReply([]byte(out.String())); err != nil || got != gate.Refuse {
			t.Errorf("a refusal came out as %q", out.String())
		}
	})
}

func BenchmarkRead(b *testing.B) {
	b.Run("command", func(b *testing.B) {
		payload := string(claude.Payload("s", b.TempDir(), "git status --short"))
		for b.Loop() {
			if _, err := claude.Read(strings.NewReader(payload), nil); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("100MiB", func(b *testing.B) {
		b.SetBytes(100 << 20)
		for b.Loop() {
			if _, err := claude.Read(hugeWrite(100<<20), nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}
