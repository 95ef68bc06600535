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
		Name: "openssl", Summary: "work with keys and certificates", Style: Verbatim, Rest: Text,
		further:  []Flag{{Names: "s_client", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode},
	},
	{
		Name: "ugrep zgrep ag ack", Summary: "search files", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Gathers},
	},
}
