package judge

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/reason"
)

// fileCommands are described as if they were reads, so that the analyzer judges
// the rest of the line. No flag here makes a link, follows one or sets a mode.
var fileCommands = []*allowlist.Command{
	{Name: "rm", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-r -R -f -d -v --recursive --force --dir --verbose"}}},
	{Name: "rmdir", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-v --verbose"}}},
	{Name: "unlink", Rest: allowlist.Path},
	{Name: "truncate", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-s --size", Value: allowlist.Text}}},
	{Name: "mkdir", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-p -v --parents --verbose"}}},
	{Name: "touch", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-a -c -m --no-create"}}},
	{Name: "tee", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-a --append"}}},
	{Name: "mv", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-f -n -v --force --no-clobber --verbose"}}},
	{Name: "cp", Rest: allowlist.Path, Flags: []allowlist.Flag{{Names: "-r -R -a -p -f -n -v --recursive --force --no-clobber --verbose"}}},
}

// WithinScratch reports whether a shell command is plain file work wholly inside
// the scratch folders, with nothing beside it but proved reads.
//
// A verdict describes the filesystem before the line runs. So besides where each
// path lies, this checks that no change could make another stage mean something else.
func WithinScratch(ctx context.Context, req analyzer.Request, scratch []string) bool {
	w, ok := newWork(req, scratch)
	if !ok {
		return false
	}
	req.Policy.Commands = slices.Concat(fileCommands, req.Policy.Commands)
	req.Policy.ReadRoots = slices.Concat(req.Policy.ReadRoots, scratch)
	verdict, stages := analyzer.Trace(ctx, req)
	if slices.ContainsFunc(verdict.Findings, func(f reason.Finding) bool { return f.Code != reason.RedirectWrites }) {
		return false
	}
	for i, stage := range stages {
		if !w.add(i, stage) {
			return false
		}
	}
	return w.leavesAlone(stages)
}

// EditWithinScratch reports whether a tool's files all lie inside the scratch folders. It ignores req.Command.
func EditWithinScratch(req analyzer.Request, files, scratch []string) bool {
	w, ok := newWork(req, scratch)
	return ok && len(files) > 0 && !slices.ContainsFunc(files, func(file string) bool { return !w.change(0, req.Dir, file, created) })
}

// work is the changes that a line makes.
type work struct {
	places
	env     environ.Env
	scratch []string
	changes []change
}

func newWork(req analyzer.Request, scratch []string) (*work, bool) {
	known, ok := openPlaces(Request{Request: req}) // A policy whose scratch folders hold it, or the home folder, does not load.
	if !ok {
		return nil, false
	}
	w := &work{places: known, env: req.Env}
	for _, folder := range scratch {
		w.scratch = append(w.scratch, known.resolve("/", folder))
	}
	return w, true
}

type change struct {
	stage int
	path  string
	kind  changeKind
}

type changeKind uint8

const (
	created changeKind = iota
	removed
	received // the result of a move or a copy
)

func (w *work) add(index int, stage analyzer.Stage) bool {
	if stage.Kind == analyzer.WritesFile {
		return !stage.Target.Unknown && w.change(index, stage.Dir, stage.Target.Text, created)
	}
	if stage.Kind != analyzer.RunsProgram {
		return true
	}
	entry := allowlist.Find(fileCommands, filepath.Base(stage.Argv[0].Text))
	if entry == nil {
		return true
	}
	call, _ := entry.Match(stage.Argv)
	names := call.Operands
	kind := created
	switch entry.Name {
	case "mv", "cp":
		return w.addTransfer(index, stage.Dir, names, entry.Name == "mv")
	case "rm", "rmdir", "unlink":
		kind = removed
	}
	return !slices.ContainsFunc(names, func(name allowlist.Value) bool { return !w.change(index, stage.Dir, name.Text, kind) })
}

func (w *work) addTransfer(index int, dir string, names []allowlist.Value, moves bool) bool {
	last := len(names) - 1
	if last < 1 || names[last].Loose {
		return false
	}
	destination, err := w.project.Resolve(dir, names[last].Text)
	for _, source := range names[:last] {
		// BSD's cp spills the contents of dir/ where GNU's copies the folder.
		result := names[last].Text
		if destination.Mode.IsDir() && !strings.HasSuffix(source.Text, "/") {
			result += "/" + filepath.Base(source.Text)
		}
		if err != nil || !w.inScratch(dir, source.Text) || !w.isPlainTree(w.resolve(dir, source.Text)) ||
			!w.isPlainTree(w.resolve(dir, result)) || !w.change(index, dir, result, received) ||
			moves && !w.change(index, dir, source.Text, removed) {
			return false
		}
	}
	return true
}

// change records that name is changed, and reports whether it may be.
func (w *work) change(index int, dir, name string, kind changeKind) bool {
	path := w.resolve(dir, name)
	w.changes = append(w.changes, change{stage: index, path: path, kind: kind})
	if !w.inScratch(dir, name) || w.isSecret(dir, name) {
		return false
	}
	if kind == created {
		info, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist) || err == nil && isPlain(info)
	}
	holdsPrograms := slices.ContainsFunc(w.searchPath(dir), func(folder string) bool { return within(path, folder) })
	return !holdsPrograms && !w.holdsSettings(dir, name) && (kind == received || !slices.Contains(w.scratch, path))
}

// inScratch reports whether name is no link, and lies in a scratch folder but not
// among settings, a repository's own files or programs on PATH.
func (w *work) inScratch(dir, name string) bool {
	path := w.resolve(dir, name)
	parent, base := filepath.Split(strings.TrimRight(name, "/"))
	isLink := filepath.Join(w.resolve(dir, parent), base) != path && !slices.Contains(w.scratch, path)
	onPath := slices.ContainsFunc(w.searchPath(dir), func(folder string) bool { return within(folder, path) })
	if name == "" || climbsBack(name) || isLink || onPath || w.isSetting(dir, name) || strings.Contains(strings.ToLower(path)+"/", "/.git/") {
		return false
	}
	return slices.ContainsFunc(w.scratch, func(folder string) bool { return within(folder, path) })
}

func (w *work) searchPath(dir string) []string {
	folders := filepath.SplitList(w.env.Get("PATH"))
	for i, folder := range folders {
		folders[i] = w.resolve(dir, folder)
	}
	return folders
}

// climbsBack reports whether name has a .. after a folder. That folder may lie
// anywhere: mkdir -p would make it, and an earlier stage could replace it.
func climbsBack(name string) bool {
	return slices.Contains(strings.Split(strings.TrimLeft(name, "./"), "/"), "..")
}

// isPlainTree reports whether path is missing, or holds only ordinary files and folders.
func (w *work) isPlainTree(path string) bool {
	errNotPlain, seen := errors.New("not plain"), 0
	err := filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if seen++; err != nil || seen > maxWalk || !isPlain(info) || w.project.IsSecret(file) || !w.inScratch("/", file) {
			return errNotPlain
		}
		return nil
	})
	return err == nil || errors.Is(err, fs.ErrNotExist) && seen == 0
}

// isPlain refuses devices, FIFOs and links, hard ones too: a write through one lands elsewhere.
func isPlain(info fs.FileInfo) bool {
	return info.IsDir() || info.Mode().IsRegular() && linkCount(info) == 1
}
