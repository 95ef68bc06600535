// Package sql recognises the arguments of the sqlite3 shell that only print from a database which is open for reading.
//
// The shell adds functions and tables that read, write and run files. They show in the names that a statement uses, so
// the statement is searched as plain text, including its strings.
package sql

import (
	"strings"

	"github.com/rocheck/rocheck/internal/scan"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	blanks    = " \t\r\n\f"
	nameBytes = text.Lowercase + text.Digits + "_"

	// reaching are the shell's functions and tables that reach outside the database.
	reaching = "edit readfile writefile load_extension fsdir zipfile fts3_tokenizer"

	// printingCommands are the shell's own commands that print from the database, or say how to.
	printingCommands = "tables schema fullschema indexes indices databases dbinfo dump header headers mode"

	// reportingPragmas only report when they are given no value.
	reportingPragmas = "integrity_check quick_check foreign_key_check table_list database_list compile_options " +
		"user_version schema_version application_id journal_mode foreign_keys encoding page_count page_size freelist_count"

	// callable are the keywords and the pure functions that may come before a bracket.
	callable = "select from where and or not in as on join using exists by over filter values when then else case having " +
		"union all distinct between like is limit cast count sum total avg min max group_concat abs round length lower upper " +
		"substr substring instr replace trim ltrim rtrim coalesce ifnull nullif iif typeof hex quote printf format date time " +
		"datetime julianday strftime unixepoch json json_extract json_array_length json_each json_type json_object " +
		"sqlite_version random char unicode json_valid json_array dense_rank index_info table_xinfo " +
		"json_group_array row_number rank lag lead table_info index_list foreign_key_list pragma_table_info"
)

// Check returns why an argument, which stands at span, may do more than print, if it may.
func Check(argument string, span reason.Span) []reason.Finding {
	statement := strings.ToLower(argument)
	c := scan.Cursor{Rest: strings.TrimRight(statement, blanks+";"), Subject: "the statement", Span: span}
	switch first := words(statement); {
	case strings.HasPrefix(statement, "."):
		if len(first) == 0 || !text.IsOneOf(first[0], printingCommands) || !text.ConsistsOf(statement[1:], nameBytes+" ") {
			c.Unproved("is not one of the shell's commands that only print, such as .tables and .schema")
		}
	case strings.Contains(c.Rest, ";"), strings.Contains(statement, "--"), strings.Contains(statement, "/*"), strings.Contains(statement, "\n."):
		c.Unproved("has a comment, or is followed by another")
	case !isQuery(strings.TrimLeft(statement, blanks)):
		c.Unproved("is not a query")
	case Reaches(statement) != "":
		c.Unproved("uses " + Reaches(statement) + ", which reaches outside the database")
	default:
		checkCalls(&c)
	}
	return c.Findings()
}

func isQuery(statement string) bool {
	if name, isPragma := strings.CutPrefix(strings.TrimRight(statement, blanks+";"), "pragma "); isPragma && !strings.Contains(name, " ") && text.IsOneOf(name, reportingPragmas) {
		return true
	}
	statement = strings.TrimPrefix(strings.TrimPrefix(statement, "explain "), "query plan ")
	return text.HasAnyPrefix(statement, "select", "with", "pragma table_info(", "pragma table_xinfo(", "pragma index_info(", "pragma index_list(", "pragma foreign_key_list(")
}

// checkCalls refuses any function that is not known to be pure, since a later version of the shell may add more.
func checkCalls(c *scan.Cursor) {
	for c.More() {
		before, after, found := strings.Cut(c.Rest, "(")
		before, c.Rest = strings.TrimRight(before, blanks+"\"'`]"), after
		if name := before[len(strings.TrimRight(before, nameBytes)):]; found && name != "" && !text.IsOneOf(name, callable) {
			c.Unproved("calls the unknown function " + name)
		}
	}
}

// Reaches returns the first name in some SQL that reaches outside the database, or "".
func Reaches(source string) string {
	for _, word := range words(strings.ToLower(source)) {
		if text.IsOneOf(word, reaching) {
			return word
		}
	}
	return ""
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !strings.ContainsRune(nameBytes, r) })
}
