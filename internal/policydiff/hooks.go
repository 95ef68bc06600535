package policydiff

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/revision"
)

// decidingHooks are the keys, in lower case, of the hooks that run before a call and can approve or refuse it.
const decidingHooks = "hooks.pretooluse hooks.permissionrequest hooks.beforetool hooks.before*execution hooks.beforereadfile"

// namedByHooks returns the files of the repository that the base's deciding hooks name: those that follow
// --policy, and the others. The work tree's hooks need no look, since one that differs is a loosening already.
func namedByHooks(pair *revision.Pair, settings []string) (policies, others []string) {
	for _, name := range settings {
		end, _ := cutSettingsName(name)
		project := path.Join(name, strings.Repeat("../", strings.Count(end, "/")+1))
		values, _ := readValues(pair.Base.Read(name)) // what does not load has no hooks
		for key, v := range values {
			if !matchesAny(strings.ToLower(key), decidingHooks) {
				continue
			}
			words := strings.FieldsFunc(v.text, func(r rune) bool { return strings.ContainsRune(" \\\"'=,:;()[]{}", r) })
			for i, word := range words {
				switch file := path.Join(project, withoutVariable(word)); {
				case !pair.Base.Has(file) && !pair.Work.Has(file):
				case slices.Contains(words[max(i-2, 0):i], "--policy"): // a quoted variable may come between
					policies = append(policies, file)
				case !isSettings(file) && !isProjectPolicy(file):
					others = append(others, file)
				}
			}
		}
	}
	return policies, distinct(others)
}

// withoutVariable takes a leading variable for the project's folder.
func withoutVariable(word string) string {
	if variable, rest, _ := strings.Cut(word, "/"); strings.HasPrefix(variable, "$") {
		return rest
	}
	return word
}
