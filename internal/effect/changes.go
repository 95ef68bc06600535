package effect

import (
	"iter"
	"path"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// These bound the work of comparing a line's steps with its changes. The unit is one comparison.
const (
	maxWork   = 1_000_000
	routeWork = 20 // the cost of following a copy back to its source
)

// A changeIndex finds the effects that write or delete a known target.
// Paths are in lower case, since a file system may not tell cases apart.
type changeIndex struct {
	all      []int
	at       map[string][]int // by their target
	below    map[string][]int // by each folder above their target
	settings []int            // those that may change the settings of git or of a search
}

func (c *changeIndex) add(change Effect, index int) {
	target := strings.ToLower(change.Target)
	c.all, c.at[target] = append(c.all, index), append(c.at[target], index)
	for folder := range above(target) {
		c.below[folder] = append(c.below[folder], index)
	}
	if maySetUpTools(change) {
		c.settings = append(c.settings, index)
	}
}

// of returns the changes of one path.
func (c *changeIndex) of(file string) []int {
	return c.at[strings.ToLower(file)]
}

// near returns the changes to a path, to the folders above it and to everything below it.
func (c *changeIndex) near(file string) [][]int {
	file = strings.ToLower(file)
	lists := [][]int{c.at[file], c.below[file]}
	for folder := range above(file) {
		lists = append(lists, c.at[folder])
	}
	return lists
}

// above yields the folders that hold a real path.
func above(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); folder != file && yield(folder); folder = path.Dir(file) {
			file = folder
		}
	}
}

// otherChanges yields those of the listed changes that other steps make.
func (s *Step) otherChanges(lists ...[]int) iter.Seq[Effect] {
	return func(yield func(Effect) bool) {
		for _, list := range lists {
			for _, i := range list {
				if !s.line.spend(1) || s.line.Effects[i].Step != s && !yield(s.line.Effects[i]) {
					return
				}
			}
		}
	}
}

// anyChange reports whether another step makes one of the listed changes for which matters returns true.
func (s *Step) anyChange(matters func(Effect) bool, lists ...[]int) bool {
	for change := range s.otherChanges(lists...) {
		if matters(change) {
			return true
		}
	}
	return false
}

// spend counts work, and reports whether it may be done. Past the limit the line is incomplete.
func (l *Line) spend(work int) bool {
	if l.work > maxWork {
		return false
	}
	if l.work += work; l.work > maxWork {
		l.Steps[0].Object(reason.TooComplex.At(reason.Span{}, "the command changes too many files that it also uses"))
	}
	return l.work <= maxWork
}
