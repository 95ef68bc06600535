package policyedit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/policy"
)

const largestFile = 1 << 20

const (
	userHeading    = "# Your own policy for rocheck, in every project. 'rocheck list' shows what is in effect.\n"
	projectHeading = "# This project's policy for rocheck. What it loosens counts only for someone who has run\n" +
		"# 'rocheck trust', and only until the file changes.\n"
)

// A File is a policy file that is being added to. Nothing is written until Save.
type File struct {
	// Layer is what the file would be after Save, and Original what it was when it was opened.
	Layer, Original *policy.Layer

	sources       policy.Sources
	existed       bool
	before, after []byte
	document      *document
	trusted       bool
}

// Open reads the user's policy, or the one in the project's root. It may be missing, but must have no fault.
func Open(sources policy.Sources, origin policy.Origin) (*File, error) {
	f := &File{sources: sources, Layer: &policy.Layer{Origin: origin}}
	if origin == policy.User && sources.Env.ConfigDir() == "" {
		return nil, errors.New("there is nowhere to keep your policy: set HOME or XDG_CONFIG_HOME")
	}
	if origin != policy.User {
		if present := policy.ProjectLayer(sources, sources.Root); present != nil && present.Fault != nil {
			return nil, present.Fault
		}
	}
	var err error
	if f.before, f.existed, err = read(f.draft(nil).Path); err != nil {
		return nil, err
	}
	f.after, f.Original = f.before, f.draft(f.before)
	if f.Layer = f.draft(f.before); f.Layer.Fault != nil {
		return nil, f.Layer.Fault
	}
	f.trusted = !f.Original.Loosens() || f.Original.InForce()
	f.document, err = parseDocument(f.before)
	return f, err
}

// read takes a link that leads nowhere for an error, not for a missing file.
func read(path string) (content []byte, exists bool, err error) {
	if _, err := os.Lstat(path); files.Missing(err) {
		return nil, false, nil
	}
	if content, err = files.Read(path, largestFile); err != nil {
		return nil, true, fmt.Errorf("cannot read the policy: %w", err)
	}
	return content, true, nil
}

func (f *File) draft(content []byte) *policy.Layer {
	if f.Layer.Origin == policy.User {
		return policy.DraftUser(f.sources, content)
	}
	layer := policy.DraftProject(f.sources, content)
	if f.trusted {
		layer.Trust = policy.Trusted
	}
	return layer
}

// Has reports whether the file lists the entry.
func (f *File) Has(entry Entry) bool {
	return f.document.has(entry)
}

// HasOff reports whether the entry stands in its list as a comment, which says that the user does not want it.
func (f *File) HasOff(entry Entry) bool {
	return f.document.hasOff(entry)
}

// Trusted reports whether what the file loosens will count after Save. It does not for a
// project's file that loosens without the user's trust, which an addition must not bring into force.
func (f *File) Trusted() bool {
	return f.trusted
}

// Trust says that the user has seen all that the original loosens, and accepts it.
func (f *File) Trust() {
	f.trusted = true
	f.Layer = f.draft(f.after)
}

// Add adds those of the entries that the file lacks. If it would then not load, it stays as it was.
func (f *File) Add(entries ...Entry) error {
	edited := *f.document
	if edited.text == "" && len(entries) > 0 {
		if edited.text = projectHeading; f.Layer.Origin == policy.User {
			edited.text = userHeading
		}
	}
	if edited.add(entries); edited.text == f.document.text {
		return nil
	}
	content, err := edited.bytes()
	if err != nil {
		return fmt.Errorf("%s: %w", f.Layer.Path, err)
	}
	layer := f.draft(content)
	if layer.Fault != nil {
		return fmt.Errorf("with the new entries the policy would not load: %w", layer.Fault)
	}
	f.Layer, f.after, f.document = layer, content, &edited
	return nil
}

// Changed reports whether Save has anything to write.
func (f *File) Changed() bool {
	return !bytes.Equal(f.before, f.after)
}

// Save writes the file in one step, and renews the trust in a project's. After an error, both are as they were.
func (f *File) Save() error {
	if now, exists, err := read(f.Layer.Path); err != nil {
		return err
	} else if exists != f.existed || !bytes.Equal(now, f.before) {
		return fmt.Errorf("%s has changed since it was read", f.Layer.Path)
	}
	if err := f.write(f.after); err != nil {
		return err
	}
	if f.Layer.Origin == policy.User || !f.trusted || !f.Layer.Loosens() || !f.Changed() && f.Original.InForce() {
		return nil
	}
	err := f.Layer.Pin(f.sources)
	switch {
	case err == nil:
		return nil
	case f.existed:
		return errors.Join(err, f.write(f.before))
	}
	return errors.Join(err, os.Remove(f.Layer.Path))
}

// write replaces the file behind a link, and keeps its mode.
func (f *File) write(content []byte) error {
	path, perm := f.Layer.Path, fs.FileMode(0o644)
	if !f.Changed() {
		return nil
	}
	if f.existed {
		var err error
		if path, perm, err = files.Target(path); err != nil {
			return err
		}
		if perm&0o200 == 0 {
			return fmt.Errorf("%s is read-only", f.Layer.Path)
		}
	} else if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.Replace(path, content, perm)
}
