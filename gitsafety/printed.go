package gitsafety

import (
	"errors"
	"io/fs"
	"path"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxNames bounds the files that are checked for one command.
const maxNames = 200_000

var errTooMany = errors.New("it covers too many files to check")

// checkPrinted judges the contents that the command would print without naming them.
func (v *visit) checkPrinted() {
	var err error
	switch {
	case v.site.Dir != v.repo.Dir: // the folder is missing, so git never starts
	case v.is("config", "config get", "config list"):
		err = v.checkPrintedSettings()
	case v.is("remote", "remote get-url", "remote show"):
		v.checkPrintedAddresses()
	case v.comparesPaths():
		if v.printsPatch() {
			err = v.checkTrees(v.operandPaths())
		}
	case v.is("grep") && v.searchesFolder():
		err = v.checkTrees(v.searchedFolders())
	case v.repo.GitDir == "":
	case v.is("grep"):
		err = v.withBlobCheck(v.checkSearch)
	case v.is("cat-file") && !v.Has(allowlist.GitSummary):
		err = v.withBlobCheck(func() error { return nil })
	case v.is("show"), v.is("diff") && v.printsPatch(): // show prints a file even with --stat
		err = v.withBlobCheck(v.checkPatch)
	default:
		err = v.checkPatch()
	}
	if err == nil || len(v.findings) > 0 {
		return
	}
	v.fail(err)
	if errors.Is(err, errTooMany) || errors.Is(err, gitprobe.ErrSlow) {
		v.findings[0].Hint = "narrow it with a path, or with -n"
	}
}

// withBlobCheck runs check, and at the same time queries git for whether an operand is a blob with no name.
func (v *visit) withBlobCheck(check func() error) error {
	var blobs []reason.Finding
	var blobErr, err error
	gitprobe.Together(func() { blobs, blobErr = v.findBlob() }, func() { err = check() })
	v.report(blobs...)
	if blobErr != nil {
		return blobErr
	}
	return err
}

// A nameCheck receives the names of the files that git would print, and stops at the first one that it must not print.
type nameCheck struct {
	*visit
	submodules bool     // the command would enter a gitlink
	unprinted  bool     // it prints no contents, so that only gitlinks matter
	subtrees   []string // for an operand HEAD:dir, names are relative to dir
	seen       map[string]bool
	count      int
}

func (v *visit) newNameCheck(submodules bool) *nameCheck {
	s := &nameCheck{visit: v, submodules: submodules, subtrees: []string{""}, seen: map[string]bool{}}
	for _, operand := range v.Operands {
		if operand.Kind == allowlist.Revision {
			s.subtrees = append(s.subtrees, v.revisionPaths(operand.Text)...)
		}
	}
	return s
}

func (s *nameCheck) take(name string, gitlink bool) error {
	if s.count++; s.count > maxNames {
		return errTooMany
	}
	if gitlink && s.submodules {
		s.reportSubmodule(name)
		return gitprobe.ErrEnough
	}
	if s.unprinted || s.seen[name] {
		return nil
	}
	if s.isLog() { // only a log can print the same file more than once
		s.seen[name] = true
	}
	for _, subtree := range s.subtrees {
		if file := s.repo.Tracked(path.Join(subtree, name)); s.Project.IsSecretFile(file) {
			s.reportSecret(file, s.hintWithout(name))
			return gitprobe.ErrEnough
		}
	}
	return nil
}

func (v *visit) reportSecret(path, hint string) {
	v.report(reason.GitSecret.At(v.Span, "%s would show the contents of %s, which is a secret", v.Name, v.shown(path)).WithHint(hint))
}

func (v *visit) hintWithout(name string) string {
	switch {
	case v.is("status"):
		return "drop -v"
	case v.tracesLines():
		return "name a range of commits that starts after the rename"
	case v.isSeries(), v.is("merge-tree"):
		return ""
	case v.is("stash show", "stash list"):
		return "--stat prints only the names"
	}
	return "leave it out with -- " + text.ShellQuote(":(top,exclude)"+name)
}

// checkTrees judges every file at or below the paths, for the commands that ignore the index.
func (v *visit) checkTrees(paths []string) error {
	count := 0
	for _, root := range paths {
		err := v.disk().Walk(root, func(path string, entry world.Entry, err error) error {
			switch count++; {
			case err != nil: // git cannot read it either
				return nil
			case count > maxNames || v.ctx.Err() != nil:
				return errTooMany
			case entry.Name == ".git" && entry.Type.IsDir() && v.is("grep") && path != root:
				return fs.SkipDir
			case entry.IsLink() && v.disk().OnWindows() && v.disk().IsFolder(path):
				return errors.New(v.shown(path) + " may be a junction, which git would enter")
			case !entry.Type.IsDir() && v.Project.IsSecretFile(path) && !v.holdsNoSecret(path):
				v.reportSecret(path, "")
				return gitprobe.ErrEnough
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
