package audit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/transcript"
)

// stdinName is the name of standard input among the sources.
const stdinName = "-"

// A Source is one file to read.
type Source struct {
	Path    string
	Size    int64
	Changed time.Time // of a file that was found in a folder
	Named   bool      // by the user, and not found in a folder
}

func (s Source) absolute() string {
	if path, err := filepath.Abs(s.Path); err == nil {
		return path
	}
	return s.Path
}

// Sources returns the named files, and those below the named folders, each once.
func Sources(names []string, warn func(string)) ([]Source, error) {
	var sources []Source
	seen := map[string]bool{}
	add := func(source Source) {
		if key := source.absolute(); !seen[key] {
			seen[key] = true
			sources = append(sources, source)
		}
	}
	for _, name := range names {
		info, err := os.Stat(name)
		switch {
		case name == stdinName:
			add(Source{Path: name, Named: true})
		case err != nil:
			return nil, err
		case !info.IsDir():
			add(Source{Path: name, Size: info.Size(), Named: true})
		default:
			for _, path := range transcript.Find(name, func(err error) { warn(err.Error()) }) {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					add(Source{Path: path, Size: info.Size(), Changed: info.ModTime()})
				}
			}
		}
	}
	return sources, nil
}

// A Feed reads sources.
type Feed struct {
	Stdin    io.Reader
	Progress io.Writer // is written every byte that is read
	Warn     func(message string)
	Since    time.Time // if set, only the calls that are known to be no older count
}

// Read hands each call of the sources to emit. An agent's folder holds other
// JSON lines too, so a named file of no known format is an error only if no file has one.
func (f Feed) Read(sources []Source, emit func(transcript.Record)) (Input, error) {
	undated := 0
	reader := transcript.NewReader(func(call transcript.Record) {
		if !call.Time.Before(f.Since) {
			emit(call)
		} else if call.Time.IsZero() {
			undated++
		}
	})
	var input Input
	var foreign []string
	for _, source := range sources {
		stats, err := f.readOne(reader, source)
		input.Lines += stats.Lines
		input.UnreadableLines += stats.Unreadable
		switch {
		case err != nil && source.Named:
			return input, err
		case err != nil:
			f.Warn(err.Error())
		case source.Named && stats.Lines == 0:
			f.Warn(source.Path + " is empty")
		case source.Named && !stats.Recognised:
			foreign = append(foreign, whyForeign(source, stats))
		case stats.Unreadable > 0:
			f.Warn(fmt.Sprintf("%s:%d: cannot read this line (%d in the file)", source.Path, stats.FirstBad, stats.Unreadable))
		}
		if stats.Recognised {
			input.Files++
		}
	}
	if input.Files == 0 && len(foreign) > 0 {
		return input, errors.New(foreign[0])
	}
	for _, message := range foreign {
		f.Warn(message)
	}
	if undated > 0 {
		f.Warn("--since leaves out " + text.Counted(undated, "call") + " whose time is not recorded")
	}
	return input, nil
}

func whyForeign(source Source, stats transcript.Stats) string {
	if stats.Unreadable == stats.Lines {
		return source.Path + " is not JSON lines: one object a line, each ending in LF or CRLF"
	}
	return source.Path + " is neither the decision log nor a transcript of Claude Code, Codex, Gemini, Copilot or Qwen"
}

func (f Feed) readOne(reader *transcript.Reader, source Source) (transcript.Stats, error) {
	in := f.Stdin
	if source.Path != stdinName {
		file, err := os.Open(source.Path)
		if err != nil {
			return transcript.Stats{}, err
		}
		defer file.Close()
		in = file
	}
	return reader.Read(source.absolute(), io.TeeReader(in, f.Progress))
}
