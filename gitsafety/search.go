package gitsafety

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
)

// searchesFolder reports whether git grep would search files with no regard to the index.
func (v *visit) searchesFolder() bool {
	return v.has("--no-index") || v.repo.GitDir == "" && v.repo.Config.Get("grep.fallbacktonoindex").IsOn()
}

// searchedFolders returns what git grep --no-index walks: its operands if all are plain paths, else the whole folder.
func (v *visit) searchedFolders() []string {
	var paths []string
	for _, operand := range v.Operands {
		switch {
		case operand.Kind != allowlist.Revision:
		case operand.Loose || strings.ContainsAny(operand.Text, `:*?[\()`):
			return []string{v.repo.Base()}
		default:
			paths = append(paths, v.disk().Resolve(v.site.Dir, operand.Text))
		}
	}
	if paths == nil {
		return []string{v.site.Dir}
	}
	return paths
}

// checkSearch judges every file that git grep would search.
func (v *visit) checkSearch() error {
	for _, choice := range v.readings() {
		revisions, paths, err := v.searchOperands(choice.operands)
		if err == nil && revisions == nil {
			err = v.checkSearchedFiles(paths)
		}
		for _, revision := range revisions {
			if err == nil {
				err = v.checkSearchedRevision(revision, paths)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// searchOperands separates revisions from paths as git grep does. Paths begin after "--", or else at the first operand
// that is not an object. With --untracked, all operands are paths.
func (v *visit) searchOperands(operands []allowlist.Value) (revisions, paths []string, err error) {
	// A "--" before the pattern only says that the pattern is not a flag.
	spent := len(operands) > 0 && operands[0].Kind == allowlist.Text && operands[0].AfterDashes
	afterDashes := false
	for _, operand := range operands {
		switch {
		case operand.Loose && strings.HasPrefix(operand.Text, ":"):
			return nil, nil, errUnknownSelection
		case operand.Kind != allowlist.Revision, !operand.AfterDashes && text.IsOneOf(operand.Text, "( )"):
		case spent && !afterDashes && operand.Text == "--":
			afterDashes = true
		case afterDashes || operand.AfterDashes && !spent, v.has("--untracked"):
			paths = append(paths, operand.Text)
		default:
			revisions = append(revisions, operand.Text)
		}
	}
	types, err := v.objectTypes(revisions)
	if first := slices.Index(types, ""); first >= 0 {
		revisions, paths = revisions[:first], slices.Concat(revisions[first:], paths)
	}
	if len(revisions) == 0 {
		return nil, paths, err
	}
	searched := []string{}
	for i, revision := range revisions {
		if err == nil && types[i] != "blob" { // a blob has been judged by its name
			searched = append(searched, revision)
		}
	}
	return searched, paths, err
}

func (v *visit) checkSearchedRevision(revision string, paths []string) error {
	if paths == nil {
		paths = []string{"."}
	}
	probe := append(treeNames(v.repo.EmptyTree(), revision, "--"), paths...)
	return v.eachChange(probe, v.newNameCheck(v.searchesSubmodules()).take)
}

func (v *visit) checkSearchedFiles(paths []string) error {
	names := v.newNameCheck(false)
	folder := "."
	err := v.repo.Fields(v.ctx, gitprobe.Inert(v.searchListing(paths, "--full-name", "-v")...), func(entry string) error {
		tag, name, _ := strings.Cut(entry, " ")
		// Git opens a tracked file by its path, even once a folder on the way has become a link.
		if dir := path.Dir(name); dir != folder && !v.isCached() {
			if folder = dir; v.disk().Resolve(v.repo.Base(), dir) != v.repo.Tracked(dir) {
				folder = "" // so that each file behind the link is judged
				if v.checkPath(v.repo.Base(), name, v.Span); len(v.findings) > 0 {
					return gitprobe.ErrEnough
				}
			}
		}
		// For a file with any other tag, such as one that is assumed unchanged, git may search the version in the index.
		if file := v.repo.Tracked(name); text.IsOneOf(tag, "H ?") && !v.isCached() && v.holdsNoSecret(file) {
			return nil
		}
		return names.take(name, false)
	})
	if namesNothing(err) {
		return nil
	}
	return err
}

// searchListing returns the git command that lists the files of a search in the index or the work tree.
func (v *visit) searchListing(paths []string, flags ...string) []string {
	if v.has("--untracked") {
		flags = append(flags, "--others", "--exclude-standard")
	}
	return slices.Concat([]string{"ls-files", "-z", "--cached"}, flags, []string{"--"}, paths)
}
