package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// editors change the text of files.
var editors = []*Command{
	{
		Name: "sed gsed", Summary: "select and edit lines", Operands: []Kind{Source}, Rest: File,
		Flags: []Flag{
			{Names: "-e --expression", Value: Source, Role: GivesFirstOperand},
			{Names: "-f --file", Value: File, Role: GivesFirstOperand},
			{Names: "-i --in-place", Value: Text, Arity: Attached, Role: program.InPlace}, // the model looks for BSD's separate suffix
			{Names: "-I", Value: Text, Role: program.InPlace},
			{Names: "--follow-symlinks", Role: program.ChangesTarget},
			{Names: "-n --quiet --silent --debug", Role: program.PrintsLess},
			{Names: "-E -r --regexp-extended -s --separate -z --null-data -u --unbuffered -b --binary -a --posix --sandbox --help --version"},
			{Names: "--line-length", Value: Number},
		},
		Behavior: program.Behavior{Misuses: sedMisuses, Model: program.Sed, Does: program.Exact, Input: program.WithoutFile},
	},
	{
		Name: "patch", Summary: "apply a patch", Style: Permuted, Operands: []Kind{Output, File},
		Flags: []Flag{
			{Names: "-i --input", Value: File, Role: program.NamesInput},
			{Names: "-o --output", Value: Output, Role: program.NamesOutput},
			{Names: "-r --reject-file", Value: Output, Role: program.NamesRejects},
			{Names: "-d --directory", Value: Folder, Role: program.WorksIn},
			{Names: "-p --strip", Value: Number, Role: program.StripsFolders},
			{Names: "-b --backup", Role: program.BacksUp},
			{Names: "-z --suffix", Value: Text, Role: program.BackupSuffix},
			{Names: "--no-backup-if-mismatch", Role: program.NoBackup},
			{Names: "-E --remove-empty-files", Role: program.DropsEmpty},
			{Names: "-R --reverse -t --batch", Role: program.Reverses}, // -t reverses a patch that looks applied
			{Names: "--dry-run -C --check", Role: program.Inspects},
			{Names: "-F --fuzz -D --ifdef --reject-format", Value: Text},
			{Names: "--merge", Value: Text, Arity: Attached},
			{Names: "-u --unified -N --forward -l --ignore-whitespace -f --force -s --quiet --silent --verbose"},
			{Names: "--backup-if-mismatch --binary -Z --set-utc -T --set-time -v --version --help"},
		},
		Env:      []string{"PATCH_GET", "PATCH_VERSION_CONTROL", "VERSION_CONTROL", "SIMPLE_BACKUP_SUFFIX"},
		Behavior: program.Behavior{Model: program.Patch, Does: exactWriter, Widest: program.Writes, Code: reason.CommandWrites, Why: changesFiles},
	},
	{
		Name: "yq", Summary: "query or edit YAML", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Words: "-i|--inplace|--in-place", Edits: true}}},
	},
	{
		Name: "sd sponge", Summary: "edit files in place", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Words: "-p|--preview"}, {Edits: true}}},
	},
}
