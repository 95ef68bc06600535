package gitwrite

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// A History is what the steps of one line so far have done to repositories. The zero value is nothing.
type History struct {
	trees      map[string]*past // by the top of the work tree
	unfollowed bool             // a git command did something that is not modelled
}

// A past is what has happened in one work tree. Files are named from its top.
type past struct {
	commonDir string
	seen      int // how many of the line's effects have been taken in

	files    map[string]*fileState
	touched  map[string]string // files in which HEAD may have changed, with their mode in the first HEAD
	branches map[string]string // those that were created, with their commits
	stashes  [][]gitprobe.Difference
	applied  []string // the ids of stashes whose contents are back in the work tree
	merged   []string // the commits that the branch has moved forward to

	moved      bool // HEAD is no longer what the probes see
	committed  bool
	fetched    bool
	dropped    bool // a stash that the probes see is gone
	configured bool
}

// A fileState is what earlier steps have done to one file or folder.
type fileState struct {
	edited  bool // it may differ from the index, whatever the probes say
	staged  bool // and the index from HEAD
	created bool // it may be untracked
	absent bool // it may be gone from the work tree, the index or HEAD
	link    bool

	indexed bool // the index holds its contents
	saved   bool // a commit or a stash does, or they are gone already
}

// of returns the past of a visit's work tree, with the changes that other programs have made since git was last there.
func (h *History) of(v *visit) *past {
	top, shared := v.repo.Top, false
	for other, p := range h.trees {
		shared = shared || other != top && p.commonDir == v.repo.CommonDir
	}
	if h.unfollowed || shared {
		v.step.Incomplete("rocheck does not follow what an earlier git command leaves for %s", v.Name)
	}
	if h.trees == nil {
		h.trees = map[string]*past{}
	}
	if h.trees[top] == nil {
		h.trees[top] = &past{commonDir: v.repo.CommonDir, files: map[string]*fileState{}, touched: map[string]string{}, branches: map[string]string{}}
	}
	p := h.trees[top]
	for _, e := range v.step.Line().Effects[p.seen:] {
		if name, inside := strings.CutPrefix(e.Target, top+"/"); inside && top != "" && changesContents(e) {
			file := p.file(name)
			file.edit()
			file.absent = file.absent || e.Op == effect.Delete
			file.created, file.link = file.created || !e.Exists, file.link || e.Manner == effect.Links || e.Manner == effect.Unpacks || e.Received
		}
	}
	v.step.RelyOnOrder(func(e effect.Effect) bool {
		return e.Manner == effect.Records || e.Source != "" && world.Within(top, e.Target) || e.Secret
	})
	return p
}

func changesContents(e effect.Effect) bool {
	return e.Changes() && !e.Idle() && e.Manner != effect.Records && e.Manner != effect.MakesFolder && e.Manner != effect.Unlinks
}

func (p *past) file(name string) *fileState {
	if p.files[name] == nil {
		p.files[name] = &fileState{}
	}
	return p.files[name]
}

func (f *fileState) edit() {
	f.edited, f.indexed, f.saved = true, false, false
}

// touch notes that HEAD's version of a file may change.
func (p *past) touch(name, firstMode string) {
	if _, known := p.touched[name]; !known {
		p.touched[name] = firstMode
	}
}

// A change is a file that may not be the same in HEAD, the index and the work tree when the step starts.
type change struct {
	gitprobe.Change
	fileState
}

// eitherMode stands for the mode of a file that may be there or not.
const eitherMode = ""

// changes returns those among the files that the pathspecs match.
func (v *visit) changes(scope gitprobe.Scope, pathspecs []string) []change {
	found, err := v.repo.Status(v.ctx, scope, pathspecs)
	v.check(err)
	var changes []change
	listed := map[string]bool{}
	for _, c := range found {
		listed[c.Name] = true
		changes = append(changes, v.withPast(c))
	}
	var created []string
	for _, name := range slices.Sorted(maps.Keys(v.past.files)) {
		switch file := v.past.files[name]; {
		case listed[name] || !file.edited && !file.staged || !v.mayMatch(pathspecs, name):
		case file.created && !file.staged:
			created = append(created, name)
		default:
			changes = append(changes, v.withPast(gitprobe.Change{Name: name}))
		}
	}
	if scope == gitprobe.TrackedOnly {
		return changes
	}
	ignored, err := v.repo.Ignored(v.ctx, created)
	v.check(err)
	for _, name := range created {
		if !ignored[name] || scope == gitprobe.WithIgnored {
			changes = append(changes, v.withPast(gitprobe.Change{Name: name, HeadMode: gitprobe.NoMode, Untracked: true}))
		}
	}
	return changes
}

func (v *visit) withPast(probed gitprobe.Change) change {
	c := change{Change: probed}
	if file := v.past.files[c.Name]; file != nil {
		c.fileState = *file
	}
	c.Staged, c.Unstaged = c.Staged || c.staged, c.Unstaged || c.edited
	if c.edited {
		c.WorkMode = eitherMode
	}
	if c.link {
		c.WorkMode = gitprobe.LinkMode
	}
	if c.staged {
		c.IndexMode, c.IndexID = c.WorkMode, ""
	}
	if _, touched := v.past.touched[c.Name]; touched {
		c.HeadMode = eitherMode
	}
	return c
}

// mayMatch reports whether pathspecs may take a file, or something in a folder, that git cannot be asked about yet.
func (v *visit) mayMatch(pathspecs []string, name string) bool {
	file := v.repo.Tracked(name)
	return len(pathspecs) == 0 || slices.ContainsFunc(pathspecs, func(spec string) bool {
		if i := strings.IndexAny(spec, `*?[\`); i >= 0 {
			spec, _ = path.Split(spec[:i])
		}
		start := filepath.Clean(world.Locate(v.repo.Dir, spec))
		return strings.HasPrefix(spec, ":") || world.Within(start, file) || world.Within(file, start) ||
			filepath.IsAbs(spec) && world.Within(gitprobe.Resolve("/", spec), file)
	})
}

// save notes that a commit or a stash gets a file's contents.
func (v *visit) save(name string, holder effect.Holder) {
	v.past.file(name).saved = true
	v.step.Save(v.repo.Tracked(name), holder)
}

// losesWork returns the files whose contents in the work tree nothing else holds.
func (v *visit) losesWork(changes []change) map[string]bool {
	lost := map[string]bool{}
	var onDisk []string
	for _, c := range changes {
		if c.Unstaged && c.WorkMode != gitprobe.NoMode && !c.indexed && !c.saved {
			if lost[c.Name] = true; !c.edited {
				onDisk = append(onDisk, c.Name)
			}
		}
	}
	for name := range v.repo.Held(v.ctx, v.repo.Hash(v.ctx, onDisk)) {
		delete(lost, name)
	}
	return lost
}

// losesStaged returns the files whose contents in the index no commit or stash holds.
func (v *visit) losesStaged(changes []change) map[string]bool {
	lost, contents := map[string]bool{}, map[string]string{}
	for _, c := range changes {
		if c.Staged && c.IndexMode != gitprobe.NoMode && !c.saved {
			if lost[c.Name] = true; c.IndexID != "" {
				contents[c.Name] = c.IndexID
			}
		}
	}
	for name := range v.repo.Held(v.ctx, contents) {
		delete(lost, name)
	}
	return lost
}
