// Package query finds the statements that destroy data in what a database's client is given.
// It serves the guard alone, so it may miss one, and approves nothing.
package query

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
)

// Destructive returns the start of the first statement that destroys a database, a table or
// all the rows of one, or "". A NUL in text stands for a part that is not known.
func Destructive(language program.Language, text string) string {
	switch language {
	case program.Redis:
		return inRedis(text)
	case program.Mongo:
		return inMongo(text)
	}
	return inSQL(text)
}

func inRedis(text string) string {
	for line := range strings.Lines(strings.ToUpper(text)) {
		if words := strings.Fields(line); len(words) > 0 && (words[0] == "FLUSHALL" || words[0] == "FLUSHDB") {
			return words[0]
		}
	}
	return ""
}

func inMongo(text string) string {
	code := strings.Join(slices.DeleteFunc(tokens(text, "//"), isString), "")
	for _, call := range []string{".dropDatabase(", ".drop(", ".deleteMany({})", ".remove({})"} {
		if strings.Contains(code, call) {
			return strings.Trim(call, ".(")
		}
	}
	return ""
}

func inSQL(text string) string {
	found, pending := "", false
	for _, statement := range statements(tokens(text, "--")) {
		switch words := upper(statement); {
		case words[0] == "BEGIN", words[0] == "START":
			pending = found == ""
		case words[0] == "COMMIT":
			pending = false
		case words[0] == "ROLLBACK" && pending && !slices.Contains(words, "TO"):
			found = ""
		case found == "" && destroys(words):
			found = summary(statement)
		}
	}
	return found
}

func destroys(words []string) bool {
	switch words[0] {
	case "TRUNCATE":
		return len(words) > 1
	case "DROP":
		return len(words) > 1 && slices.Contains([]string{"DATABASE", "SCHEMA", "TABLE", "TABLES", "KEYSPACE", "OWNED"}, words[1]) ||
			len(words) > 1 && (words[1] == "TYPE" || words[1] == "EXTENSION") && slices.Contains(words, "CASCADE")
	case "ALTER":
		i := slices.Index(words, "DROP")
		return i > 0 && i+1 < len(words) && (words[i+1] == "COLUMN" || words[i+1] == "PARTITION")
	case "DELETE":
		return len(words) > 2 && takesEveryRow(words)
	}
	return false
}

func takesEveryRow(words []string) bool {
	if i := slices.Index(words, "WHERE"); i >= 0 {
		return slices.Contains([]string{"1", "1=1", "TRUE"}, strings.Join(words[i+1:], ""))
	}
	return !slices.ContainsFunc(words, func(word string) bool { return word == "LIMIT" || word == "JOIN" || word == "\x00" })
}

// maxSummary is the most words of a statement that a message quotes.
const maxSummary = 7

func summary(statement []string) string {
	text := strings.Join(statement[:min(len(statement), maxSummary)], " ")
	return strings.NewReplacer(" . ", ".", " ,", ",", "\x00", "...").Replace(text)
}

func upper(words []string) []string {
	capitals := make([]string, len(words))
	for i, word := range words {
		capitals[i] = strings.ToUpper(word)
	}
	return capitals
}

// statements cuts tokens at semicolons. A client's own command, such as \c or .mode, ends with its line.
func statements(all []string) [][]string {
	var cut [][]string
	var current []string
	for _, token := range append(all, ";") {
		isOwn := len(current) > 0 && slices.Contains([]string{`\`, ".", "#", "GO", "USE"}, strings.ToUpper(current[0]))
		switch {
		case token == ";", token == "\n" && isOwn:
			if current != nil {
				cut, current = append(cut, current), nil
			}
		case token != "\n":
			current = append(current, token)
		}
	}
	return cut
}
