package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	maxFile = 1 << 20
	heading = "# rocheck's rules. Edit them here or on the desk's page.\n"
)

// ErrNoRule is the error of a change to a rule that is not in the file.
var ErrNoRule = errors.New("this rule is no longer there: it was changed or removed")

// A File is the path of a rules file, or "" where there can be none. It is read
// anew at each use, so that an edit by hand counts at once. Changes must not be concurrent.
type File string

// UserFile returns the user's rules file, which need not exist.
func UserFile(env environ.Env) File {
	if env.ConfigDir() == "" {
		return ""
	}
	return File(filepath.Join(env.ConfigDir(), "rules.toml"))
}

// Load returns the rules. A file with any fault is refused whole.
func (f File) Load() ([]Rule, error) {
	d, err := f.open()
	if err != nil {
		return nil, err
	}
	return d.rules(), nil
}

// Add appends a rule, unless it is there already.
func (f File) Add(rule Rule) error {
	rule, err := rule.Clean()
	if err != nil {
		return err
	}
	d, err := f.open()
	if err != nil || slices.Contains(d.rules(), rule) {
		return err
	}
	if len(d.tables) == maxRules {
		return fmt.Errorf("%s already has the limit of %d rules: remove one first", f, maxRules)
	}
	return f.save(d.appended(rule))
}

// Replace puts a rule in the place of the one with an ID.
func (f File) Replace(id string, rule Rule) error {
	rule, err := rule.Clean()
	if err != nil {
		return err
	}
	return f.change(id, func(_ *document, t table) []edit { return t.replacement(rule) })
}

// Remove takes out the rule with an ID.
func (f File) Remove(id string) error {
	return f.change(id, (*document).removal)
}

func (f File) change(id string, how func(*document, table) []edit) error {
	d, err := f.open()
	if err != nil {
		return err
	}
	var edits []edit
	for _, t := range d.tables {
		if t.rule.ID() == id {
			edits = append(edits, how(d, t)...)
		}
	}
	if edits == nil {
		return ErrNoRule
	}
	return f.save(d.edited(edits))
}

func (f File) open() (*document, error) {
	// A link that leads nowhere is not a missing file: its ask-first rules would be lost.
	if _, err := os.Lstat(string(f)); errors.Is(err, fs.ErrNotExist) {
		return &document{text: heading}, nil
	}
	data, err := files.Read(string(f), maxFile)
	if err == nil {
		data, err = text.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the rules: %w", err)
	}
	return parse(string(f), string(data))
}

// save writes only what can be read back, and through a link, which a dotfiles manager may have made.
func (f File) save(content string) error {
	path := string(f)
	switch _, err := parse(path, content); {
	case err != nil:
		return err
	case path == "":
		return errors.New("there is no folder for the rules: set HOME or XDG_CONFIG_HOME")
	case len(content) > maxFile:
		return fmt.Errorf("%s would be larger than the limit of %d KiB", path, maxFile>>10)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return files.Replace(path, []byte(content), 0o600)
}
