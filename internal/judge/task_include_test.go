package judge

import (
	"slices"
	"strings"
	"testing"
)

// An include on a line of its own is found, whatever stands around it.
func FuzzIncludePatterns(f *testing.F) {
	f.Add("\ufeffA = $(shell b ${c}) \\\r\n d # e", "-include $(A:.c=.d) \\\n b.mk")
	f.Add("import 'a.just'\nb:\n\techo $(", ")")
	f.Fuzz(func(t *testing.T, before, after string) {
		content := before + "\n\ninclude rules.mk $(DIR)/more.mk\n" + after
		found := includePatterns(content)
		if !slices.Contains(found, "rules.mk") || !slices.Contains(found, unknownPart+"/more.mk") {
			t.Errorf("%q includes only %q", content, found)
		}
		if slices.ContainsFunc(found, func(pattern string) bool { return strings.ContainsAny(pattern, "# \n") }) {
			t.Errorf("%q includes %q, with a comment or several words as one", content, found)
		}
	})
}
