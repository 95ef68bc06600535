package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	contactsMachine = "use the network"

	// modelledClient are the traits of a program whose model says whether it connects and what it sends.
	modelledClient = program.Exact | program.NeverReads
)

// networkTools talk to other machines.
var networkTools = []*Command{
	&curl, &wget, &rsync, &scp, &ssh,
	{
		Name: "nc ncat netcat telnet", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-i -p -q -s -w -x -X", Value: Text}, {Names: "-e -c --exec --sh-exec", Value: Text, Role: program.ViaProgram}},
		Behavior: program.Behavior{Model: program.Socket, Does: program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine},
	},
	{
		Name: "mail sendmail", Summary: "send mail", Style: Permuted, Rest: Text, Flags: mailFlags,
		Behavior: program.Behavior{Model: program.Mail, Does: program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine},
	},
	{
		Name: "mailx msmtp mutt neomutt", Summary: "send mail", Style: Permuted, Rest: Text, Flags: mailFlags,
		Behavior: program.Behavior{Model: program.Mail},
	},
	{
		Name: "sftp ftp", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags: []Flag{
			{Names: "-P -o -F -J", Value: Text},
			{Names: "-b", Value: Text, Role: program.ListsCommands},
			{Names: "-i", Value: Text, Role: program.UsesFile},
		},
		Behavior: program.Behavior{
			Model: program.FileSession, Does: program.Sends | program.Writes | program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine,
		},
	},
	{
		Name: "socat", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends | program.Writes | program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine},
	},
	{
		Name: "ping dig nslookup", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-c -i -p -s -t -w -W", Value: Text}},
		Behavior: program.Behavior{Does: program.Connects | program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine, Input: program.Ignores},
	},
	{
		Name: "host whois traceroute", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-m -p -t", Value: Text}},
		Behavior: program.Behavior{Does: program.Connects, Input: program.Ignores},
	},
	{
		Name: "sshpass", Summary: "give ssh a password", Style: Leading, Rest: Program,
		Flags:    []Flag{{Names: "-p -d -P", Value: Text}, {Names: "-f", Value: Text, Role: program.UsesFile}, {Names: "-e -v"}},
		Behavior: program.Behavior{Does: program.Launches},
	},
	{
		Name: "mosh autossh sshfs ssh-copy-id", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-p -l -o -F -J -L -R -D -M", Value: Text}, {Names: "-i", Value: Text, Role: program.UsesFile}},
		Behavior: program.Behavior{Does: program.Sends},
	},
	{
		Name: "rclone", Summary: "copy files to and from a cloud service", Style: Permuted, Rest: Text,
		further: []Flag{{Names: "sync move delete purge", does: program.Deletes}},
		Behavior: program.Behavior{Does: program.Sends | program.Writes | program.Gathers, To: cloudService, Forms: forms{
			{Words: "-n", Harm: fetches},
			{Words: "delete|deletefile|purge|cleanup *:*", Harm: destroys, Does: deletesObjects, Safer: tryDryRun},
			{Words: "sync * *:*", Harm: destroys, Does: "delete the files that the source lacks", Safer: "To delete nothing: rclone copy"},
			{Words: "config show|dump", Harm: reveals, Does: printsCredential, Safer: "To mask it: rclone config redacted"},
			{Words: "ls*|cat|size|check|about|tree|version|listremotes", Harm: fetches},
			{Words: "copy|sync *:*", Harm: fetches},
		}},
	},
	{
		Name: "http https xh", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Misuses: httpMisuses, Does: program.Sends, Forms: forms{
			{Words: "--offline"},
			{Words: "delete :*|localhost*|127.0.0.1*|*://localhost*|*://127.0.0.1*"},
			{Words: "delete *", Harm: destroys, Does: "have another machine delete something"},
		}},
	},
	{
		Name: "lftp tftp smbclient", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-c -e", Value: Text, Role: program.GivesCommands}},
		Behavior: program.Behavior{Model: program.FileSession, Does: program.Sends},
	},
	{
		Name: "aria2c lynx w3m elinks grpcurl websocat wscat swaks", Summary: contactsMachine, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends},
	},
	{
		Name: "glab hub", Summary: "work with a code host", Style: Permuted, Rest: Text, Shared: ghWriting,
		Flags:    []Flag{{Names: "-d --description -m --message -f --raw-field", Value: Text, Role: program.SendsText}},
		Behavior: program.Behavior{Does: program.Sends, To: "the code host", Forms: ghForms},
	},
}

var mailFlags = []Flag{
	{Names: "-s --subject", Value: Text, Role: program.SendsText},
	{Names: "-a -A --attach", Value: Text, Role: program.SendsFile},
	{Names: "-b -c", Value: Text, Role: program.GivesURL},
	{Names: "-f -r", Value: Text},
}
