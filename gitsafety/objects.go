package gitsafety

import (
	"errors"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// namesNothing reports whether a probe failed on a revision or a path that does not exist. The command would fail in
// the same way, and print nothing.
func namesNothing(err error) bool {
	return gitprobe.RefusedFor(err,
		"fatal: ambiguous argument", "fatal: bad revision", "fatal: invalid object name", "fatal: Invalid revision range",
		"fatal: Invalid symmetric difference", "does not have any commits yet", "no merge base", "fatal: path '", "no such path in the work",
		"no upstream configured", "no such branch", "HEAD does not point to a branch", "fatal: log for", "has no upstream", "not stored as a remote-tracking",
		"No stash entries", "is not a valid reference", "is not a stash", "must be run in a work tree", "is outside repository")
}

// namesNoObject is like namesNothing, but also accepts "bad object", which git says of a full id that is missing. The
// command must name that id. Otherwise the error means a broken repository.
func (c command) namesNoObject(err error) bool {
	for _, operand := range c.Operands {
		for _, name := range revisionNames(operand.Text) {
			if gitprobe.RefusedFor(err, "fatal: bad object "+name+"\n") {
				return true
			}
		}
	}
	return namesNothing(err)
}

// objectTypes returns the type of the object that each name stands for, or "" if there is none.
func (v *visit) objectTypes(names []string) ([]string, error) {
	types := make([]string, 0, len(names))
	for len(types) < len(names) {
		input := strings.Join(names[len(types):], "\n") + "\n"
		if strings.Count(input, "\n") != len(names)-len(types) || strings.Contains(input, "\r") {
			return nil, errors.New("an operand holds a line break")
		}
		out, err := v.repo.Output(v.ctx, input, gitprobe.Inert("cat-file", "--batch-check=%(objecttype)")...)
		for line := range strings.Lines(out) {
			if kind := strings.TrimSuffix(line, "\n"); text.IsOneOf(kind, "commit tree blob tag") {
				types = append(types, kind)
			} else {
				types = append(types, "")
			}
		}
		switch {
		case namesNothing(err): // some names, such as @{upstream}, are fatal where others are only missing
			types = append(types, "")
		case err != nil:
			return nil, err
		case len(types) != len(names):
			return nil, errors.New("git described its objects in an unknown form")
		}
	}
	return types[:len(names)], nil
}

// findBlob returns a finding for an operand that is a file's contents without the file's name.
// It uses only the repository, so it may run beside another probe.
func (v *visit) findBlob() ([]reason.Finding, error) {
	if sets := v.named(refSets); sets != nil {
		if findings, err := v.findBlobReference(sets[0]); findings != nil || err != nil {
			return findings, err
		}
	}
	var names []string
	var owners []allowlist.Value
	for _, operand := range v.Operands {
		if operand.Kind != allowlist.Revision || operand.AfterDashes && !v.is("cat-file", "grep") {
			continue
		}
		for _, name := range pathlessNames(operand.Text) {
			names, owners = append(names, name+"^{}"), append(owners, operand) // ^{} follows tags to their object
		}
	}
	types, err := v.objectTypes(names)
	for i, kind := range types {
		if kind == "blob" {
			return []reason.Finding{reason.GitUnnamedBlob.At(owners[i].Span, "%s is a file whose name is not known", owners[i].Text).
				WithHint("name it as REVISION:PATH")}, nil
		}
	}
	return nil, err
}

// findBlobReference looks for a reference to a file, which git show --tags would print.
func (v *visit) findBlobReference(set allowlist.Use) ([]reason.Finding, error) {
	out, err := v.repo.Output(v.ctx, "", gitprobe.Inert("for-each-ref", "--format=%(refname) %(objecttype) %(*objecttype)")...)
	for line := range strings.Lines(out) {
		// An old git follows only one level of tags.
		if name, kinds, _ := strings.Cut(line, " "); strings.Contains(kinds, "blob") || kinds == "tag tag\n" {
			return []reason.Finding{reason.GitUnnamedBlob.At(set.Span, "%s may include %s, which is a file whose name is not known", set.Name, name).
				WithHint("git log shows only commits")}, nil
		}
	}
	return nil, err
}

// pathlessNames returns the names in an operand by which git could reach an object without a path.
func pathlessNames(operand string) []string {
	var names []string
	for _, name := range revisionNames(operand) {
		if _, hasPath := cutPath(name); !hasPath && name != "HEAD" && !strings.HasPrefix(name, ":") {
			names = append(names, name)
		}
	}
	// If a name ends like the output of git describe, git takes it for that id. That holds even for HEAD:x-g4836f7d.
	for _, after := range strings.Split(operand, "-g")[1:] {
		if id := after[:len(after)-len(strings.TrimLeft(after, "0123456789abcdefABCDEF"))]; len(id) >= 4 {
			names = append(names, id)
		}
	}
	return names
}
