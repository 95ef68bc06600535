package allowlist

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// findEntry covers bfs too, which Claude Code runs as find.
var findEntry = &Command{
	Name:    "find gfind",
	Summary: "list the files that pass some tests",
	Style:   Words,
	Flags: []Flag{
		{Names: "-L -follow", Role: FollowsLinks},
		{Names: "( ) ! -not -a -and -o -or , -true -false -prune -quit", Role: Narrows},
		{Names: "-H -P -E -X -s -x -d -depth -mount -xdev -noleaf -daystart -warn -nowarn", Role: Narrows},
		{Names: "-ignore_readdir_race -noignore_readdir_race", Role: Narrows},
		{Names: "-maxdepth -mindepth", Value: Number, Role: Narrows},

		{Names: "-name -iname -path -ipath -wholename -iwholename -lname -ilname -regex -iregex -regextype", Value: Text, Role: Narrows},
		{Names: "-type -xtype -fstype -size -perm -flags -links -inum -user -group -uid -gid", Value: Text, Role: Narrows},
		{Names: "-amin -atime -Bmin -Btime -cmin -ctime -mmin -mtime -used", Value: Text, Role: Narrows},
		{Names: "-newerat -newerBt -newerct -newermt", Value: Text, Role: Narrows, date: true},
		{Names: "-newer -anewer -Bnewer -cnewer -mnewer -samefile", Value: Path, Role: Narrows},
		{Names: "-neweraa -newerac -neweram -newerca -newercc -newercm -newerma -newermc -newermm", Value: Path, Role: Narrows},
		{Names: "-empty -executable -readable -writable -nouser -nogroup", Role: Narrows},

		{Names: "-print", Role: ListsPaths},
		{Names: "-print0", Role: EndsWithNUL},
		{Names: "-printf", Value: Text},
		{Names: "-ls -help --help -version --version"},
		{Names: "-exec", Value: Exec},
	},
	Forbidden: []Forbidden{
		{Names: "-delete -rm", Code: reason.FlagWrites, Does: "delete what it finds", Hint: "drop it to list the files"},
		{Names: "-fprint -fprint0 -fprintf -fls", Code: reason.FlagWrites, Does: "write a file", Hint: "use -print, -printf or -ls"},
		{Names: "-execdir -ok -okdir", Code: reason.FlagRuns, Does: "run a command that rocheck cannot follow", Hint: "use -exec"},
		{Names: "-files0-from", Code: reason.FlagReads, Does: "start from the paths named in a file"},
	},
	further: []Flag{
		{Names: "-delete", Role: program.DeletesFound},
		{Names: "-execdir", Value: Exec, does: program.RunsCode}, // a guess, since its other words count from each file's folder
		{Names: "-fprint -fprint0 -fls", Value: Output},
		{Names: "-fprintf", Value: Output, Second: Text},
	},
	Rest:     Path,
	Env:      []string{"POSIXLY_CORRECT"},
	Check:    checkFindStart,
	Behavior: program.Behavior{Misuses: findMisuses, Model: program.Find, Input: program.Ignores},
}

// checkFindStart refuses the words that name a path to some find while its
// expression has not begun: a comma to GNU's, and -fstype, as -f stype, to BSD's.
func checkFindStart(call *Call) []reason.Finding {
	first := slices.IndexFunc(call.Flags, func(use Use) bool { return !text.IsOneOf(use.Name, "-H -L -P") })
	if first >= 0 && text.IsOneOf(call.Flags[first].Name, ", )") {
		use := call.Flags[first]
		return ask(reason.BadArgument.At(use.Span, "GNU find takes this %s for a path", use.Name).WithHint("start a file's name with ./"))
	}
	for _, use := range call.Flags[:call.leadingFlags] {
		if strings.HasPrefix(use.Name, "-f") {
			return ask(reason.BadArgument.At(use.Span, "before any path, BSD find reads %s as -f and a path", use.Name).
				WithHint("name a folder first, such as ."))
		}
	}
	return nil
}

var fdEntry = &Command{
	Name:    "fd fdfind",
	Summary: "list the files whose names match a pattern",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-L --follow", Role: FollowsLinks},
		{Names: "-H --hidden --no-follow --one-file-system", Role: Selects},
		{Names: "-I --no-ignore -u --unrestricted", Role: SkipsIgnoreFiles},
		{Names: "--ignore --ignore-vcs --no-hidden", Role: ReadsIgnoreFiles}, // --no-hidden undoes all of -u
		{Names: "--no-ignore-vcs --no-ignore-parent --no-global-ignore-file --no-require-git --require-git", Role: Selects},
		{Names: "-s --case-sensitive -i --ignore-case -g --glob --regex -F --fixed-strings -p --full-path --prune", Role: Selects},
		{Names: "-a --absolute-path --relative-path --strip-cwd-prefix", Role: Selects},
		{Names: "-t --type -e --extension -E --exclude --and -S --size -o --owner", Value: Source, Role: Selects},
		{Names: "--changed-within --change-newer-than --newer --changed-after", Value: Source, Role: Selects},
		{Names: "--changed-before --change-older-than --older", Value: Source, Role: Selects},
		{Names: "-d --max-depth --maxdepth --min-depth --exact-depth", Value: Number, Role: Selects},
		{Names: "--ignore-file", Value: File, Role: Selects},
		{Names: "--search-path", Value: Path, Role: Selects},

		{Names: "-1 --show-errors", Role: Narrows},
		{Names: "--max-results -j --threads", Value: Number, Role: Narrows},
		{Names: "-0 --print0", Role: EndsWithNUL},
		{Names: "--hyperlink", Value: Text, Arity: Attached},
		{Names: "-c --color --path-separator --format", Value: Text},
		{Names: "-l --list-details"},
		{Names: "-q --quiet --has-results -h --help -V --version"},
	},
	Forbidden: []Forbidden{
		{Names: "-x --exec -X --exec-batch", Code: reason.FlagRuns, Does: "run a command on what it finds", Hint: "pipe the names to xargs"},
		{Names: "-C --base-directory", Code: reason.FlagReads, Does: "work in another folder", Hint: "name the folder after the pattern"},
	},
	Operands: []Kind{Text},
	Rest:     Path,
	Helpers:  []string{"ls", "gls"}, // for -l
	Check:    checkValues,
	Behavior: program.Behavior{Misuses: fdMisuses, Model: program.Fd, Does: program.ReadsSettings},
}
