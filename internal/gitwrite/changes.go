package gitwrite

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// A change is a file that may not be the same in HEAD, the index and the work tree when the step starts.
type change struct {
	gitprobe.Change
	fileState

	stagedAtStart bool // before the line runs
}

// eitherMode stands for the mode of a file that may be there or not.
const eitherMode = ""

// changes returns those among the files that the pathspecs match.
func (v *visit) changes(scope gitprobe.Scope, pathspecs []string) []change {
	var changes []change
	listed := map[string]bool{}
	for _, c := range v.status(scope, pathspecs) {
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
		if !ignored[name] || scope >= gitprobe.IgnoredFolders {
			changes = append(changes, v.withPast(gitprobe.Change{Name: name, HeadMode: gitprobe.NoMode, Untracked: true, Ignored: ignored[name]}))
		}
	}
	return changes
}

// status asks git, unless an earlier step has asked about every file. That spares git add -A && git commit a probe.
func (v *visit) status(scope gitprobe.Scope, pathspecs []string) []gitprobe.Change {
	if scope == gitprobe.TrackedOnly && len(pathspecs) == 0 && v.past.listedAll {
		return slices.DeleteFunc(slices.Clone(v.status(gitprobe.WithUntracked, nil)), func(c gitprobe.Change) bool { return c.Untracked })
	}
	if slices.Equal(pathspecs, []string{"."}) && v.repo.Dir == v.repo.Top {
		pathspecs = nil
	}
	found, err := v.repo.Status(v.ctx, scope, pathspecs)
	v.check(err)
	v.past.listedAll = v.past.listedAll || scope == gitprobe.WithUntracked && len(pathspecs) == 0
	return found
}

// relyOnIgnored doubts the step if an ignore file changes first, and one of the files that the pathspecs match is ignored now.
func (v *visit) relyOnIgnored(pathspecs []string) {
	v.step.RelyOnIgnoreFiles(func() bool {
		return slices.ContainsFunc(v.changes(gitprobe.IgnoredFolders, pathspecs), func(c change) bool { return c.Ignored }) || v.err != nil
	})
}

func (v *visit) withPast(probed gitprobe.Change) change {
	c := change{Change: probed, stagedAtStart: probed.Staged}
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
	if c.removed && !probed.Staged { // git may have refused to drop what was staged
		c.IndexMode = gitprobe.NoMode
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
		start := path.Clean(world.Locate(v.repo.Dir, spec))
		return strings.HasPrefix(spec, ":") || world.Within(start, file) || world.Within(file, start) ||
			path.IsAbs(spec) && world.Within(v.repo.Disk.Resolve("/", spec), file)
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
		v.doubtIf(c.Unstaged && (c.indexed || c.saved))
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
