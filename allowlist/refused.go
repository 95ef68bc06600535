package allowlist

import "github.com/rocheck/rocheck/reason"

// refused are well-known programs that are never reads. A program in no list asks
// as well; these rows only let the finding say why.
var refused = Command{Forbidden: []Forbidden{
	{Names: "rm rmdir unlink shred trash", Code: reason.CommandWrites, Does: "delete files"},
	{
		Names: "mv cp mkdir touch ln install tee truncate dd chmod chown chgrp mktemp mkfifo patch split zip",
		Code:  reason.CommandWrites, Does: "create or change files",
	},
	{Names: "kill pkill killall", Code: reason.CommandWrites, Does: "stop processes"},
	{Names: "sudo doas su pkexec", Code: reason.CommandRuns, Does: "run a command as another user"},
	{
		Names: "eval exec source . trap alias hash builtin nohup setsid watch parallel zsh dash ksh fish",
		Code:  reason.CommandRuns, Does: "run commands that rocheck cannot follow",
	},
	{
		Names: "python python2 python3 node deno bun tsx ruby perl php lua java osascript pwsh",
		Code:  reason.CommandRuns, Does: "run code",
	},
	{
		Names: "go cargo rustc rustup make just cmake ninja bazel gradle mvn dotnet swift cc gcc clang tsc pytest docker podman",
		Code:  reason.CommandRuns, Does: "build or run code, as the project configures it",
	},
	{
		Names: "npm npx pnpm pnpx yarn bunx corepack pip pip3 pipx uv uvx poetry gem bundle composer mise brew apt apt-get nix",
		Code:  reason.CommandRuns, Does: "install or run code, as the project configures it",
	},
	{
		Names: "curl wget ssh scp sftp rsync nc ncat netcat socat telnet ftp ping dig nslookup mail sendmail",
		Code:  reason.CommandNetwork, Does: "contact another machine",
	},
	{Names: "printenv", Code: reason.CommandReveals, Does: "print the environment"},
}}

// Refusal returns the row that says why a well-known program never passes, or nil.
func Refusal(program string) *Forbidden {
	if row := refused.Forbids(program); row != nil {
		return new(*row)
	}
	return nil
}
