package text

import "fmt"

// Counted returns a number with its noun: "1 rule", "2 rules".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
