package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

var lsEntry = &Command{
	Name:    "ls gls",
	Summary: "list folders",
	Flags: []Flag{
		{Names: "-R --recursive", Role: Recurses},
		{Names: "-L --dereference", Role: FollowsLinks},
		{Names: "-a --all -A --almost-all", Role: Selects},
		{Names: "-d --directory", Role: ListsPaths},
		{Names: "-1 -r --reverse -S -t -c -u -U --group-directories-first", Role: Narrows},
		{Names: "-l -g -n -o -G -h -i -k -s -f -v -X -B -H -Z -C -m -x -F -p -b -q -N -Q"},
		{Names: "-e -O -P -W -@"}, // BSD only
		{Names: "--author --escape --ignore-backups --dired --file-type --full-time --no-group --human-readable --si"},
		{Names: "--dereference-command-line --dereference-command-line-symlink-to-dir --inode --kibibytes --size --context"},
		{Names: "--numeric-uid-gid --literal --hide-control-chars --show-control-chars --quote-name --zero --help --version"},
		{Names: "--color --classify --hyperlink", Value: Text, Arity: Attached},
		{Names: "--block-size --format --hide --ignore --indicator-style --quoting-style --sort --time --time-style", Value: Text},
		{Names: "--tabsize --width", Value: Number},
		// On BSD these take no value, so the next word is a path.
		{Names: "-I -T -w", Value: Path, Arity: IfPresent, Role: valueApart},
	},
	Rest:     Path,
	Check:    checkValues,
	Behavior: program.Behavior{Model: program.List, Input: program.Ignores, KeepsLinksWith: "-l -d -a -A -h -i -n -r -t -S -G --color"},
}

var duEntry = &Command{
	Name:    "du",
	Summary: "add up the space that files take",
	Flags: []Flag{
		{Names: "-L --dereference", Role: FollowsLinks},
		{Names: "-a --all -c --total -s --summarize -S --separate-dirs -l --count-links -x --one-file-system"},
		{Names: "-h --human-readable --si -b --bytes -k -m --apparent-size --inodes -0 --null"},
		{Names: "-D -H --dereference-args -P --no-dereference --help --version"},
		{Names: "-A -g -n -r"}, // BSD only
		{Names: "-d --max-depth -t --threshold", Value: Number},
		{Names: "-B --block-size -I --exclude --time-style", Value: Text},
		{Names: "--time", Value: Text, Arity: Attached},
		{Names: "-X --exclude-from", Value: File},
	},
	Forbidden: []Forbidden{
		{Names: "--files0-from", Code: reason.FlagReads, Does: "measure the paths named in a file"},
	},
	Rest:     Path,
	Behavior: program.Behavior{Model: program.Usage, Input: program.WithoutFile, KeepsLinksWith: "-s -h -k -m -c -a -P"},
}

var treeEntry = &Command{
	Name:    "tree",
	Summary: "draw folders as a tree",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-l", Role: FollowsLinks},
		{Names: "--gitignore", Role: ReadsIgnoreFiles},
		{Names: "--gitfile", Value: File, Role: ReadsIgnoreFiles},
		{Names: "-a -d -f -x --ignore-case --matchdirs --metafirst --prune --noreport"},
		{Names: "-q -N -Q -p -u -g -s -h --si --du -D -F --inodes --device"},
		{Names: "-v -t -c -U -r --dirsfirst --filesfirst -i -A -S -n -C -X -J --nolinks --help --version"},
		// tree takes these values from the next word even inside a bundle: -Io PATTERN FILE writes.
		{Names: "-L", Value: Number, Role: valueApart},
		// busybox's tree has no flags, and tries to list every word as a folder.
		{Names: "-P -I -H -T", Value: Folder, Role: valueApart},
		{Names: "--charset --sort --timefmt", Value: Folder},
		{Names: "--filelimit", Value: Number},
		{Names: "--hintro --houtro", Value: File},
	},
	Forbidden: []Forbidden{
		{Names: "-o", Code: reason.FlagWrites, Does: "write a file", Hint: "drop it to print the tree"},
		{Names: "-R", Code: reason.FlagWrites, Does: "write 00Tree.html into folders", Hint: "drop it: tree recurses anyway"},
		{Names: "--fromfile --fromtabfile", Code: reason.FlagReads, Does: "take its paths from a file"},
	},
	further:  []Flag{{Names: "-o", Value: Output, Role: valueApart}},
	Rest:     Path,
	Check:    checkValues,
	Behavior: program.Behavior{Model: program.Tree, Does: program.ReadsSettings},
}

var diffEntry = &Command{
	Name:    "diff",
	Summary: "compare files or folders",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-r --recursive", Role: Recurses},
		{Names: "-N --new-file -P --unidirectional-new-file --ignore-file-name-case", Role: Selects},
		{Names: "-x --exclude", Value: Text, Role: Excludes},
		{Names: "-X --exclude-from", Value: File},
		{Names: "--from-file --to-file", Value: Tree},
		{Names: "-q --brief", does: program.Withholds},
		{Names: "--normal -s --report-identical-files -c -u -e --ed -f -n --rcs -y --side-by-side " + BareNumber},
		{Names: "--left-column --suppress-common-lines --suppress-blank-empty -p --show-c-function -t --expand-tabs -T --initial-tab"},
		{Names: "-i --ignore-case -E --ignore-tab-expansion -Z --ignore-trailing-space -b --ignore-space-change"},
		{Names: "-w --ignore-all-space -B --ignore-blank-lines -a --text --strip-trailing-cr -d --minimal --speed-large-files"},
		{Names: "--no-dereference --no-ignore-file-name-case --help -v --version"},
		{Names: "-C -U -W --width --tabsize --horizon-lines", Value: Number},
		{Names: "--context --unified", Value: Number, Arity: Attached},
		{Names: "--color", Value: Text, Arity: Attached},
		{Names: "-A --algorithm -L --label -F --show-function-line -I --ignore-matching-lines -D --ifdef -S --starting-file --palette", Value: Text},
		{Names: "--line-format --old-line-format --new-line-format --unchanged-line-format", Value: Text},
		{Names: "--old-group-format --new-group-format --changed-group-format --unchanged-group-format", Value: Text},
	},
	Forbidden: []Forbidden{
		{Names: "-l --paginate", Code: reason.FlagRuns, Does: "run pr on its output", Hint: "drop it"},
	},
	Rest:     Tree,
	Env:      []string{"POSIXLY_CORRECT"},
	Behavior: program.Behavior{Model: program.Diff, Input: program.WithoutFile},
}
