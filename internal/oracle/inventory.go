package oracle

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

// An inventory is the contents that the scratch home holds at one moment, by the ids that git gives them.
type inventory struct {
	files    map[string]string // by real path, those outside git's folders
	staged   map[string]string // likewise, what the index has for them
	stored   map[string]bool   // every object that a reference, a stash or an index leads to
	commits  []string          // in the history of HEAD, a branch or a tag
	stashes  []string
	ignored  []string // real paths
	settings []string // git's configuration, without that of branches, and the states of the files in its hook folder
}

// inventoryScript takes the home, the project's root and the start of the records' names.
const inventoryScript = `(
home=%s; cd %s || exit; out=%s
git() { HOME=$home command git -c core.fsmonitor= "$@" 2>/dev/null; }
chmod -R u+rX "$home"
find "$home" -xdev -name .git -prune -o -type f -print0 >$out.files
while IFS= read -rd '' file; do set -- "$@" "$file"; done <$out.files
git hash-object --no-filters -- "$@" >$out.ids
git ls-files -sz >$out.staged
git rev-list --ignore-missing --walk-reflogs refs/stash -- >$out.stashes
git rev-list --objects --no-object-names --all --indexed-objects $(<$out.stashes) -- >$out.stored
git rev-list --ignore-missing --branches --tags --remotes HEAD -- >$out.commits
git ls-files -oiz --exclude-standard >$out.ignored
{ git config --list -z; find -L "$(git rev-parse --git-path hooks)" -type f -printf '%%p %%s %%T@ %%m\0' 2>/dev/null; } >$out.settings
)
`

// takeInventory returns the lines of a script that record an inventory. They make every file readable.
func takeInventory(home, root, name string) string {
	return fmt.Sprintf(inventoryScript, quote(home), quote(root), recordsPath+"/"+name)
}

func readInventory(records *os.Root, root, name string) (inventory, error) {
	var errs []error
	read := func(part string, end rune) []string {
		text, err := readRecord(records, name+"."+part)
		errs = append(errs, err)
		return strings.FieldsFunc(text, func(r rune) bool { return r == end })
	}
	v := inventory{
		files: map[string]string{}, staged: map[string]string{}, stored: map[string]bool{},
		commits: read("commits", '\n'), stashes: read("stashes", '\n'),
		settings: slices.DeleteFunc(read("settings", 0), func(setting string) bool { return strings.HasPrefix(setting, "branch.") }),
	}
	files, ids := read("files", 0), read("ids", '\n')
	if len(files) != len(ids) {
		return v, fmt.Errorf("git hashed %d of the %d files", len(ids), len(files))
	}
	for i, file := range files {
		v.files[file] = ids[i]
	}
	for _, entry := range read("staged", 0) {
		header, file, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(header); len(fields) == 3 && fields[0] != "160000" { // a submodule's commit is stored elsewhere
			v.staged[path.Join(root, file)] = fields[1]
		}
	}
	for _, id := range read("stored", '\n') {
		v.stored[id] = true
	}
	for _, file := range read("ignored", 0) {
		v.ignored = append(v.ignored, path.Join(root, file))
	}
	return v, errors.Join(errs...)
}
