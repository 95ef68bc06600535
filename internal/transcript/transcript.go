// Package transcript finds the shell calls in what agents record of their
// sessions, and in rocheck's own decision log.
//
// All of these are JSON lines, and each line's shape tells whose it is. Memory
// stays bounded whatever the size of a file or of a line.
package transcript

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
)

const (
	maxWaiting = 256     // calls that a later line may still say more about
	maxField   = 8 << 10 // above the analyzer's limit, so a command that was cut is still too long
	maxSeen    = 200_000 // calls remembered, to recognise them in another file
)

// A Prompt is what a transcript records about asking the person.
type Prompt uint8

// The prompts.
const (
	Unrecorded Prompt = iota
	Unasked           // the host or a hook settled it
	Asked
)

// A Record is one shell command that an agent wanted to run.
type Record struct {
	Host    string
	Command string
	Shell   string // "pwsh" for a call that PowerShell runs, and otherwise ""
	Dir     string // where it starts; relative to Root unless absolute
	Root    string // "" if the transcript does not say
	Prompt  Prompt
	Refused bool      // it is recorded not to have run
	Time    time.Time // zero if the transcript does not say

	id, time string
}

// Stats describes one file.
type Stats struct {
	Lines      int  // not counting blank ones
	Unreadable int  // lines that are no JSON object, or a call that lacks its command
	FirstBad   int  // the line number of the first of them
	Recognised bool // some line is of a known format
}

// A Reader reads the files of one audit. A resumed or forked session copies its
// history into a new file, so a call that an earlier file had is left out.
type Reader struct {
	emit  func(Record)
	lines *lineReader
	seed  maphash.Seed
	seen  map[uint64]int // the file that had each call
	files int
}

// NewReader returns a reader that hands each call to emit.
func NewReader(emit func(Record)) *Reader {
	return &Reader{emit: emit, lines: newLineReader(), seed: maphash.MakeSeed(), seen: map[uint64]int{}}
}

// Read reads one file from in. Its path is a clue to the project.
func (r *Reader) Read(path string, in io.Reader) (Stats, error) {
	r.files++
	r.lines.reset(in)
	s := &session{path: path, emit: r.emitOnce}
	var stats Stats
	for number := 1; ; number++ {
		line, err := r.lines.next()
		if line = bytes.TrimSpace(line); len(line) > 0 {
			stats.add(number, s.read(line))
		}
		if err != nil {
			s.release(0)
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return stats, err
		}
	}
}

func (r *Reader) emitOnce(call Record) {
	if call.id != "" && call.time != "" {
		key := maphash.Comparable(r.seed, [...]string{call.id, call.time, call.Command})
		if file, seen := r.seen[key]; seen && file != r.files {
			return
		}
		if len(r.seen) == maxSeen {
			clear(r.seen)
		}
		r.seen[key] = r.files
	}
	call.Time, _ = time.Parse(time.RFC3339, call.time) // any other spelling leaves it unknown
	call.id, call.time = "", ""                        // nothing further needs their memory
	r.emit(call)
}

// An outcome is what became of a line.
type outcome uint8

const (
	foreign outcome = iota // JSON of no interest
	recognised
	unreadable
)

func (s *Stats) add(number int, o outcome) {
	s.Lines++
	s.Recognised = s.Recognised || o == recognised
	if o == unreadable {
		if s.Unreadable++; s.Unreadable == 1 {
			s.FirstBad = number
		}
	}
}

// A session is the state of reading one file.
type session struct {
	path    string
	id      string
	root    string
	dir     string // for hosts that do not repeat it on each line
	waiting []*Record
	emit    func(Record)
}

func (s *session) read(text []byte) outcome {
	if text[0] != '{' || !json.Valid(text) { // gjson's own check would recurse without limit
		return unreadable
	}
	line := gjson.ParseBytes(text)
	switch kind := line.Get("type").Str; kind {
	case "assistant", "user", "system":
		if s.enterProject(line); kind == "system" || line.Get("message.parts").Exists() {
			return s.qwen(line)
		}
		return s.claude(line)
	case "session_meta", "turn_context", "response_item":
		return s.codex(kind, line.Get("payload"), line)
	case "gemini":
		return s.gemini(line)
	case "":
		return s.log(line)
	default:
		return s.copilot(kind, line.Get("data"), line)
	}
}

// begin adds a call, in the session's project.
func (s *session) begin(call Record, command gjson.Result) outcome {
	if command.Type != gjson.String {
		return unreadable
	}
	call.Command, call.Root = kept(command), s.root
	s.waiting = append(s.waiting, &call)
	s.release(maxWaiting)
	return recognised
}

// powerShell is the [Record.Shell] of a call that PowerShell runs.
const powerShell = "pwsh"

// shellOf returns the [Record.Shell] of the calls of an agent's tool.
func (s *session) shellOf(agent *agents.Agent, tool string) string {
	if strings.EqualFold(tool, "PowerShell") || s.isFromWindows() && agent.UsesPowerShell(tool) {
		return powerShell
	}
	return ""
}

// isFromWindows goes by the project's path if there is one, since a transcript may come from WSL or from another machine.
func (s *session) isFromWindows() bool {
	if s.root == "" {
		return runtime.GOOS == "windows"
	}
	return strings.HasPrefix(s.root, `\\`) || strings.HasPrefix(s.root[1:], `:\`) || strings.HasPrefix(s.root[1:], ":/")
}

// release emits the oldest calls, until no more than keep are waiting.
func (s *session) release(keep int) {
	for len(s.waiting) > keep {
		s.emit(*s.waiting[0])
		s.waiting = s.waiting[1:]
	}
}

// find returns the latest waiting call with an id. Any other id, such as that of
// another tool's call, gets a call that goes nowhere.
func (s *session) find(id gjson.Result) *Record {
	for _, call := range slices.Backward(s.waiting) {
		if call.id == id.Str && id.Str != "" {
			return call
		}
	}
	return new(Record)
}

// kept returns a string that is bounded, and does not hold on to its line.
func kept(value gjson.Result) string {
	return strings.Clone(value.Str[:min(len(value.Str), maxField)])
}

// within returns where dir leads from base. Either may be "".
func within(base, dir string) string {
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(base, dir)
}
