package analyzer

import (
	"path"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

// dialectsOf returns the grammars by which a shell may read a line, or none if it is not modelled.
func dialectsOf(program string) []shell.Dialect {
	switch _, name := path.Split(program); {
	case program == "", name == "bash", name == "zsh":
		return []shell.Dialect{shell.Bash}
	case name == "sh", name == "dash": // sh is dash on some systems and bash on others
		return []shell.Dialect{shell.Bash, shell.POSIX}
	}
	return nil
}

// runSource judges source from each of starts, by every grammar that its shell may use.
func (j *judge) runSource(source, program string, starts []state, in func() *input) {
	outer := j.dialect
	for _, j.dialect = range dialectsOf(program) {
		node, findings := shell.Parse(source, j.dialect)
		if j.Profile != Standard && len(j.scripts) == 0 {
			j.report(checkPlain(source, node)...)
		}
		j.report(findings...)
		if len(j.scripts) == 0 {
			j.report(j.problems...)
		}
		for _, start := range starts {
			j.run(node, start, in())
		}
	}
	j.dialect = outer
}

// checkShell judges the shell that runs the whole line, and what it inherits.
func (j *judge) checkShell() {
	if dialectsOf(j.Shell) == nil {
		j.report(reason.UnknownShell.At(reason.Span{}, "the command would run in %s, whose syntax rocheck does not model", j.Shell).
			WithHint("have the agent use bash or zsh"))
		return
	}
	_, name := path.Split(j.Shell)
	if name != "zsh" && name != "dash" {
		j.checkBashStartup()
	}
	if (name == "" || name == "zsh") && j.project != nil {
		j.checkZshStartup()
	}
}
