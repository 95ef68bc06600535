package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// gitRefFilter chooses and prints references.
var gitRefFilter = Options{
	Flags: []Flag{
		{Names: "--contains --no-contains --merged --no-merged --points-at", Value: Text, Arity: IfPresent, Role: gitLists},
		{Names: "--format --sort", Value: Source, Role: GitFormat},
		{Names: "--color", Value: Text, Arity: Attached},
		{Names: "--no-color --ignore-case --omit-empty"},
	},
}

var gitBranch = &Command{
	Name:    "branch",
	Summary: "list branches",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-l --list", Role: gitLists},
		{Names: "-a --all -r --remotes -v --verbose -q --quiet -i --show-current --no-abbrev --no-column"},
		{Names: "--abbrev --column", Value: Text, Arity: Attached},
		{Names: "--remote", does: program.LaterForm}, // a common abbreviation of --remotes
	},
	Forbidden: []Forbidden{
		{Names: "-d -D --delete", Code: reason.FlagWrites, Does: "delete a branch"},
		{Names: "-m -M --move -c -C --copy -f --force -t --track --no-track --create-reflog", Code: reason.FlagWrites, Does: "create or move a branch"},
		{Names: "-u --set-upstream-to --unset-upstream --edit-description", Code: reason.FlagWrites, Does: "change a branch's settings"},
	},
	Shared: []*Options{&gitRefFilter, &gitUsage},
	Rest:   Text,
	Check:  checkOnlyLists,
}

var gitTag = &Command{
	Name:    "tag",
	Summary: "list tags",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-l --list", Role: gitLists},
		{Names: "-n", Value: Number, Arity: Attached, Role: gitLists},
		{Names: "-i --no-column"},
		{Names: "--column", Value: Text, Arity: Attached},
	},
	Forbidden: []Forbidden{
		{Names: "-d --delete", Code: reason.FlagWrites, Does: "delete a tag"},
		{Names: "-a --annotate -m --message -F --file -e --edit -s --sign -u --local-user -f --force", Code: reason.FlagWrites, Does: "create a tag"},
		{Names: "-v --verify", Code: reason.FlagRuns, Does: "run gpg or ssh-keygen"},
	},
	Shared: []*Options{&gitRefFilter, &gitUsage},
	Rest:   Text,
	Check:  checkOnlyLists,
}

func checkOnlyLists(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		// Git takes -n-1, or a count that overflows to it, for no -n at all.
		if count := use.Value; use.Name == "-n" && (count.Unknown || len(count.Text) > 6 || !text.ConsistsOf(count.Text, text.Digits)) {
			return []reason.Finding{reason.BadArgument.At(use.Span, "%s passes only if the value of -n is a plain count of lines", call.Name)}
		}
	}
	if len(call.Operands) == 0 || call.Has(gitLists) {
		return nil
	}
	name := call.Operands[0]
	return []reason.Finding{reason.OperandWrites.At(name.Span, "%s would create %s", call.Name, name.Text).WithHint("add --list to look it up")}
}

var gitForEachRef = &Command{
	Name:    "for-each-ref",
	Summary: "list references in any format",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-s --shell -p --perl --python --tcl --include-root-refs"},
		{Names: "--count", Value: Number},
		{Names: "--exclude --start-after", Value: Text},
	},
	Shared: []*Options{&gitRefFilter, &gitUsage},
	Rest:   Text,
}

var gitShowRef = &Command{
	Name:    "show-ref",
	Summary: "list references with their ids",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--head --heads --branches --tags --verify --exists -d --dereference -q --quiet"},
		{Names: "-s --hash --abbrev", Value: Number, Arity: Attached},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Text,
}

var gitSymbolicRef = &Command{
	Name:    "symbolic-ref",
	Summary: "print what a symbolic reference points to",
	Style:   Permuted,
	Flags:   []Flag{{Names: "-q --quiet --short --recurse --no-recurse"}},
	Forbidden: []Forbidden{
		{Names: "-d --delete -m", Code: reason.FlagWrites, Does: "change the reference"},
	},
	Shared:   []*Options{&gitUsage},
	Operands: []Kind{Text, Text},
	Check: func(call *Call) []reason.Finding {
		if len(call.Operands) < 2 {
			return nil
		}
		return []reason.Finding{reason.OperandWrites.At(call.Operands[1].Span, "a second name makes %s move %s", call.Name, call.Operands[0].Text)}
	},
}

var gitCheckRefFormat = &Command{
	Name:     "check-ref-format",
	Summary:  "tell whether a name is valid for a reference",
	Flags:    []Flag{{Names: "--branch --normalize --allow-onelevel --no-allow-onelevel --refspec-pattern"}},
	Shared:   []*Options{&gitUsage},
	Operands: []Kind{Text},
}

var gitDescribe = &Command{
	Name:    "describe",
	Summary: "name a commit after the nearest tag",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--all --tags --contains --long --always --first-parent --exact-match --debug"},
		{Names: "--abbrev --dirty --broken", Value: Text, Arity: Attached},
		{Names: "--candidates", Value: Number},
		{Names: "--match --exclude", Value: Text},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Revision,
}

var gitNameRev = &Command{
	Name:    "name-rev",
	Summary: "name commits after references",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--name-only --tags --all --always --no-undefined --annotate-stdin"},
		{Names: "--refs --exclude", Value: Text},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Revision,
}

var gitRevParse = &Command{
	Name:    "rev-parse",
	Summary: "print ids, names and the repository's folders",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--verify -q --quiet --symbolic --symbolic-full-name --all --not --sq --revs-only --no-revs --flags --no-flags"},
		{Names: "--show-toplevel --show-prefix --show-cdup --git-dir --absolute-git-dir --git-common-dir"},
		{Names: "--is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository --show-ref-format --local-env-vars"},
		{Names: "--short --abbrev-ref --path-format --show-object-format --branches --tags --remotes --glob --exclude --disambiguate", Value: Text, Arity: Attached},
		{Names: "--git-path", Value: Text},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Revision,
	Check:  checkRevisionFlags,
}
