package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	keepsPasswords = "keep passwords"
	passwordStore  = program.RunsCode | program.Reveals
	deletesSecret  = "delete a credential for good"
)

// keyKeepers hold credentials.
var keyKeepers = []*Command{
	{
		Name: "printenv", Summary: "print the environment", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{
			Does: program.Reveals | program.NeverReads, Forms: forms{{Harm: program.PrintsEnvironment}},
			Code: reason.CommandReveals, Why: "print the environment",
		},
	},
	{
		Name: "pass gopass", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: passwordStore, Forms: forms{
			{Words: "rm|remove|delete", Harm: destroys, Does: deletesSecret},
			{Words: "-c|--clip"},
			{Words: "ls|list|find|search|init|insert|add|edit|mv|rename|cp|copy|git|sync|version"},
			{Words: "*", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "op", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: passwordStore, Forms: forms{
			{Words: "run", Runs: program.Argv, Valued: "--env-file --account"},
			{Words: "item|vault|document delete|rm|remove", Harm: destroys, Does: deletesSecret},
			{Words: "-o|--out-file"},
			{Words: "read|inject", Harm: reveals, Does: printsCredential},
			{Words: "item get --reveal|--otp|--fields|--field|--format", Harm: reveals, Does: printsCredential},
			{Words: "document get", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "bw lpass secret-tool keyctl keyring", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: passwordStore, Forms: forms{
			{Words: "get|show|export|unlock|lookup|search|print|pipe|read", Harm: reveals, Does: printsCredential},
			{Words: "list items", Harm: reveals, Does: printsCredential},
			{Words: "delete|rm|clear|del", Harm: destroys, Does: deletesSecret},
		}},
	},
	{
		Name: "sops", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: passwordStore, Forms: forms{
			{Words: "-i|--in-place|--output"},
			{Words: "-d|--decrypt", Harm: reveals, Does: printsCredential},
			{Words: "decrypt", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "vault bao", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "read sys/*", Harm: fetches},
			{Words: "read|unwrap", Harm: reveals, Does: printsCredential},
			{Words: "kv|print|token get|token|create", Harm: reveals, Does: printsCredential},
			{Words: "kv|secrets destroy|disable", Harm: destroys, Does: deletesSecret},
			{Words: "kv metadata delete", Harm: destroys, Does: deletesSecret},
			{Words: "delete", Harm: destroys, Does: deletesSecret},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
	{
		Name: "doppler infisical", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "run", Runs: program.Argv, Valued: "-p --project -c --config --env --path"},
			{Words: "... delete", Harm: destroys, Does: deletesSecret},
			{Words: "--only-names"},
			{Words: "secrets set|upload|folders"},
			{Words: "secrets|export", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "ansible-vault", Summary: keepsPasswords, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Words: "view", Harm: reveals, Does: printsCredential}}},
	},
	{
		Name: "security gpg", Summary: "keep keys", Style: Permuted, Rest: Text,
		further: []Flag{{
			Names: "find-generic-password find-internet-password dump-keychain export --export-secret-keys -d --decrypt",
			does:  program.Reveals,
		}},
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "find-generic-password|find-internet-password -w|-g", Harm: reveals, Does: printsCredential},
			{Words: "dump-keychain -d", Harm: reveals, Does: printsCredential},
			{Words: "delete-keychain|delete-generic-password|delete-internet-password", Harm: destroys, Does: deletesSecret},
			{Words: "--delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key", Harm: destroys, Does: deletesSecret},
			{Words: "-o|--output"},
			{Words: "--export-secret-keys|--export-secret-key|--export-secret-subkeys", Harm: reveals, Does: "print a private key"},
		}},
	},
}
