package allowlist

import (
	"slices"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// grepEntry covers ugrep too, which Claude Code runs as grep. -J, -M and -O are
// left out: they take a value there and none on BSD.
var grepEntry = &Command{
	Name:    "grep egrep fgrep ggrep",
	Summary: "print the lines that match a pattern",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-e --regexp", Value: Text, Role: GivesFirstOperand},
		{Names: "-f --file", Value: File, Role: GivesFirstOperand},
		{Names: "-E --extended-regexp -F --fixed-strings -G --basic-regexp -P --perl-regexp", Role: Narrows},
		{Names: "-i --ignore-case --no-ignore-case -w --word-regexp -x --line-regexp", Role: Narrows},
		{Names: "-v --invert-match", Role: Narrows, does: program.Inverts},
		{Names: "-a --text -I -U --binary -s --no-messages -H --with-filename -n --line-number --line-buffered", Role: Narrows},
		{Names: "--binary-files -D --devices", Value: Text, Role: Narrows},
		{Names: "-m --max-count", Value: Number, Role: Narrows},

		{Names: "-r --recursive", Role: Recurses},
		{Names: "-d --directories", Value: Source, Role: Recurses},
		{Names: BareNumber, Role: Recurses}, // lines of context, but to ugrep a depth to search to
		{Names: "-R --dereference-recursive -S", Role: FollowsLinks},
		{Names: "--include", Value: Text, Role: Includes},
		{Names: "--exclude", Value: Text, Role: Excludes},
		{Names: "--exclude-dir", Value: Text, Role: ExcludesDirs},
		{Names: "--exclude-from", Value: File, Role: Selects},
		{Names: "--include-dir", Value: Text, Role: Selects},

		{Names: "-l --files-with-matches -L --files-without-match", Role: ListsPaths},
		{Names: "--null -Z", Role: EndsWithNUL},
		{Names: "-c --count -q --quiet --silent", does: program.Withholds},
		{Names: "-b --byte-offset -h --no-filename -o --only-matching"},
		{Names: "-T --initial-tab -z --null-data -y -p --no-group-separator -V --version --help"},
		{Names: "-A --after-context -B --before-context -C", Value: Number},
		{Names: "--context", Value: Number, Role: valueOrOperand},
		{Names: "--group-separator", Value: Text, Arity: Attached, Role: valueJoined},
		{Names: "--color --colour", Value: Text, Arity: Attached},
		{Names: "--label", Value: Text},
	},
	Forbidden: []Forbidden{
		{Names: "--filter --pager --view -Q --query", Code: reason.FlagRuns, Does: "run another program, if it is ugrep"},
		{Names: "--config", Code: reason.FlagRuns, Does: "take flags such as --filter from a file, if it is ugrep"},
		{Names: "--save-config", Code: reason.FlagWrites, Does: "write a file, if it is ugrep"},
		{Names: "--from", Code: reason.FlagReads, Does: "search the files named in a file, if it is ugrep"},
	},
	Operands: []Kind{Text},
	Rest:     Tree,
	Env:      []string{"GREP_OPTIONS", "POSIXLY_CORRECT"},
	Helpers:  []string{"grep"}, // egrep and fgrep are scripts
	Check:    checkGrep,
	Behavior: program.Behavior{Model: program.Grep, Input: program.WithoutFile, Output: program.SomeLines, OutputWith: "-v -i -e -E -F -w -x"},
}

// checkGrep also judges `--context 3` as BSD grep reads it: the count is an
// operand, so either it or the pattern names one more file.
func checkGrep(call *Call) []reason.Finding {
	findings := checkValues(call)
	for _, use := range call.Uses(valueOrOperand) {
		if !use.Detached {
			continue
		}
		asFiles := []Value{use.Value}
		if len(call.Operands) > 0 && call.Operands[0].Kind == Text {
			asFiles = append(asFiles, call.Operands[0])
		}
		// One more file would hide that a search with none takes the working folder.
		namesFile := slices.ContainsFunc(call.Operands, func(operand Value) bool { return operand.Kind == Tree && !operand.Loose })
		mayTakeFolder := !namesFile && call.Has(Recurses, FollowsLinks, Includes, Selects)
		if mayTakeFolder || text.IsDashed(use.Value.Text) || slices.ContainsFunc(asFiles, func(v Value) bool { return v.Unknown }) {
			findings = append(findings, valueDisputed(call, use, "write "+use.Name+"=VALUE"))
			continue
		}
		for _, value := range asFiles {
			call.Stray = append(call.Stray, Value{Arg: value.Arg, Kind: Tree})
		}
	}
	return findings
}

