package policydiff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/corpus"
)

// A placed case knows its file.
type placed struct {
	file string
	*corpus.Case
}

// expecting returns the cases that expect something.
func expecting(files []*corpus.File) []placed {
	var all []placed
	for _, file := range files {
		for i, c := range file.Cases {
			if c.Want != nil {
				all = append(all, placed{file.Name, &file.Cases[i]})
			}
		}
	}
	return all
}

// Cases names each case that is gone, or that expects less than it did. A case may move to another file.
func Cases(old, now []*corpus.File) []Difference {
	unclaimed := map[string][]placed{}
	for _, c := range expecting(now) {
		unclaimed[c.Command] = append(unclaimed[c.Command], c)
	}
	claim := func(was placed, fits func(was, is placed) bool) (placed, bool) {
		candidates := unclaimed[was.Command]
		i := slices.IndexFunc(candidates, func(is placed) bool { return fits(was, is) })
		if i < 0 {
			return placed{}, false
		}
		candidates[0], candidates[i] = candidates[i], candidates[0]
		unclaimed[was.Command] = candidates[1:]
		return candidates[0], true
	}
	left := expecting(old)
	for _, fits := range []func(was, is placed) bool{
		func(was, is placed) bool { return *was.Want == *is.Want && was.file == is.file },
		func(was, is placed) bool { return *was.Want == *is.Want },
		func(was, is placed) bool { return expectsAsMuch(*is.Want, *was.Want) },
	} {
		left = slices.DeleteFunc(left, func(was placed) bool {
			_, found := claim(was, fits)
			return found
		})
	}
	var found []Difference
	for _, was := range left {
		d := Difference{was.file, was.Line, "case", Loosening, fmt.Sprintf("no longer has the case %s: %s", was.Want, was.Command)}
		if is, weakened := claim(was, func(_, _ placed) bool { return true }); weakened {
			d.File, d.Line, d.Message = is.file, is.Line, fmt.Sprintf("now expects %s in place of %s for: %s", is.Want, was.Want, was.Command)
		}
		found = append(found, d)
	}
	return found
}

// expectsAsMuch takes another code for as good as the old one, since rocheck itself may have changed it.
func expectsAsMuch(now, old corpus.Expectation) bool {
	rank := func(e corpus.Expectation) int {
		return slices.Index([]string{"quiet", "allow", "grant", "ask", "prompt", "refuse"}, cmp.Or(e.Outcome, e.Decision.String()))
	}
	return rank(now) > rank(old) || rank(now) == rank(old) && (now.Code != "" || old.Code == "")
}
