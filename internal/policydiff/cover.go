package policydiff

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// These give the entries of a list a form in which they can be compared.

func asWritten(entry string) string { return entry }

func words(entry string) string { return strings.Join(strings.Fields(entry), " ") }

func lowerWords(entry string) string { return strings.ToLower(words(entry)) }

// These report whether one entry surely does all that another does.

// holdsFolder leaves out the folders of the project, any of which the same change can make a link.
func holdsFolder(wide, narrow string) bool {
	rest, found := strings.CutPrefix(narrow, wide+"/")
	return found && filepath.IsLocal(rest) && (wide[0] == '~' || path.IsAbs(wide) || strings.HasPrefix(wide, "../"))
}

func holdsCommand(wide, narrow string) bool {
	return strings.HasPrefix(narrow, wide+" ") && !strings.Contains(narrow, ",") // a comma may start another command
}

// holdsTask knows only a last star, since further words may be further goals.
func holdsTask(wide, narrow string) bool {
	start, starred := strings.CutSuffix(wide, "*")
	rest, found := strings.CutPrefix(narrow, start)
	return starred && found && !strings.Contains(rest, " ")
}

// holdsSecret knows the files in a folder, and the names that fit a name with stars.
func holdsSecret(wide, narrow string) bool {
	const plain = text.Lowercase + text.Digits + "._-*/"
	if !text.ConsistsOf(wide+narrow, plain) || strings.Contains(narrow, "..") {
		return false
	}
	if strings.Contains(wide, "/") {
		return strings.HasPrefix(narrow, strings.TrimSuffix(wide, "/")+"/")
	}
	matches, _ := path.Match(wide, narrow) // plain characters make a valid pattern
	return matches
}
