package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// gitWalk chooses commits.
var gitWalk = Options{
	Flags: []Flag{
		{Names: BareNumber, Role: GitLimits},
		{Names: "-n --max-count --skip", Value: Number, Role: GitLimits},
		{Names: "--since --after --until --before --since-as-filter --author --committer --grep --grep-reflog --glob --exclude", Value: Text, Role: GitSelects},
		{Names: "--branches --tags --remotes --no-walk --ancestry-path --min-parents --max-parents", Value: Text, Arity: Attached, Role: GitSelects},
		{Names: "--all --reflog --not --do-walk --single-worktree --ignore-missing -g --walk-reflogs --boundary --merge", Role: GitSelects},
		{Names: "--all-match --invert-grep -i --regexp-ignore-case --basic-regexp -E --extended-regexp -F --fixed-strings -P --perl-regexp", Role: GitSelects},
		{Names: "--merges --no-merges --no-min-parents --no-max-parents --first-parent --exclude-first-parent-only", Role: GitSelects},
		{Names: "--cherry --cherry-mark --cherry-pick --left-only --right-only --parents --children", Role: GitSelects},
		{Names: "--simplify-by-decoration --simplify-merges --show-pulls --full-history --dense --sparse --remove-empty", Role: GitSelects},
		{Names: "--date-order --author-date-order --topo-order --reverse", Role: GitSelects},
	},
	Forbidden: []Forbidden{
		{Names: "--stdin", Code: reason.FlagReads, Does: "take revisions and paths from its input"},
		{Names: "--alternate-refs", Code: reason.FlagRuns, Does: "run core.alternateRefsCommand"},
	},
}

// gitPretty says how a commit is printed.
var gitPretty = Options{
	Flags: []Flag{
		{Names: "--pretty --format", Value: Source, Arity: Attached, Role: GitFormat},
		{Names: "--oneline", Role: GitFormat},
		{Names: "--date", Value: Text},
		{Names: "--encoding", Value: Text, Role: GitSelects},
		{Names: "--abbrev --color --expand-tabs --show-linear-break", Value: Text, Arity: Attached},
		{Names: "--abbrev-commit --no-abbrev-commit --no-abbrev --no-color --no-expand-tabs --relative-date --left-right --graph --no-show-signature"},
	},
	Forbidden: []Forbidden{
		{Names: "--show-signature", Code: reason.FlagRuns, Does: "run gpg or ssh-keygen"},
	},
}

// gitLogOnly is what log, show and reflog add to gitPretty.
var gitLogOnly = Options{
	Flags: []Flag{
		{Names: "--decorate", Value: Text, Arity: Attached, Role: GitSelects},
		{Names: "--decorate-refs --decorate-refs-exclude", Value: Text, Role: GitSelects},
		{Names: "--notes --show-notes", Value: Text, Arity: Attached, Role: GitSelects},
		{Names: "--no-decorate --clear-decorations --no-notes --mailmap --no-mailmap --use-mailmap --no-use-mailmap", Role: GitSelects},
		{Names: "--follow --no-follow --full-diff -m --no-diff-merges --root", Role: GitSelects},
		{Names: "--source --log-size"},
		{Names: "-q", Role: GitSummary},
	},
	Forbidden: []Forbidden{
		{Names: "--remerge-diff", Code: reason.FlagRuns, Does: "redo merges, with their merge drivers", Hint: "--cc shows how conflicts were resolved"},
	},
}

// gitCompare compares files without printing their contents.
var gitCompare = Options{
	Flags: []Flag{
		{Names: "-s --no-patch --quiet --raw --numstat --shortstat --summary --compact-summary --name-only --name-status", Role: GitSummary},
		{Names: "--stat -X --dirstat --dirstat-by-file", Value: Text, Arity: Attached, Role: GitSummary},
		{Names: "-M --find-renames -C --find-copies -B --break-rewrites", Value: Text, Arity: Attached, Role: GitSelects},
		{Names: "--no-renames --find-copies-harder --rename-empty --no-rename-empty -R -a --text", Role: GitSelects},
		{Names: "--ignore-submodules", Value: Text, Arity: Attached, Role: GitSelects},
		{Names: "--color --abbrev --relative", Value: Text, Arity: Attached},
		{Names: "-z -r -t --no-color --no-abbrev --no-relative --exit-code --full-index --cumulative --no-ext-diff --no-textconv"},
		{Names: "-w --ignore-all-space -b --ignore-space-change --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines"},
		{Names: "--minimal --patience --histogram --indent-heuristic --no-indent-heuristic"},
	},
	Forbidden: []Forbidden{
		{Names: "--output", Code: reason.FlagWrites, Does: "write a file", Hint: "drop it to print the patch"},
		{Names: "--ext-diff --textconv", Code: reason.FlagRuns, Does: "run the configured diff programs"},
	},
}

// gitPatch prints contents.
var gitPatch = Options{
	Flags: []Flag{
		{Names: "-p -u --patch --patch-with-raw --patch-with-stat --binary --check", Role: GitPatch},
		{Names: "-U --unified", Value: Number, Arity: Attached, Role: GitPatch},
		{Names: "--word-diff --color-words --color-moved", Value: Text, Arity: Attached},
		{Names: "--submodule", Value: Source, Arity: Attached},
		{Names: "-W --function-context -D --irreversible-delete --no-prefix --default-prefix --no-color-moved --no-color-moved-ws"},
	},
}

// gitCompareValues are the diff flags whose value may be the next word. They
// stand apart because git stash show takes that word for the stash.
var gitCompareValues = Options{
	Flags: []Flag{
		{Names: "-S -G --diff-filter --find-object", Value: Text, Role: GitSelects},
		{Names: "--pickaxe-all --pickaxe-regex", Role: GitSelects},
		{Names: "-l", Value: Number, Role: GitSelects},
		{Names: "--stat-width --stat-name-width --stat-graph-width --stat-count", Value: Number, Role: GitSummary},
		{Names: "--inter-hunk-context", Value: Number},
		{Names: "-I --ignore-matching-lines --diff-algorithm --anchored --word-diff-regex --color-moved-ws --ws-error-highlight", Value: Text},
		{Names: "--src-prefix --dst-prefix --line-prefix --output-indicator-new --output-indicator-old --output-indicator-context", Value: Text},
		{Names: "-O", Value: File},
	},
}

// gitLogPatch prints contents in ways that only commits have.
var gitLogPatch = Options{
	Flags: []Flag{
		{Names: "-c --cc --dd", Role: GitMergePatch},
		{Names: "--diff-merges", Value: Source, Role: GitMergePatch},
		{Names: "-L", Value: Source},
	},
}

// checkRevisionFlags refuses what git's revision parser reads otherwise than
// getopt. It works in passes, so that in "--grep -q --author --output=x" the
// first takes -q away and --output becomes a flag. And it ignores what follows
// the digits in -1S, so that the next word is not a value.
func checkRevisionFlags(call *Call) []reason.Finding {
	var findings []reason.Finding
	for _, use := range call.Flags {
		switch value := use.Value; {
		case use.Name == BareNumber && use.Word != "-"+value.Text:
			findings = append(findings, reason.BadArgument.At(use.Span, "%s does not bundle a count with other flags", call.Name).
				WithHint("give -"+value.Text+" as a word of its own"))
		case use.Detached && (strings.HasPrefix(value.Text, "-") || value.Unknown && value.Text == ""):
			findings = append(findings, reason.BadArgument.At(value.Span, "%s may take this value of %s for a flag", call.Name, use.Name).
				WithHint("attach it to the flag, as in --grep=-x or -S-x"))
		}
	}
	return findings
}
