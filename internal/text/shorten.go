package text

import "strings"

// Shorten returns s on one line of at most limit characters. It cuts between words where it can, and marks the cut.
func Shorten(s string, limit int) string {
	var kept []rune
	for word := range strings.FieldsSeq(s) {
		if kept != nil {
			kept = append(kept, ' ')
		}
		for _, r := range word {
			if kept = append(kept, r); len(kept) > limit {
				cut := string(kept[:limit-1])
				if space := strings.LastIndexByte(string(kept[:limit]), ' '); space > len(cut)/2 {
					cut = cut[:space]
				}
				return cut + "…"
			}
		}
	}
	return string(kept)
}
