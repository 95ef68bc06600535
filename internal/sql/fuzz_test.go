package sql

import (
	"regexp"
	"testing"

	"github.com/rocheck/rocheck/reason"
)

// A statement that passes calls nothing that reaches outside the database, and is followed by no other.
func FuzzCheck(f *testing.F) {
	for _, statement := range []string{"select count(*) from a where b = 'c';", ".tables", "pragma table_info(a)", "select \"writefile\"('a', 'b')"} {
		f.Add(statement)
	}
	reaches := regexp.MustCompile(`(?i)\b(edit|readfile|writefile|load_extension)\W*\(|;\s*\w`)
	f.Fuzz(func(t *testing.T, statement string) {
		if found := reaches.FindString(statement); found != "" && Check(statement, reason.Span{}) == nil {
			t.Errorf("%q passes, and holds %q", statement, found)
		}
	})
}
