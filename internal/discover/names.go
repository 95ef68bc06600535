package discover

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/text"
)

const (
	routineWords = "test tests spec unit e2e coverage cover bench benchmark build compile bundle all ci verify validate check checks " +
		"lint linter vet clippy typecheck types tsc format fmt prettier eslint biome mypy ruff pytest shellcheck doc docs generate gen codegen"
	// otherWords take a name out of the routine: the script never ends, or it sets the machine up.
	otherWords   = "watch serve server start preview open view install setup clean"
	harmfulWords = "deploy publish release ship upload push send destroy drop reset wipe purge nuke migrate"
)

// wordsOf splits a name such as test:e2e, type-check or buildDocs.
func wordsOf(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isRoutine(name string) bool {
	has := func(list string) bool {
		return slices.ContainsFunc(wordsOf(name), func(word string) bool { return text.IsOneOf(word, list) })
	}
	return has(routineWords) && !has(otherWords)
}

// harmfulWord returns the word by which a name says that it does harm, or "". In build:release, a release is a kind of build.
func harmfulWord(name string) string {
	words := wordsOf(name)
	for _, word := range words {
		if text.IsOneOf(word, harmfulWords) && (word != "release" || !text.IsOneOf(words[0], "build compile test check")) {
			return word
		}
	}
	return ""
}

// isPlain reports whether a name is one word of a policy's entry, and no pattern or flag.
func isPlain(name string) bool {
	const longest = 100
	isSpecial := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:/", r)
	}
	return name != "" && len(name) <= longest && !strings.ContainsAny(name[:1], "-_.:/") && !strings.ContainsFunc(name, isSpecial)
}

// matches reports whether a name fits a pattern, in which a run of stars is any text.
func matches(pattern, name string) bool {
	prefix, rest, wild := strings.Cut(pattern, "*")
	if !wild {
		return pattern == name
	}
	name, fits := strings.CutPrefix(name, prefix)
	return fits && strings.HasSuffix(name, rest[strings.LastIndexByte(rest, '*')+1:])
}

// SoundsHarmful reports whether a command's words alone say that it deploys, publishes, sends or destroys.
func SoundsHarmful(command string) bool {
	return slices.ContainsFunc(strings.Fields(command), func(word string) bool { return harmfulWord(word) != "" })
}
