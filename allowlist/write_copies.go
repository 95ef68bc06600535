package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// copiers give a file a second name, or another one. The last operand is usually the destination.
var copiers = []*Command{
	{
		Name: "cp", Summary: "copy files", Rest: Tree, Shared: []*Options{&destinationOptions}, Env: backupEnv,
		Flags: []Flag{
			{Names: "-R --recursive", Role: program.Descends},
			{Names: "-r", Role: program.DescendsOld},
			{Names: "-a --archive", Role: program.Mirrors},
			{Names: "-P -d --no-dereference", Role: program.FollowsNone},
			{Names: "-H", Role: program.FollowsNamed},
			{Names: "-L --dereference", Role: program.FollowsAll},
			{Names: "-l --link", Role: program.LinksHard},
			{Names: "-s --symbolic-link", Role: program.LinksSoft},
			{Names: "-n --no-clobber", Role: program.KeepsExisting},
			{Names: "-f --force -i --interactive", Role: program.Overwrites},
			{Names: "--remove-destination", Role: program.ClearsWay},
			{Names: "--parents", Role: program.KeepsPath},
			{Names: "--strip-trailing-slashes", Role: program.TrimsSlashes},
			{Names: "-p", Role: program.KeepsMode},
			{Names: "--preserve", Value: Text, Arity: Attached, Role: program.KeepsMode},
			{Names: "--update --reflink", Value: Text, Arity: Attached},
			{Names: "--no-preserve --sparse", Value: Text},
			{Names: "-u -x --one-file-system --attributes-only --debug -Z -c -X -N"},
		},
		Behavior: program.Behavior{Model: program.Copy, Does: exactWriter, Widest: program.Writes | program.Gathers, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "mv", Summary: "move or rename files", Rest: Tree, Shared: []*Options{&destinationOptions}, Env: backupEnv,
		Flags: []Flag{
			{Names: "-n --no-clobber", Role: program.KeepsExisting},
			{Names: "-f --force -i --interactive", Role: program.Overwrites},
			{Names: "-h", Role: program.OntoLink},
			{Names: "--strip-trailing-slashes", Role: program.TrimsSlashes},
			{Names: "--update", Value: Text, Arity: Attached},
			{Names: "-u --no-copy --debug -Z"},
		},
		Behavior: program.Behavior{Model: program.Move, Does: exactWriter, Widest: program.Writes | program.Gathers, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "ln", Summary: "make links", Rest: Path, Shared: []*Options{&destinationOptions}, Env: backupEnv,
		Flags: []Flag{
			{Names: "-s --symbolic", Role: program.LinksSoft},
			{Names: "-r --relative", Role: program.FromHere},
			{Names: "-n -h --no-dereference", Role: program.OntoLink},
			{Names: "-f --force -i --interactive -L --logical -P --physical -w"},
		},
		Behavior: program.Behavior{Model: program.Link, Does: exactWriter, Widest: program.Writes, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "install", Summary: "copy files and set their mode", Rest: File, Shared: []*Options{&destinationOptions}, Env: backupEnv,
		Flags: []Flag{
			{Names: "-d --directory", Role: program.MakesFolders},
			{Names: "-D", Role: program.WithParents},
			{Names: "-m --mode", Value: Text, Role: program.SetsMode},
			{Names: "-o --owner -g --group", Value: Text, Role: program.SetsOwner},
			{Names: "-B", Value: Text, Role: program.BackupSuffix},
			{Names: "-s --strip", does: program.RunsCode},
			{Names: "--strip-program", Value: Text, does: program.RunsCode},
			{Names: "-c -C --compare -p --preserve-timestamps --debug -Z"},
		},
		Behavior: program.Behavior{Model: program.Install, Does: exactWriter, Widest: program.Writes | program.Gathers, Code: reason.CommandWrites, Why: changesFiles},
	},
}

var backupEnv = []string{"SIMPLE_BACKUP_SUFFIX", "VERSION_CONTROL"}

var destinationOptions = Options{Flags: []Flag{
	{Names: "-t --target-directory", Value: Output, Role: program.IntoFolder},
	{Names: "-T --no-target-directory", Role: program.OntoName},
	{Names: "-b", Role: program.BacksUp},
	{Names: "--backup", Value: Text, Arity: Attached, Role: program.BacksUp},
	{Names: "--suffix", Value: Text, Role: program.BackupSuffix},
	{Names: "-S", Value: Text, Role: program.SuffixInGNU},
	{Names: "-v --verbose --help --version"},
}}
