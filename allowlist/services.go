package allowlist

import "github.com/rocheck/rocheck/internal/program"

// services are the clients that no other family has.
var services = []*Command{
	{
		Name: "svn hg jj sl", Summary: "keep versions", Style: Permuted, Rest: Text,
		further:  []Flag{{Names: "commit ci import push", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, To: "the repository's server"},
	},
	{
		Name: "openssl", Summary: "work with keys and certificates", Style: Words, Rest: Text,
		Flags:   []Flag{{Names: "-out -keyout", Value: Output}},
		further: []Flag{{Names: "s_client", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "-pubin|-pubout|-out|-text_pub"},
			{Words: "rsa|ec|dsa|pkey -in -text", Harm: reveals, Does: "print a private key", Safer: "To see its public half: -pubout"},
			{Words: "-noout"},
			{Words: "rsa|ec|dsa|pkey|pkcs8 -in", Harm: reveals, Does: "print a private key", Safer: "To see its public half: -pubout"},
		}},
	},
	{
		Name: "pbcopy xclip xsel wl-copy clip", Summary: "fill the clipboard", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes},
	},
	{
		Name: "ugrep zgrep ag ack", Summary: "search files", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Gathers},
	},
}
