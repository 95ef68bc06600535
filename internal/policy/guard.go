package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// classes reads the value of guard. A misspelt class is a fault, beside which the others hold.
func (d *decoder) classes(list *tomldoc.Value) []judge.Class {
	classes := each(d.texts(list), func(v *tomldoc.Value) judge.Class {
		return choose(d, v.Line, "guard class", strings.ToLower(strings.TrimSpace(v.Text)), judge.Classes(), className)
	})
	return slices.DeleteFunc(classes, func(c judge.Class) bool { return c == "" })
}

func className(c judge.Class) string { return string(c) }
