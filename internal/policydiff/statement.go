package policydiff

import "slices"

// A sense is what a statement does to the calls that pass.
type sense int

const (
	unordered sense = iota // making it and dropping it may both let more pass
	permits
	restricts
)

// A statement is the least that a file can say: one entry of a list, or one setting.
type statement struct {
	key   string
	value string // in a form that is equal for entries that mean the same
	does  string // in plain words, after "now" or "no longer"
	line  int
	sense sense

	covers func(wide, narrow string) bool // whether one value does all that another does; may be nil
}

// A statements is a set of them.
type statements struct {
	list []statement
	has  map[[2]string]bool
}

func setOf(list []statement) statements {
	set := statements{has: map[[2]string]bool{}}
	for _, s := range list {
		if !set.holds(s) {
			set.list, set.has[[2]string{s.key, s.value}] = append(set.list, s), true
		}
	}
	return set
}

func (set statements) holds(s statement) bool {
	return set.has[[2]string{s.key, s.value}]
}

// imply reports whether the set says all that s does.
func (set statements) imply(s statement) bool {
	return set.holds(s) || s.covers != nil && len(set.list) <= mostEntries &&
		slices.ContainsFunc(set.list, func(wide statement) bool { return wide.key == s.key && s.covers(wide.value, s.value) })
}

// compare adds a difference for each statement that only one side makes. A narrower permission
// in place of a wider one is not a loosening, nor is a restriction that still holds in another way.
func (c *change) compare(before, after, inherited []statement) {
	old, now, around := setOf(before), setOf(after), setOf(inherited)
	lines := map[string]int{}
	for _, s := range slices.Backward(now.list) {
		lines[s.key] = s.line
	}
	for _, s := range old.list {
		if now.holds(s) || s.sense == restricts && (now.imply(s) || around.imply(s)) {
			continue
		}
		if c.now.Exists {
			s.line = lines[s.key]
		}
		c.add(s.line, s.key, loosensIf(s.sense != permits), "no longer %s", s.does)
	}
	for _, s := range now.list {
		switch {
		case old.holds(s):
		case s.sense == permits && old.imply(s):
			c.add(s.line, s.key, Tightening, "still %s", s.does)
		default:
			c.add(s.line, s.key, loosensIf(s.sense != restricts), "now %s", s.does)
		}
	}
}
