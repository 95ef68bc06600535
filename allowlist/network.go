package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const contactsMachine = "contact another machine"

// networkTools talk to other machines.
var networkTools = []*Command{
	{
		Name: "curl wget ssh scp sftp rsync nc ncat netcat socat telnet ftp ping dig nslookup mail sendmail", Summary: contactsMachine,
		Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends | program.NeverReads, Code: reason.CommandNetwork, Why: contactsMachine},
	},
	{
		Name: "mosh autossh sshpass sshfs ssh-copy-id rclone mailx msmtp mutt neomutt lftp tftp host http https xh aria2c " +
			"lynx w3m elinks whois traceroute grpcurl websocat wscat swaks smbclient",
		Summary: contactsMachine, Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends},
	},
}
