package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A row is one JSON line. Other fields are the author's own, and are ignored.
type row struct {
	ID      any               `json:"id"`
	Command *string           `json:"command"`
	Want    string            `json:"want"`
	Code    string            `json:"code"`
	Cwd     string            `json:"cwd"`
	Env     map[string]string `json:"env"`
	Shell   any               `json:"shell"` // a row that uses the key for something else still loads
	Setup   any               `json:"setup"`
}

func (p *parser) jsonLines(source string) {
	if first, _, _ := strings.Cut(strings.TrimSpace(source), "\n"); !json.Valid([]byte(first)) && json.Valid([]byte(source)) {
		p.report(1, errors.New("expected one JSON object a line, not one document over many: jq -c converts it"))
		return
	}
	settings := map[string]*setting{}
	number := 0
	for line := range strings.Lines(source) {
		number++
		if strings.TrimSpace(line) != "" {
			p.report(number, p.addRow(number, line, settings))
		}
	}
}

// addRow shares settings between rows, so that rows alike are judged in one batch.
func (p *parser) addRow(number int, line string, settings map[string]*setting) error {
	r, err := decodeRow(line)
	if err != nil {
		return err
	}
	c := Case{Line: number, Command: *r.Command}
	if r.ID != nil {
		c.ID = fmt.Sprint(r.ID)
	}
	if r.Setup != nil && r.Setup != "" {
		return fmt.Errorf(`%s has "setup", which is never run: declare its project in a .txtar file`, strings.TrimSpace("row "+c.ID))
	}
	if r.Want != "" {
		if c.Want, err = p.codes.expectation(r.Want, r.Code); err != nil {
			return err
		}
	}
	s := &setting{dir: r.Cwd}
	s.shell, _ = r.Shell.(string)
	for _, name := range slices.Sorted(maps.Keys(r.Env)) {
		if err := s.addEnv(name + "=" + r.Env[name]); err != nil {
			return err
		}
	}
	key := s.dir + "\x00" + s.shell + "\x00" + strings.Join(s.env, "\x00")
	if settings[key] == nil {
		settings[key] = s
	}
	c.setting = settings[key]
	p.file.Cases = append(p.file.Cases, c)
	return nil
}

func decodeRow(line string) (row, error) {
	var r row
	err := json.Unmarshal([]byte(line), &r)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMismatch && mismatch.Field != "":
		return r, fmt.Errorf("%q cannot hold a JSON %s", mismatch.Field, mismatch.Value)
	case isMismatch:
		return r, fmt.Errorf("expected one JSON object a line, not a JSON %s", mismatch.Value)
	case err != nil:
		return r, fmt.Errorf("expected one JSON object a line: %w", err)
	case r.Command == nil:
		return r, errors.New(`the row has no "command"`)
	}
	return r, nil
}
