package policy

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// Trust is how far a project's policy counts.
type Trust uint8

// The states of trust. Only the last lets a project loosen anything.
const (
	Untrusted Trust = iota
	Lapsed          // it was trusted, and has changed since
	Trusted
)

// A Project is a project's policy file, with the user's trust in it.
type Project struct {
	Trust   Trust
	file    *file
	sources Sources
	root    string // real
	pinned  []byte // the content that was last trusted
}

// LoadProject reads the policy in sources.Root, and returns nil if there is none.
func LoadProject(sources Sources) (*Project, error) {
	path := filepath.Join(sources.Root, ProjectFile)
	info, err := os.Lstat(path)
	switch {
	case files.Missing(err):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		// Whoever made the link could have an error message quote any file.
		return nil, fmt.Errorf("%s is a link: a project's policy must be a file of its own", path)
	}
	f, err := read(path, sources, true)
	if err != nil {
		return nil, err
	}
	p := &Project{file: f, sources: sources, root: realPath(sources.Root)}
	if p.Loosens() {
		p.recall()
	}
	return p, nil
}

// Path returns where the file is.
func (p *Project) Path() string {
	return p.file.path
}

// Loosens reports whether anything in the file needs trust.
func (p *Project) Loosens() bool {
	f := p.file
	return len(f.packs)+len(f.readRoots)+len(f.readTools)+len(f.entries)+len(f.always) > 0
}

// Pin trusts the file as it was when it was read.
func (p *Project) Pin() error {
	path, err := recordPath(p.sources.Env, p.root)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.Replace(path, p.record(), 0o600)
}

// Revoke withdraws trust from the project in sources.Root, whatever has become
// of its file, and reports whether there was any.
func Revoke(sources Sources) (bool, error) {
	path, err := recordPath(sources.Env, realPath(sources.Root))
	if err == nil {
		err = os.Remove(path)
	}
	if files.Missing(err) {
		return false, nil
	}
	return err == nil, err
}

// record is what trust pins: the project, the file's every byte, and where its
// read roots really are, since changing a link would move them without an edit.
func (p *Project) record() []byte {
	return fmt.Appendf(nil, "rocheck trust 1\nroot %q\nread-roots %q\n\n%s", p.root, p.file.readRoots, p.file.content)
}

// recall sets Trust from the record. One that cannot be read is no trust.
func (p *Project) recall() {
	path, err := recordPath(p.sources.Env, p.root)
	if err != nil {
		return
	}
	record, err := files.Read(path, 2*largestFile)
	if err != nil {
		return
	}
	p.Trust = Lapsed
	if bytes.Equal(record, p.record()) {
		p.Trust = Trusted
	}
	_, p.pinned, _ = bytes.Cut(record, []byte("\n\n"))
}

// recordPath needs no strong hash, as a record names its root.
func recordPath(env environ.Env, root string) (string, error) {
	dir := env.StateDir()
	if dir == "" {
		return "", errors.New("there is nowhere to keep trust: set HOME or XDG_STATE_HOME")
	}
	if holds(root, realPath(dir)) {
		return "", fmt.Errorf("trust is kept in %s, inside the project, where an agent could grant it", dir)
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, root)
	return filepath.Join(dir, "trust", fmt.Sprintf("%016x", hash.Sum64())), nil
}

// withheld says that the loosening does not count, and what to do about it.
func (p *Project) withheld() reason.Finding {
	state := "is not trusted"
	if p.Trust == Lapsed {
		state = "has changed since it was trusted"
	}
	command := "rocheck trust"
	if root := p.sources.Root; world.FindRoot(root) != root {
		command += " --root ."
	}
	return reason.PolicyUntrusted.At(reason.Span{}, "the project's %s %s, so what it loosens is ignored", ProjectFile, state).
		WithHint(fmt.Sprintf("to review it, the user runs `%s` in %s", command, p.sources.Root))
}

// A Loosening is one thing that a project's policy would let through.
type Loosening struct {
	Text string
	New  bool // trust has lapsed, and did not cover it
}

// Loosenings lists all that trust would put into effect.
func (p *Project) Loosenings() []Loosening {
	var before []string
	if old, err := decode(p.file.path, p.pinned, p.sources, true); err == nil {
		before = old.loosenings()
	}
	var all []Loosening
	for _, line := range p.file.loosenings() {
		all = append(all, Loosening{Text: line, New: p.Trust == Lapsed && !slices.Contains(before, line)})
	}
	return all
}

func (f *file) loosenings() []string {
	var lines []string
	for _, pack := range f.packs {
		lines = append(lines, fmt.Sprintf("turn on the pack %s: %s", pack, pack.Summary()))
	}
	for _, dir := range f.readRoots {
		lines = append(lines, "allow reading in "+dir)
	}
	for _, tool := range f.readTools {
		lines = append(lines, "allow the plugin tool "+tool)
	}
	for _, entry := range f.entries {
		lines = append(lines, "allow "+entry.synopsis())
	}
	for _, form := range spellOut(f.always) {
		lines = append(lines, "allow "+form+", even with auto-approval off")
	}
	return lines
}
