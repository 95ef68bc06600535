package gitprobe

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// Past these bounds, rocheck assumes that git has no copy of a file's contents.
const (
	maxHashedBytes = 32 << 20
	maxHashedFiles = 2000
	maxLookups     = 20_000
)

// EmptyTree returns the id of the tree against which a comparison lists every file.
func (r *Repository) EmptyTree() string {
	if r.SHA256 {
		return "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
	}
	return "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
}

// IDs returns the id of the object that each name stands for, or "" if there is none.
func (r *Repository) IDs(ctx context.Context, names ...string) ([]string, error) {
	input := strings.Join(names, "\n") + "\n"
	if len(names) == 0 || strings.Count(input, "\n") != len(names) || strings.Contains(input, "\r") {
		return make([]string, len(names)), nil
	}
	out, err := r.Ask(ctx, input, "cat-file", "--batch-check=%(objectname)")
	ids := strings.Split(strings.TrimSuffix(out, "\n"), "\n")
	if err == nil && len(ids) != len(names) {
		err = errUnknownForm
	}
	if err != nil {
		return make([]string, len(names)), err
	}
	for i, id := range ids {
		if strings.Contains(id, " ") { // git printed the name, and why there is no such object
			ids[i] = ""
		}
	}
	return ids, nil
}

// Stashes returns the ids of the stashes, the newest first.
func (r *Repository) Stashes(ctx context.Context) ([]string, error) {
	out, err := r.Ask(ctx, "", "rev-list", "--walk-reflogs", "--ignore-missing", "refs/stash", "--")
	return strings.Fields(out), err
}

// Hash returns the ids of the contents of regular files, by their names from the top. It leaves out what it cannot tell.
func (r *Repository) Hash(ctx context.Context, names []string) map[string]string {
	var hashed, paths []string
	var size int64
	for _, name := range names[:min(len(names), maxHashedFiles)] {
		path := r.Tracked(name)
		if info, err := r.Disk.Lstat(path); err == nil && info.Mode().IsRegular() && size+info.Size() <= maxHashedBytes && !strings.ContainsAny(path, "\r\n") {
			hashed, paths, size = append(hashed, name), append(paths, r.Disk.Native(path)), size+info.Size()
		}
	}
	ids := map[string]string{}
	if hashed == nil {
		return ids
	}
	out, _ := r.Ask(ctx, strings.Join(paths, "\n")+"\n", "hash-object", "--no-filters", "--stdin-paths")
	if lines := strings.Fields(out); len(lines) == len(hashed) {
		for i, id := range lines {
			ids[hashed[i]] = id
		}
	}
	return ids
}

// Held returns the files whose contents git has under the same name, at the tip of a branch or tag or
// in a stash. contents maps each name to its object id, and the dropped stashes do not count. A file is
// left out if that cannot be determined.
func (r *Repository) Held(ctx context.Context, contents map[string]string, dropped ...string) map[string]bool {
	names := slices.Sorted(maps.Keys(contents))
	var ids []string
	for _, name := range names {
		ids = append(ids, contents[name])
	}
	// Most unsaved work is not stored as an object at all, and then no search is needed.
	stored, _ := r.IDs(ctx, ids...)
	var asked, lookups []string
	for i, name := range names {
		if stored[i] == "" || len(lookups) > maxLookups {
			continue
		}
		for _, holder := range r.holders(ctx, dropped) {
			asked, lookups = append(asked, name), append(lookups, holder+":"+name)
		}
	}
	found, _ := r.IDs(ctx, lookups...)
	held := map[string]bool{}
	for i, name := range asked {
		if found[i] == contents[name] {
			held[name] = true
		}
	}
	return held
}

func (r *Repository) holders(ctx context.Context, dropped []string) []string {
	tips, _ := r.Ask(ctx, "", "for-each-ref", "--format=%(objectname)", "refs/heads", "refs/tags", "refs/remotes")
	holders := strings.Fields(tips)
	stashes, _ := r.Stashes(ctx)
	for _, stash := range stashes {
		if !slices.Contains(dropped, stash) {
			holders = append(holders, stash, stash+"^2", stash+"^3") // its work tree, index and untracked files
		}
	}
	return holders
}
