package gitprobe

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// A Change is a file that is not the same in HEAD, the index and the work tree.
type Change struct {
	Name                          string // from the top; a folder ends in a slash
	HeadMode, IndexMode, WorkMode string // NoMode where it is missing
	HeadID, IndexID               string

	Staged    bool // the index differs from HEAD
	Unstaged  bool // the work tree may differ from the index
	Untracked bool
	Ignored   bool
	Unwatched bool // git has been told to take it for unchanged
}

// A Scope says which untracked files [Repository.Status] lists.
type Scope uint8

// The scopes, each wider than the one before.
const (
	TrackedOnly    Scope = iota
	WithUntracked        // but not the ignored ones; a repository among them is listed as a folder
	IgnoredFolders       // the ignored ones too, a whole folder as one
	WithIgnored          // each by its own name
)

const fileMode = "100644"

var errUnknownForm = errors.New("git answered in an unknown form")

// Status lists the changes among the files that the pathspecs match. It enters no submodule.
func (r *Repository) Status(ctx context.Context, scope Scope, pathspecs []string) ([]Change, error) {
	flags := [...][]string{{"-uno"}, {"-uall"}, {"-uall", "--ignored=matching"}, {"-uall", "--ignored=traditional"}}[scope]
	start := []string{"status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=dirty"}
	var entries []string
	var index *Index
	var err, indexErr error
	Together(
		func() { index, indexErr = r.ReadIndex(ctx) },
		func() { entries, err = r.List(ctx, "", slices.Concat(start, flags, []string{"--"}, pathspecs)...) },
	)
	if err = errors.Join(err, indexErr); err != nil {
		return nil, err
	}
	var changes []Change
	for _, entry := range entries {
		if strings.HasPrefix(entry, "#") {
			continue
		}
		change, ok := parseChange(entry)
		if !ok {
			return nil, errUnknownForm
		}
		changes = append(changes, change)
	}
	if len(index.Unwatched) == 0 {
		return changes, nil
	}
	unwatched, err := r.changedUnwatched(ctx, pathspecs)
	return append(changes, unwatched...), err
}

func parseChange(entry string) (Change, bool) {
	kind, rest, _ := strings.Cut(entry, " ")
	switch kind {
	case "?", "!":
		return Change{Name: rest, HeadMode: NoMode, IndexMode: NoMode, WorkMode: fileMode, Unstaged: true, Untracked: true, Ignored: kind == "!"}, true
	case "1":
		if f := strings.SplitN(rest, " ", 8); len(f) == 8 && len(f[0]) == 2 {
			return Change{
				Name: f[7], HeadMode: f[2], IndexMode: f[3], WorkMode: f[4], HeadID: f[5], IndexID: f[6],
				Staged: f[0][0] != '.', Unstaged: f[0][1] != '.',
			}, true
		}
	case "u": // a conflict
		if f := strings.SplitN(rest, " ", 10); len(f) == 10 {
			return Change{Name: f[9], HeadMode: f[3], IndexMode: f[3], WorkMode: f[5], IndexID: f[7], Unstaged: true}, true
		}
	}
	return Change{}, false
}

// changedUnwatched compares the files that git status has been told not to look at.
func (r *Repository) changedUnwatched(ctx context.Context, pathspecs []string) ([]Change, error) {
	if len(pathspecs) == 0 {
		pathspecs = []string{":/"}
	}
	entries, err := r.List(ctx, "", append([]string{"ls-files", "--stage", "-v", "-z", "--full-name", "--"}, pathspecs...)...)
	var changes []Change
	var names []string
	for _, entry := range entries {
		header, name, _ := strings.Cut(entry, "\t")
		f := strings.Fields(header)
		if len(f) != 4 || text.IsOneOf(f[0], "H M") {
			continue
		}
		if _, err := r.Disk.Lstat(r.Tracked(name)); err == nil {
			names = append(names, name)
			changes = append(changes, Change{Name: name, HeadMode: f[1], IndexMode: f[1], WorkMode: f[1], IndexID: f[2], Unstaged: true, Unwatched: true})
		}
	}
	ids := r.Hash(ctx, names)
	return slices.DeleteFunc(changes, func(c Change) bool { return ids[c.Name] == c.IndexID }), err
}

// A Difference is a file that is not the same in two trees.
type Difference struct {
	Name             string // from the top
	OldMode, NewMode string
	NewID            string
}

// Compare lists the files in which two trees differ.
func (r *Repository) Compare(ctx context.Context, from, to string) ([]Difference, error) {
	if from == to {
		return nil, nil
	}
	return r.differences(ctx, "diff-tree", "-r", from, to, "--", ":/")
}

// CompareIndex lists the files, among those that the pathspecs match, in which a tree differs from the index.
func (r *Repository) CompareIndex(ctx context.Context, to string, pathspecs []string) ([]Difference, error) {
	return r.differences(ctx, "diff-index", append([]string{"--cached", "-R", to, "--"}, pathspecs...)...)
}

func (r *Repository) differences(ctx context.Context, subcommand string, args ...string) ([]Difference, error) {
	fields, err := r.List(ctx, "", append([]string{subcommand, "--raw", "-z", "--no-renames", "--ignore-submodules=dirty"}, args...)...)
	var differences []Difference
	for entry := range slices.Chunk(fields, 2) {
		f := strings.Fields(strings.TrimPrefix(entry[0], ":"))
		if len(entry) != 2 || len(f) != 5 {
			return nil, errUnknownForm
		}
		differences = append(differences, Difference{Name: entry[1], OldMode: f[0], NewMode: f[1], NewID: f[3]})
	}
	return differences, err
}
