package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/text"
)

const longestBatchLine = 1 << 20

// A batchLine is a command to judge, or the reason why a line holds none.
type batchLine struct {
	id      json.RawMessage
	command string
	setting batchSetting
	err     error
}

// A batchSetting is what a line says of its command's circumstances. Lines that
// agree in it are judged together.
type batchSetting struct {
	cwd, root, shell string
	effects          bool
	env              string // NAME=value to set and NAME to unset, each followed by a NUL
}

// readBatch sends every line that is not blank, and closes lines at the end of the input.
// A line that does not say whether it wants effects goes by the given default.
func readBatch(ctx context.Context, input io.Reader, effects bool, lines chan<- batchLine) {
	defer close(lines)
	reader := bufio.NewReaderSize(text.NewReader(input), longestBatchLine+len("\n"))
	for number, more := 1, true; more; number++ {
		line := batchLine{setting: batchSetting{effects: effects}}
		data, err := reader.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			line.err = fmt.Errorf("it is longer than the limit of %d MiB", longestBatchLine>>20)
			_, err = reader.ReadSlice('\n')
		}
		more = err == nil
		switch {
		case line.err != nil:
		case !more && !errors.Is(err, io.EOF):
			line.err = err
		case len(bytes.TrimSpace(data)) == 0:
			continue
		default:
			line.err = line.decode(data)
		}
		if line.err != nil {
			line.err = fmt.Errorf("cannot read line %d: %w", number, line.err)
		}
		select {
		case lines <- line:
		case <-ctx.Done():
			return
		}
	}
}

func (l *batchLine) decode(data []byte) error {
	if !utf8.Valid(data) { // the decoder would replace some bytes, and so name other files
		return errors.New("it is not UTF-8")
	}
	var object struct {
		ID      json.RawMessage    `json:"id"`
		Command *string            `json:"command"`
		Cwd     string             `json:"cwd"`
		Root    string             `json:"root"`
		Shell   string             `json:"shell"`
		Env     map[string]*string `json:"env"`
		Effects *bool              `json:"effects"`
	}
	err := json.Unmarshal(data, &object)
	l.id = object.ID
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && mistyped == nil:
		return fmt.Errorf("it must be one whole JSON object: %w", err)
	case object.Command == nil, mistyped != nil && strings.EqualFold(mistyped.Field, "command"):
		return errors.New(`it is not an object with a string named "command"`)
	case mistyped != nil:
		return errors.New(`"cwd", "root" and "shell" take a string, "env" an object of strings, and "effects" true or false`)
	}
	if l.command = *object.Command; len(l.command) > keptOfCommand {
		l.command = strings.Clone(l.command[:keptOfCommand])
	}
	l.setting.cwd, l.setting.root, l.setting.shell = object.Cwd, object.Root, object.Shell
	if object.Effects != nil {
		l.setting.effects = *object.Effects
	}
	if object.Env != nil {
		l.setting.env, err = joinChanges(object.Env)
	}
	return err
}

func joinChanges(env map[string]*string) (string, error) {
	var changes strings.Builder
	for _, name := range slices.Sorted(maps.Keys(env)) {
		change := name
		if value := env[name]; value != nil {
			change += "=" + *value
		}
		if name == "" || strings.Contains(name, "=") || strings.Contains(change, "\x00") {
			return "", fmt.Errorf("no environment can hold %.80q", change)
		}
		changes.WriteString(change + "\x00")
	}
	return changes.String(), nil
}

// environment returns base with the line's changes.
func (s batchSetting) environment(base environ.Env) environ.Env {
	if s.env == "" {
		return base
	}
	env := append(environ.Env{}, base...) // never nil, which would stand for this process's
	for change := range strings.SplitSeq(strings.TrimSuffix(s.env, "\x00"), "\x00") {
		name, _, sets := strings.Cut(change, "=")
		env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") })
		if sets {
			env = append(env, change)
		}
	}
	return env
}
