package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// gitConfigRead says where settings are read from, and how they are printed.
var gitConfigRead = Options{
	Flags: []Flag{
		{Names: "--global --system --local --worktree --includes --no-includes", Role: GitSelects},
		{Names: "-f --file", Value: File, Role: GitSelects},
		{Names: "-z --null --name-only --show-origin --show-scope --show-names --fixed-value --bool --int --bool-or-int --path --expiry-date"},
		{Names: "-t --type --default", Value: Text},
	},
	Forbidden: []Forbidden{
		{Names: "--blob", Code: reason.FlagReads, Does: "print an object that no path names", Hint: "use git show REVISION:PATH"},
	},
}

var gitConfig = &Command{
	Name:    "config",
	Summary: "print settings",
	Style:   Leading, // in "git config KEY --get", the flag is the value to store
	Bare:    true,
	Flags:   []Flag{{Names: "-l --list --get --get-all --get-regexp --get-urlmatch", Role: gitLists}},
	Forbidden: []Forbidden{
		{Names: "--add --replace-all --unset --unset-all --rename-section --remove-section -e --edit", Code: reason.FlagWrites, Does: "change the configuration"},
		{Names: "edit remove-section rename-section set unset", Code: reason.CommandWrites, Does: "change the configuration"},
	},
	Shared:   []*Options{&gitConfigRead, &gitUsage},
	Operands: []Kind{Source, Text, Text},
	Check: func(call *Call) []reason.Finding {
		if len(call.Operands) < 2 || call.Has(gitLists) {
			return nil
		}
		return []reason.Finding{reason.OperandWrites.At(call.Operands[1].Span, "%s would store this as the value of %s", call.Name, call.Operands[0].Text).
			WithHint("to read the setting, put every flag before its name")}
	},
	Subcommands: []*Command{gitConfigGet, gitConfigList},
}

var gitConfigGet = &Command{
	Name:     "get",
	Summary:  "print one setting",
	Style:    Leading,
	Flags:    []Flag{{Names: "--all --regexp"}, {Names: "--value --url", Value: Text}},
	Shared:   []*Options{&gitConfigRead, &gitUsage},
	Operands: []Kind{Source},
	Behavior: program.Behavior{Model: program.Git},
}

var gitConfigList = &Command{
	Name:     "list",
	Summary:  "print every setting",
	Shared:   []*Options{&gitConfigRead, &gitUsage},
	Behavior: program.Behavior{Model: program.Git},
}

var gitRemote = &Command{
	Name:    "remote",
	Summary: "list the remotes",
	others:  gitRemoteOthers,
	Bare:    true,
	Flags:   []Flag{{Names: "-v --verbose"}},
	Shared:  []*Options{&gitUsage},
	Forbidden: []Forbidden{
		{Names: "add remove rename rm set-branches set-head set-url", Code: reason.CommandWrites, Does: "change the remotes"},
		{Names: "prune update", Code: reason.CommandNetwork, Does: "contact the remote"},
		{Names: "show", Code: reason.CommandNetwork, Does: "contact the remote", Hint: "git remote -v and git branch -r read what is known locally"},
	},
	Subcommands: []*Command{{
		Name:     "get-url",
		Summary:  "print a remote's address",
		Style:    Permuted,
		Flags:    []Flag{{Names: "--push --all"}},
		Shared:   []*Options{&gitUsage},
		Operands: []Kind{Source},
	}, {Name: "show", Summary: "with no name, list the remotes", Behavior: gitLater}},
}
