package program

import "strings"

// AnyProgram stands in an example for a program, script or package of the caller's choosing.
const AnyProgram = "any-program"

// AnyCode stands in an example for inline code of the caller's choosing.
const AnyCode = "any_code()"

// MisusesOf returns the arguments of the misuses that hold for one of the entry's programs.
func (b Behavior) MisusesOf(name string) []string {
	name = strings.TrimSuffix(name, ".exe")
	var all []string
	for _, misuse := range b.Misuses {
		if only, arguments, limited := strings.Cut(misuse, ": "); !limited {
			all = append(all, misuse)
		} else if only == name {
			all = append(all, arguments)
		}
	}
	return all
}
