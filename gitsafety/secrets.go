package gitsafety

import "github.com/rocheck/rocheck/reason"

// A preciseProject distinguishes using only a secret's name, and reading the file on the disk, from any other use. What
// git takes from its history or its index is judged by name alone.
type preciseProject interface {
	CheckName(dir, name string, at reason.Span) []reason.Finding
	CheckRead(dir, name string, at reason.Span) []reason.Finding
	HoldsNoSecret(file string) bool
}

// judgeOperand is judgePath for an operand, of which the command may use only the name.
func (v *visit) judgeOperand(dir, name string, at reason.Span) []reason.Finding {
	project, precise := v.Project.(preciseProject)
	switch {
	case !precise || v.added || name == "" || name == "-":
	case v.usesOnlyNames():
		return project.CheckName(dir, name, at)
	case v.is("grep"): // each file that it searches is judged again, with the place that it comes from
		return project.CheckRead(dir, name, at)
	}
	return v.judgePath(dir, name, at)
}

// usesOnlyNames reports whether the command prints nothing about the contents of its paths.
func (c command) usesOnlyNames() bool {
	return c.is("check-ignore", "check-attr", "ls-files", "ls-tree") ||
		c.is("status", "log") && !c.printsPatch() && !c.has("-S -G -L "+ignoringChanges)
}

// holdsNoSecret reports whether the file on the disk is a secret by name only, and the project allows for that.
func (v *visit) holdsNoSecret(file string) bool {
	project, precise := v.Project.(preciseProject)
	return precise && project.HoldsNoSecret(file)
}
