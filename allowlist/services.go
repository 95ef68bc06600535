package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const containerRegistry = "the container registry"

// services are the clients of containers, clouds, databases and password stores.
var services = []*Command{
	{
		Name: "docker podman", Summary: "manage containers", Style: Permuted, Rest: Text,
		further:  []Flag{{Names: "push --push login", does: program.Sends}, {Names: "rm rmi prune down", does: program.Deletes}},
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry, Code: reason.CommandRuns, Why: buildsCode},
	},
	{
		Name: "buildah skopeo crane oras", Summary: "manage container images", Style: Permuted, Rest: Text,
		further:  []Flag{{Names: "push --push copy login", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry},
	},
	{
		Name: "aws gcloud gsutil az kubectl helm terraform tofu pulumi ansible ansible-playbook vercel netlify wrangler " +
			"fly flyctl heroku firebase serverless ngrok s3cmd doctl vault stripe cloudflared",
		Summary: "manage a cloud service", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Sends, To: "a cloud service"},
	},
	{
		Name: "psql pg_restore mysql mariadb redis-cli mongosh", Summary: "query a database", Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-h --host", Value: Text, does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, To: "a database server"},
	},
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
		Name: "printenv", Summary: "print the environment", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Reveals | program.NeverReads, Code: reason.CommandReveals, Why: "print the environment"},
	},
	{
		Name: "pass gopass op bw lpass secret-tool sops keyctl", Summary: "keep passwords", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Reveals},
	},
	{
		Name: "security gpg", Summary: "keep keys", Style: Permuted, Rest: Text,
		further: []Flag{{
			Names: "find-generic-password find-internet-password dump-keychain export --export-secret-keys -d --decrypt",
			does:  program.Reveals,
		}},
		Behavior: program.Behavior{Does: program.RunsCode},
	},
	{
		Name: "ugrep zgrep ag ack", Summary: "search files", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Gathers},
	},
}

// agentTools change what an agent may do.
var agentTools = []*Command{
	{
		Name: "rocheck", Summary: "judge commands", Style: Verbatim, Rest: Text,
		further:  []Flag{{Names: "on off trust install uninstall hook", does: program.Configures}},
		Behavior: program.Behavior{Does: program.RunsCode},
	},
	{
		Name: "rocheck-desk", Summary: "answer an agent's prompts", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Configures},
	},
	{
		Name:    "claude claude-code gemini-cli qwen-code opencode-ai codex gemini copilot qwen opencode cursor-agent",
		Summary: "run a coding agent", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Configures | program.Sends, To: "the agent's model"},
	},
}