// rgEntry gives the kind Source to what selects files, since that is handed to rg --files.
var rgEntry = &Command{
	Name:    "rg",
	Summary: "search the files that are not hidden or ignored",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-e --regexp", Value: Text, Role: GivesFirstOperand},
		{Names: "-f --file", Value: File, Role: GivesFirstOperand},
		{Names: "--files", Role: GivesFirstOperand},
		{Names: "-F --fixed-strings --no-fixed-strings -P --pcre2 --no-pcre2 --auto-hybrid-regex --no-auto-hybrid-regex", Role: Narrows},
		{Names: "-i --ignore-case -s --case-sensitive -S --smart-case -w --word-regexp -x --line-regexp", Role: Narrows},
		{Names: "-v --invert-match --no-invert-match -U --multiline --no-multiline --multiline-dotall --no-multiline-dotall", Role: Narrows},
		{Names: "--unicode --no-unicode --pcre2-unicode --no-pcre2-unicode --no-encoding --stop-on-nonmatch", Role: Narrows},
		{Names: "-a --text --no-text --binary --no-binary --mmap --no-mmap --no-config --no-pre --no-search-zip", Role: Narrows},
		{Names: "--messages --no-messages --ignore-messages --no-ignore-messages --sort-files --no-sort-files", Role: Narrows},
		{Names: "-n --line-number -N --no-line-number -H --with-filename --no-heading", Role: Narrows},
		{Names: "--line-buffered --no-line-buffered --block-buffered --no-block-buffered", Role: Narrows},
		{Names: "-m --max-count -j --threads --max-filesize --dfa-size-limit --regex-size-limit", Value: Number, Role: Narrows},
		{Names: "-E --encoding --sort --sortr", Value: Text, Role: Narrows},
		{Names: "--engine", Value: Source, Role: valueApart},

		{Names: "-L --follow", Role: FollowsLinks},
		{Names: "-. --hidden --no-hidden --no-follow --one-file-system --no-one-file-system", Role: Selects},
		{Names: "-u --unrestricted --no-ignore", Role: SkipsIgnoreFiles},
		{Names: "--ignore --ignore-dot --ignore-exclude --ignore-global --ignore-parent --ignore-vcs", Role: ReadsIgnoreFiles},
		{Names: "--no-ignore-dot --no-ignore-exclude --no-ignore-global --no-ignore-parent --no-ignore-vcs", Role: Selects},
		{Names: "--ignore-files --no-ignore-files --require-git --no-require-git", Role: Selects},
		{Names: "--glob-case-insensitive --no-glob-case-insensitive", Role: Selects},
		{Names: "--ignore-file-case-insensitive --no-ignore-file-case-insensitive", Role: Selects},
		{Names: "-g --glob --iglob -t --type -T --type-not --type-add --type-clear", Value: Source, Role: Selects},
		{Names: "-d --max-depth --maxdepth", Value: Number, Role: Selects},
		{Names: "--ignore-file", Value: File, Role: Selects},
		{Names: "--debug --trace", Role: QuotesIgnoreFiles},

		{Names: "-l --files-with-matches --files-without-match", Role: ListsPaths},
		{Names: "-0 --null", Role: EndsWithNUL},
		{Names: "-c --count --count-matches", Role: searchesAnyway, does: program.Withholds},
		{Names: "--json", Role: searchesAnyway},
		{Names: "-b --byte-offset --no-byte-offset --column --no-column --include-zero --no-include-zero"},
		{Names: "--heading -I --no-filename -o --only-matching --passthru --passthrough -p --pretty --vimgrep"},
		{Names: "-q --quiet", does: program.Withholds},
		{Names: "--no-json --stats --no-stats --trim --no-trim --max-columns-preview --no-max-columns-preview"},
		{Names: "--crlf --no-crlf --null-data --no-context-separator"},
		{Names: "--type-list --pcre2-version -V --version -h --help"},
		{Names: "-A --after-context -B --before-context -C --context -M --max-columns", Value: Number},
		{Names: "-r --replace --color --colors --path-separator --hyperlink-format --generate", Value: Text},
		{Names: "--context-separator --field-context-separator --field-match-separator --pre-glob", Value: Text},
	},
	Forbidden: []Forbidden{
		{Names: "--pre", Code: reason.FlagRuns, Does: "run a program on each file"},
		{Names: "--hostname-bin", Code: reason.FlagRuns, Does: "run a program to learn the host's name"},
		{Names: "-z --search-zip", Code: reason.FlagRuns, Does: "run the decompressors that it finds on PATH"},
	},
	Operands: []Kind{Text},
	Rest:     Tree,
	Env:      []string{"RIPGREP_CONFIG_PATH"},
	Check:    checkRipgrep,
	Behavior: program.Behavior{Misuses: rgMisuses, Model: program.Ripgrep, Does: program.ReadsSettings, Input: program.WithoutFile, Output: program.SomeLines, OutputWith: "-v -i -e -F -w -x"},
}

// searchesAnyway marks the flags that, like -l, turn rg 14's --files back into a search.
const searchesAnyway Role = "searches-anyway"

func checkRipgrep(call *Call) []reason.Finding {
	findings := checkValues(call)
	if !slices.ContainsFunc(call.Flags, func(use Use) bool { return use.Name == "--files" }) {
		return findings
	}
	for _, use := range call.Uses(searchesAnyway, ListsPaths) {
		findings = append(findings,
			reason.BadArgument.At(use.Span, "versions of rg disagree on whether --files with %s lists or searches", use.Name).
				WithHint("drop one of the two"))
	}
	return findings
}
