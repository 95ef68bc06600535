package world

import "strings"

// A signature has a bit for each pair of neighbouring bytes in a name, and for its
// first and last. A glob cannot match a name that lacks a bit of its literal parts.
type signature uint64

// edge stands before and after a name.
const edge = '/'

func (s signature) covers(other signature) bool { return other&^s == 0 }

func pairBit(a, b byte) signature {
	const goldenRatio = 0x9e3779b1 // spreads the pairs over the top six bits
	return 1 << ((uint32(a)<<8 | uint32(b)) * goldenRatio >> 26)
}

func signatureOf(name string) (s signature) {
	last := byte(edge)
	for i := range len(name) {
		s, last = s|pairBit(last, name[i]), name[i]
	}
	return s | pairBit(last, edge)
}

// globSignature returns bits that every match of one component has. It reads no further than a bracket or a brace.
func globSignature(glob string) (s signature) {
	if glob == "" {
		return 0
	}
	last, literal := byte(edge), true
	for _, c := range []byte(glob + string(edge)) {
		switch c {
		case '[', '{':
			return s
		case '*', '?', '\\':
			literal = false
		default:
			if literal {
				s |= pairBit(last, c)
			}
			last, literal = c, true
		}
	}
	return s
}

// lastComponents returns the last two components of a glob. Each is empty where it cannot be told.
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

// alternatives spells out *.{pem,key}, so that each has a signature of its own.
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
