// Package corpus reads files of commands with the verdicts expected of them,
// judges each in a scratch project that the file describes, and compares runs.
//
// A corpus file is a txtar archive, whose comment holds the cases and whose files
// are the project:
//
//	# Templates are no secret.
//	allow: cat .env.example
//	ask secret-file: cat .env
//	-- .env --
//	TOKEN=1
//
// JSON lines with "command", "want" and optionally "code" are read too. Both
// formats are described in docs/corpus.md.
//
// A corpus file is data. Judging it runs nothing from it and writes only in a
// scratch folder, and neither the user's policy nor any git configuration of the
// machine takes part.
package corpus

import (
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/judge"
)

// Home and Root stand for the scratch home folder and the project in it,
// wherever a corpus file or its results name a path.
const (
	Home = "/home/user"
	Root = Home + "/project"
)

// A File is a list of cases and the project they are judged in. One that is made
// by hand, not parsed, has an empty project.
type File struct {
	Name  string
	Cases []Case

	// Warnings name the lines that look like cases, but are part of one of the project's files.
	Warnings []string

	layout layout
}

// A Case is one command and what is expected of it.
type Case struct {
	Line    int
	ID      string // from a JSON row, if it has one
	Command string
	Want    *Expectation // nil if the case expects nothing, and so is skipped

	setting *setting // shared by the cases that are judged alike; nil for the defaults
}

func (c *Case) settingOrDefault() setting {
	if c.setting == nil {
		return setting{}
	}
	return *c.setting
}

// A setting is the circumstances that a file declares for a case.
type setting struct {
	profile   *analyzer.Profile // nil leaves it to the run
	policy    analyzer.Policy
	guard     []judge.Class
	deny      []string
	permits   judge.Permits
	dir, root string
	shell     string
	env       []string
}
