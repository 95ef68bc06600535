package world

import "strings"

// This file finds the literal text that every match of a glob must contain. A name is treated as standing between
// slashes, so that text can also say how a match starts or ends.

// A key is a hash of keyLength neighbouring bytes, by which patterns are looked up.
const (
	keyLength = 3
	keyBits   = 10
)

func keyOf(text string) uint32 {
	const goldenRatio = 0x9e3779b1 // spreads the bytes over the top bits
	return (uint32(text[0])<<16 | uint32(text[1])<<8 | uint32(text[2])) * goldenRatio >> (32 - keyBits)
}

// literalOf returns the longest plain text in one component. It reads no further than a bracket or a brace.
func literalOf(glob string) (longest string) {
	if glob == "" {
		return ""
	}
	glob = "/" + glob + "/"
	if group := strings.IndexAny(glob, "[{"); group >= 0 {
		glob = glob[:group]
	}
	for text := range strings.FieldsFuncSeq(glob, func(r rune) bool { return strings.ContainsRune(`*?\`, r) }) {
		if len(text) >= len(longest) {
			longest = text
		}
	}
	return longest
}

// lastComponents returns the last two components of a glob. Each is empty where it is not known.
func lastComponents(glob string) (folder, name string) {
	parts := strings.Split(glob, "/")
	for _, part := range parts {
		// The slash may stand inside a group.
		if len(parts) > 1 && strings.ContainsAny(part, "[{") && !isSimpleGroup(part) || strings.HasSuffix(part, `\`) {
			return "", ""
		}
	}
	if len(parts) > 1 && !strings.Contains(parts[len(parts)-1], "**") {
		folder = parts[len(parts)-2]
	}
	return folder, parts[len(parts)-1]
}

// isSimpleGroup reports whether a component has one pair of brackets or braces, and no escape.
func isSimpleGroup(part string) bool {
	marks := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`[]{}\`, r) {
			return r
		}
		return -1
	}, part)
	return marks == "{}" || marks == "[]"
}

// alternatives expands a glob such as *.{pem,key} into one glob for each choice, so that each has a literal text of its own.
func alternatives(glob string) []string {
	before, rest, found := strings.Cut(glob, "{")
	if !found || !isSimpleGroup(glob) {
		return []string{glob}
	}
	group, after, _ := strings.Cut(rest, "}")
	choices := strings.Split(group, ",")
	for i, choice := range choices {
		choices[i] = before + choice + after
	}
	return choices
}
