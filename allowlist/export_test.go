package allowlist

import "slices"

// Others returns the entries of the programs that do more than read, and of the readers that have forms.
func Others() []*Command {
	return slices.Concat(slices.Concat(otherFamilies[:]...), ghTools)
}
