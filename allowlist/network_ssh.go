package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

var sshConnection = Options{Flags: []Flag{
	{Names: "-4 -6 -A -C -q -v"},
	{Names: "-c", Value: Text},
	{Names: "-i -F", Value: Text, Role: program.UsesFile},
	{Names: "-J", Value: Text, Role: program.ViaHost},
	{Names: "-o", Value: Text, Role: program.SSHOption},
}}

var sshForms = forms{{Runs: program.ShellWords, Elsewhere: true, Skip: 1, Valued: "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"}}

var ssh = Command{
	Name: "ssh", Summary: "run a command on another machine", Style: Leading, Rest: Text, Shared: []*Options{&sshConnection},
	Flags: []Flag{
		{Names: "-a -f -G -g -K -k -M -N -n -s -T -t -V -X -x -Y -y"},
		{Names: "-B -b -D -e -L -l -m -O -P -p -Q -R -S -W -w", Value: Text},
		{Names: "-E", Value: Text, Role: program.AppendsRecord},
		{Names: "-I", Value: Text, Role: program.ViaProgram},
	},
	Behavior: program.Behavior{Model: program.RemoteShell, Does: modelledClient, Forms: sshForms, Code: reason.CommandNetwork, Why: contactsMachine},
}

var scp = Command{
	Name: "scp", Summary: "copy files between machines", Style: Getopt, Rest: Text, Shared: []*Options{&sshConnection},
	Flags: []Flag{
		{Names: "-3 -B -O -p -R -s -T"},
		{Names: "-l -P -X", Value: Text},
		{Names: "-r", Role: program.SyncsFolders},
		{Names: "-D -S", Value: Text, Role: program.ViaProgram},
	},
	Behavior: program.Behavior{Model: program.SecureCopy, Does: modelledClient, Input: program.Ignores, Code: reason.CommandNetwork, Why: contactsMachine},
}

var rsync = Command{
	Name: "rsync", Summary: "copy files, here or between machines", Style: Permuted, Rest: Text,
	Flags: []Flag{
		{Names: "-v --verbose -q --quiet -h --human-readable -i --itemize-changes -P --progress --partial --stats -8 --8-bit-output --no-motd " +
			"-z --compress -c --checksum -u --update -I --ignore-times --size-only --existing --ignore-existing -W --whole-file -S --sparse " +
			"-l --links --safe-links -H --hard-links -p --perms -E --executability -A --acls -X --xattrs -t --times -O --omit-dir-times " +
			"-o --owner -g --group -D --devices --specials --numeric-ids --no-perms --no-p --no-owner --no-o --no-group --no-g --no-times --no-t " +
			"-x --one-file-system -C --cvs-exclude --inplace --append --append-verify --ignore-errors --mkpath " +
			"-s --protect-args --secluded-args -4 --ipv4 -6 --ipv6 -V --version --help"},
		{Names: "--info --debug --out-format --bwlimit --timeout --contimeout --port --max-size --min-size --max-delete --modify-window " +
			"--compress-level -B --block-size --rsync-path", Value: Text},
		{Names: "-a --archive -r --recursive -d --dirs", Role: program.SyncsFolders},
		{Names: "-n --dry-run --list-only", Role: program.SyncsNothing},
		{Names: "--delete --del --delete-before --delete-during --delete-delay --delete-after", Role: program.SyncDeletes},
		{Names: "--delete-excluded", Role: program.SyncDeletesAll},
		{Names: "--remove-source-files", Role: program.SyncMoves},
		{Names: "--exclude", Value: Text, Role: program.SyncExcludes},
		{Names: "--include", Value: Text, Role: program.SyncIncludes},
		{Names: "--exclude-from --include-from", Value: File, Role: program.SyncIncludes},
		{Names: "-b --backup", Role: program.SyncBacksUp},
		{Names: "--suffix", Value: Text, Role: program.SyncSuffix},
		{Names: "-e --rsh", Value: Text, Role: program.ViaProgram},
		{Names: "--password-file", Value: Text, Role: program.UsesFile},
		{Names: "--log-file", Value: Text, Role: program.AppendsRecord},
		{Names: "-m --prune-empty-dirs -R --relative -L --copy-links -k --copy-dirlinks -K --keep-dirlinks -F --force", Role: program.NotModelled},
		{
			Names: "-f --filter --files-from --backup-dir --partial-dir -T --temp-dir --link-dest --copy-dest --compare-dest --chmod --chown -M --remote-option",
			Value: Text, Role: program.NotModelled,
		},
	},
	Env:      []string{"RSYNC_RSH", "RSYNC_CONNECT_PROG", "RSYNC_PROXY", "RSYNC_PARTIAL_DIR"},
	Behavior: program.Behavior{Model: program.Rsync, Does: modelledClient, Code: reason.CommandNetwork, Why: contactsMachine},
}
