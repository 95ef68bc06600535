package query

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/program"
)

func TestDestructiveSQL(t *testing.T) {
	for text, want := range map[string]string{
		"select 1;\r\ndrop table public.a, b;":                 "drop table public.a, b",
		"SELECT 'it''s'; TRUNCATE a":                           "TRUNCATE a",
		".mode csv\nDELETE FROM a RETURNING id":                "DELETE FROM a RETURNING id",
		"DROP TABLE a; BEGIN; DELETE FROM b; ROLLBACK":         "DROP TABLE a",
		"BEGIN; DELETE FROM b; COMMIT; ROLLBACK":               "DELETE FROM b",
		"DELETE FROM \x00":                                     "",
		"DELETE FROM a\nWHERE id = \x00":                       "",
		"/* ; DROP TABLE a */ SELECT $q$; DROP TABLE a$q$":     "",
		`SELECT "; drop table a", 'b\'; drop table a'`:         "",
		"ALTER TABLE a DROP CONSTRAINT b; DROP VIEW c; DROP;;": "",
	} {
		if got := Destructive(program.SQL, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"a 'b\\", "$a$ b", "/* a", "é\xff -- b", "$"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, token := range tokens(text, "--") {
			_, rest, found := strings.Cut(text, token)
			if token == "" || !found {
				t.Fatalf("%q is not the next part of %q", token, text)
			}
			text = rest
		}
	})
}
