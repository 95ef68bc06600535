package allowlist

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// archivers make and unpack archives. The forms that only list one are in archiveTools too.
var archivers = []*Command{
	{
		Name: "tar", Summary: "make, list or unpack an archive", Style: Permuted, Rest: Source, regular: unbundleOldStyle,
		Flags: []Flag{
			{Names: "-c --create", Role: program.Packs},
			{Names: "-r --append -u --update", Role: program.Extends},
			{Names: "--delete", Role: program.DropsMembers},
			{Names: "-x --extract --get", Role: program.Extracts},
			{Names: "-t --list", Role: program.Inspects},
			{Names: "-f --file", Value: File, Role: program.NamesInput},
			{Names: "-C --directory", Value: Folder, Role: program.WorksIn},
			{Names: "-O --to-stdout", Role: program.Prints},
			{Names: "-h --dereference", Role: program.FollowsAll},
			{Names: "-k --keep-old-files --skip-old-files", Role: program.KeepsExisting},
			{Names: "--overwrite", Role: program.Overwrites},
			{Names: "--remove-files", Role: program.DeletesSource},
			{Names: "--strip-components", Value: Number, Role: program.StripsFolders},
			{Names: "-P --absolute-names", Role: program.RenamesMembers},
			{Names: "--transform --xform", Value: Text, Role: program.RenamesMembers},
			{Names: "-X --exclude-from", Value: File},
			{Names: "--index-file", Value: Output},
			{Names: "--exclude", Value: Text, Role: program.LeavesOut},
			{Names: "--owner --group --mode --sort --format -b --blocking-factor --warning", Value: Text},
			{Names: "--mtime", Value: Text, date: true},
			{Names: "-z --gzip --gunzip -j --bzip2 -J --xz --lzma --zstd -a --auto-compress"},
			{Names: "-v --verbose --totals --full-time --numeric-owner --wildcards --help --version"},
			{Names: "-p --preserve-permissions --same-permissions --no-same-permissions -o --no-same-owner -m --touch -S --sparse"},
			{Names: "--exclude-vcs --exclude-vcs-ignores --exclude-caches --exclude-backups --one-file-system --no-recursion --ignore-failed-read"},
			{Names: "--xattrs --no-xattrs --acls --no-acls --no-mac-metadata --disable-copyfile --keep-newer-files --no-overwrite-dir"},
		},
		Forbidden: []Forbidden{
			{Names: "-I --use-compress-program --to-command", Code: reason.FlagRuns, Does: "run a program on the data"},
			{Names: "--checkpoint-action -F --info-script --rsh-command", Code: reason.FlagRuns, Does: "run a command"},
		},
		Env: tarEnv, Helpers: tarHelpers,
		Behavior: program.Behavior{Misuses: tarMisuses, Model: program.Tar, Does: program.Exact, Widest: program.Writes | program.Gathers},
	},
	{
		Name: "zip", Summary: "make or change a zip archive", Style: Permuted, Operands: []Kind{Output}, Rest: Tree, regular: repeatListFlags,
		// -l, -s and others are left out: with a second letter they are other flags, such as -lf FILE.
		Flags: []Flag{
			{Names: "-r --recurse-paths", Role: program.Descends},
			{Names: "-y --symlinks", Role: program.FollowsNone},
			{Names: "-m --move", Role: program.DeletesSource},
			{Names: "-d --delete", Role: program.DropsMembers},
			{Names: "-i --include", Value: Source, Role: program.Selects},
			{Names: "-x --exclude", Value: Source, Role: program.LeavesOut},
			{Names: "-P --password -Z --compression-method", Value: Text},
			{Names: "-q --quiet -v --verbose -j --junk-paths -D --no-dir-entries -X --no-extra -o --latest-time -e --encrypt"},
			{Names: "-u --update -f --freshen -g --grow -FS --filesync -dd -dg -du -dv -fd -h --help --version"},
			{Names: BareNumber},
		},
		Env:      []string{"ZIP", "ZIPOPT"},
		Behavior: program.Behavior{Model: program.Zip, Does: exactWriter, Widest: program.Writes | program.Gathers, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "unzip", Summary: "list or unpack a zip archive", Style: Leading, Operands: []Kind{File}, Rest: Source, regular: leadWithFolder,
		Flags: []Flag{
			{Names: "-l -v -t -z -Z", Role: program.Inspects},
			{Names: "-p -c", Role: program.Prints},
			{Names: "-d", Value: Output, Role: program.WorksIn},
			{Names: "-j", Role: program.DropsFolders},
			{Names: "-n", Role: program.KeepsExisting},
			{Names: "-o", Role: program.Overwrites},
			{Names: "-P", Value: Text},
			{Names: "-q -u -f -a -b -D -1"},
		},
		Env:      unzipEnv,
		Behavior: program.Behavior{Model: program.Unzip, Does: program.Exact, Widest: program.Writes},
	},
}

// unbundleOldStyle turns "cfz a.tgz src" into "-c -f a.tgz -z src".
func unbundleOldStyle(entry *Command, args []Arg) []Arg {
	if len(args) == 0 || strings.HasPrefix(args[0].Text, "-") || args[0].Unknown || args[0].Loose {
		return args
	}
	var flags []Arg
	bundle, rest := args[0], args[1:]
	for _, letter := range bundle.Text {
		name := "-" + string(letter)
		flags = append(flags, Arg{Text: name, Span: bundle.Span})
		if row := entry.flag(name); row != nil && row.Value != None && len(rest) > 0 {
			flags, rest = append(flags, rest[0]), rest[1:]
		}
	}
	return append(flags, rest...)
}

// repeatListFlags turns zip's "-x a b" into "-x a -x b". A flag or a lone @ ends the list.
func repeatListFlags(entry *Command, args []Arg) []Arg {
	var regular []Arg
	var list *Arg
	for i, arg := range args {
		switch row := entry.flag(arg.Text); {
		case arg.Text == "--":
			return append(regular, args[i:]...)
		case row != nil && (row.Role == program.Selects || row.Role == program.LeavesOut):
			list = &args[i]
		case list != nil && arg.Text == "@":
			list = nil
		case list != nil && !strings.HasPrefix(arg.Text, "-"):
			arg.Loose = false
			regular = append(regular, *list, arg)
		default:
			regular, list = append(regular, arg), nil
		}
	}
	return regular
}

// leadWithFolder moves unzip's -d before the archive, and drops the members that -x leaves out.
// After the archive, any other word is a member's name, even -l.
func leadWithFolder(_ *Command, args []Arg) []Arg {
	if i := slices.IndexFunc(args, func(arg Arg) bool { return strings.HasPrefix(arg.Text, "-d") }); i >= 0 {
		end := i + 1
		if args[i].Text == "-d" {
			end = min(i+2, len(args))
		}
		args = slices.Concat(args[i:end], args[:i], args[end:])
	}
	if i := slices.IndexFunc(args, func(arg Arg) bool { return arg.Text == "-x" }); i > 0 && !text.IsDashed(args[i-1].Text) &&
		!slices.ContainsFunc(args[i:], func(arg Arg) bool { return arg.Unknown }) {
		return args[:i]
	}
	return args
}
