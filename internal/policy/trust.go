package policy

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"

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

// Loosens reports whether anything in the file lets more pass or speaks to the agent, which in a project's needs trust.
func (l *Layer) Loosens() bool {
	return len(l.packs)+len(l.notSecrets)+len(l.readRoots)+len(l.readTools)+len(l.entries)+len(l.always)+len(l.scratch) > 0 ||
		l.permits.Any() || len(l.accepted) > 0 || l.Fault == nil && l.hasMessages()
}

// Pin trusts a project's file as it was when it was read.
func (l *Layer) Pin(sources Sources) error {
	path, err := recordPath(sources, l.Dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.Replace(path, l.record(), 0o600)
}

// Revoke withdraws trust from the policy in dir, whatever has become of its
// file, and reports whether there was any.
func Revoke(sources Sources, dir string) (bool, error) {
	path, err := recordPath(sources, dir)
	if err == nil {
		err = os.Remove(path)
	}
	if files.Missing(err) {
		return false, nil
	}
	return err == nil, err
}

// record is what trust pins: the file's folder, its every byte, and where its
// read roots really are, since changing a link would move them without an edit.
func (l *Layer) record() []byte {
	return fmt.Appendf(nil, "rocheck trust 1\nroot %q\nread-roots %q\n\n%s", world.RealPath(l.Dir), l.readRoots, l.content)
}

// recall sets Trust from the record. A record that cannot be read means that the file is not trusted.
func (l *Layer) recall(sources Sources) {
	path, err := recordPath(sources, l.Dir)
	if err != nil {
		return
	}
	record, err := files.Read(path, 2*largestFile)
	if err != nil {
		return
	}
	l.Trust = Lapsed
	if bytes.Equal(record, l.record()) {
		l.Trust = Trusted
	}
	_, l.pinned, _ = bytes.Cut(record, []byte("\n\n"))
}

// inherit trusts a file in a linked work tree if the same bytes are trusted in the main one.
func (l *Layer) inherit(sources Sources) {
	if l.Trust == Trusted {
		return
	}
	if twin := (Layer{Dir: inMainTree(l.Dir), permissions: l.permissions, content: l.content}); twin.Dir != "" {
		if twin.recall(sources); twin.Trust == Trusted {
			l.Trust, l.Inherits = Trusted, twin.Dir
		}
	}
}

// recordPath returns where trust in the policy in dir is kept. It needs no strong
// hash, as a record names its folder.
func recordPath(sources Sources, dir string) (string, error) {
	state := sources.Env.StateDir()
	if state == "" {
		return "", errors.New("there is nowhere to keep trust: set HOME or XDG_STATE_HOME")
	}
	kept, folder := world.RealPath(state), world.RealPath(dir)
	if world.MayHold(folder, kept) || dir != sources.Root && world.MayHold(world.RealPath(sources.Root), kept) {
		return "", fmt.Errorf("trust is kept in %s, inside the project, where an agent could grant it", state)
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, folder)
	return filepath.Join(state, "trust", fmt.Sprintf("%016x", hash.Sum64())), nil
}

// AwaitsTrust reports whether a project's file would loosen more, if the user trusted it.
func (p *Policy) AwaitsTrust() bool {
	return p.withheld != nil
}

// withheld says that the loosening does not count, and what to do about it.
func (l *Layer) withheld() reason.Finding {
	state := "is not trusted"
	if l.Trust == Lapsed {
		state = "has changed since it was trusted"
	}
	command := "rocheck trust"
	if world.FindRoot(l.Dir) != l.Dir {
		command += " --root ."
	}
	return reason.PolicyUntrusted.At(reason.Span{}, "the project's %s %s, so what it loosens is ignored", ProjectFile, state).
		WithHint(fmt.Sprintf("to review it, the user runs `%s` in %s", command, l.Dir))
}

// A Loosening is one thing that a project's policy would let through.
type Loosening struct {
	Text string
	New  bool // trust has lapsed, and did not cover it
}

// Loosenings lists all that trust would put into effect.
func (l *Layer) Loosenings(sources Sources) []Loosening {
	old := &Layer{Origin: l.Origin, Path: l.Path, Dir: l.Dir}
	old.decode(l.pinned, sources)
	before := old.describe()
	return each(l.describe(), func(line string) Loosening {
		return Loosening{Text: line, New: l.Trust == Lapsed && !slices.Contains(before, line)}
	})
}

func (l *Layer) describe() []string {
	lines := l.permissions.describe()
	for _, entry := range l.deny {
		if entry.message != "" {
			lines = append(lines, fmt.Sprintf("tell the agent, on refusing %s: %s", entry.written, entry.message))
		}
	}
	return lines
}

func (p *permissions) describe() []string {
	var lines []string
	for _, pack := range p.packs {
		lines = append(lines, fmt.Sprintf("turn on the pack %s: %s", pack, pack.Summary()))
	}
	for _, pattern := range p.notSecrets {
		lines = append(lines, "allow reading "+pattern.written+", even where it looks like a secret")
	}
	for _, dir := range p.readRoots {
		lines = append(lines, "allow reading in "+dir)
	}
	for _, tool := range p.readTools {
		lines = append(lines, "allow the plugin tool "+tool)
	}
	for _, entry := range p.entries {
		lines = append(lines, "allow "+entry.synopsis())
	}
	for _, form := range spellOut(p.always) {
		lines = append(lines, "allow "+form+", even with auto-approval off")
	}
	return slices.Concat(lines, describePermits(p.permits), each(p.accepted, describeAcceptance))
}
