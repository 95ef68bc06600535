package judge

// A trait is one thing that a tool does. Those that are only "runs code" have no row.
type trait uint32

const (
	writes     trait = 1 << iota // the paths it is given
	deletes                      // the paths it is given, or work that is not saved elsewhere
	replaces                     // the contents of the files it is given, or of the last if it copies
	displaces                    // whole folders: it removes them, moves them or changes their modes
	discards                     // unsaved work in any file that it is given
	gathers                      // whatever lies in the folders that it is given
	searches                     // the current folder too
	reveals                      // a credential
	copies                       // its last operand may be a folder that receives the others
	sends                        // to another machine
	elevates                     // it runs as another user
	configures                   // rocheck or an agent's host
	hooksGit                     // it may name a program for git to run
	attaches                     // the operands that name files are sent
	fans                         // each operand is a destination
	launches                     // a command that stands among its arguments
	interprets                   // shell source that rocheck has not followed
	scripts                      // but given a file, it is one more opaque program
)

// A tool is a row of programs that are not reads. The first row that fits is taken.
type tool struct {
	programs    string
	subcommands string // if set, one of these is among the first operands
	with        string // if set, one of these words is on the line
	does        trait

	to      string // where it sends, if no operand says
	body    string // flags whose value is sent
	uploads string // flags whose value names a file that is sent
	valued  string // other flags that take the next word
}

const gitValued = "-C -c --git-dir --work-tree --namespace -o --push-option"

var tools = []tool{
	{programs: "rm rmdir unlink shred srm trash trash-put rimraf", does: writes | deletes | displaces},
	{programs: "truncate dd wipefs mkfs mkfs.ext mkfs.xfs mkfs.btrfs mkfs.vfat mke2fs blkdiscard", does: writes | deletes, valued: "-s --size"},
	{programs: "mv", does: writes | replaces | displaces | copies},
	{programs: "cp ln install ditto", does: writes | replaces | copies | gathers},
	{programs: "tar bsdtar zip 7z 7za cpio pax", does: writes | gathers},
	{programs: "grep egrep fgrep ugrep zgrep rg ag ack diff", does: gathers | searches}, // with a flag that the table lacks
	{programs: "chmod chown chgrp", does: writes | displaces},
	{programs: "tee", with: "-a --append", does: writes},
	{programs: "tee", does: writes | replaces},
	{programs: "mkdir touch mkfifo patch", does: writes},
	{programs: "find fd fdfind", with: "-delete", does: writes | deletes | displaces | launches},

	{programs: "ps pass gopass op bw lpass secret-tool sops keyctl", does: reveals},
	{programs: "env", with: "-0 --null", does: reveals},
	{programs: "security gpg", with: "find-generic-password find-internet-password dump-keychain export --export-secret-keys -d --decrypt", does: reveals},

	{programs: "sudo sudoedit doas su sg runuser gosu pkexec run0 nsenter chroot", does: elevates | launches},
	{programs: "eval trap alias watch parallel script tmux screen at batch pushd popd hash enable", does: interprets},
	{programs: "env", with: "-S --split-string -C --chdir", does: interprets | launches},
	{programs: "flock npx npm", with: "-c --command --call", does: interprets | launches},
	{programs: "bash sh zsh dash ash ksh mksh csh tcsh fish nu pwsh source .", does: interprets | scripts},
	{programs: "rocheck", with: "on off trust install uninstall hook", does: configures},
	{programs: "rocheck-desk", does: configures},
	{programs: "claude claude-code gemini-cli qwen-code opencode-ai codex gemini copilot qwen opencode cursor-agent", does: configures | sends, to: "the agent's model"},

	{programs: "git", subcommands: "push", with: "-d --delete --mirror --prune -f --force", does: sends | deletes, to: "the git remote", valued: gitValued},
	{programs: "git", subcommands: "push send-pack send-email imap-send request-pull svn p4 subtree", does: sends, to: "the git remote", valued: gitValued},
	{programs: "git", subcommands: "fetch pull clone ls-remote", does: sends | writes, to: "the git remote", valued: gitValued + " -b --branch --depth"},
	{programs: "git", subcommands: "remote submodule lfs archive", with: "show update prune push pull fetch clone lock unlock locks -f --remote", does: sends | writes, to: "the git remote", valued: gitValued},
	{programs: "git", subcommands: "submodule rebase bisect", with: "foreach -x --exec run", does: interprets, valued: gitValued},
	{programs: "git", subcommands: "submodule", with: "add", does: sends | writes, to: "the git remote", valued: gitValued},
	{programs: "git", subcommands: "config", with: "user.name user.email", does: writes, valued: gitValued},
	{programs: "git", subcommands: "config", does: writes | hooksGit, valued: gitValued},
	{programs: "git", subcommands: "clean rm restore prune gc filter-branch filter-repo", does: writes | deletes, valued: gitValued},
	{programs: "git", subcommands: "reset checkout switch", with: "--hard -- . -f --force --discard-changes -B", does: writes | deletes, valued: gitValued},
	{programs: "git", subcommands: "checkout", does: writes | discards, valued: gitValued + " -b"},
	{programs: "git", subcommands: "diff grep log show", does: writes | searches, valued: gitValued}, // with a flag that the table lacks
	{
		programs: "git", subcommands: "branch tag stash worktree reflog notes update-ref remote",
		with: "-d -D -M -f --force --delete drop clear remove rm prune expire delete", does: writes | deletes, valued: gitValued,
	},
	{
		programs: "git", does: writes, valued: gitValued + " -m --message",
		subcommands: "add am apply archive bisect branch checkout cherry-pick commit format-patch init lfs merge mv notes " +
			"rebase reflog remote reset revert sparse-checkout stash submodule switch symbolic-ref tag update-index update-ref worktree " +
			"blame describe ls-files rev-list rev-parse shortlog status",
	},
	{programs: "git", does: interprets}, // an alias can be any command

	{
		programs: "gh glab hub", does: sends | attaches, to: "the code host",
		body:    "-t --title -b --body -n --notes -f --raw-field -F --field -c --comment",
		uploads: "--body-file --notes-file --input", valued: "-X --method -H --header -q --jq --json -B --base -l --label",
	},
	{
		programs: "curl", does: sends | fans,
		body:    "-d --data --data-raw --data-binary --data-ascii --data-urlencode --json -F --form --form-string",
		uploads: "-T --upload-file",
		valued: "-X --request -H --header -o --output -u --user -A --user-agent -e -b -c -m --max-time -w --write-out --retry " +
			"--connect-timeout --cookie -D --dump-header --cacert --cert --key",
	},
	{programs: "wget", does: sends | fans | writes, body: "--post-data --body-data", uploads: "--post-file --body-file", valued: "-O -o -P --header"},
	{programs: "ssh mosh autossh sshpass sshfs ssh-copy-id", does: sends, valued: "-p -i -l -o -F -J -L -R -D"},
	{programs: "rsync", with: "--delete --delete-after --delete-before --delete-during --remove-source-files", does: sends | writes | deletes | copies, valued: "-e"},
	{programs: "scp sftp rsync rclone", does: sends | writes | copies, valued: "-P -i -o -F -J -e"},
	{programs: "mail mailx sendmail msmtp mutt neomutt", does: sends | fans, body: "-s", uploads: "-a -A"},
	{programs: "nc ncat netcat socat telnet ftp lftp tftp ping dig nslookup host http https xh aria2c", does: sends},
	{programs: "lynx w3m elinks whois traceroute grpcurl websocat wscat swaks smbclient", does: sends},
	{programs: "psql pg_restore mysql mariadb redis-cli mongosh", with: "-h --host", does: sends, to: "a database server"},
	{programs: "svn hg jj sl", with: "commit ci import push", does: sends, to: "the repository's server"},
	{programs: "openssl", with: "s_client", does: sends, to: "another machine"},
	{
		programs: "npm pnpm yarn bun deno cargo poetry uv twine gem hatch flit mvn mvnw gradle gradlew sbt dotnet nuget " +
			"goreleaser vsce semantic-release changeset lerna pdm maturin dart flutter pod mix hf huggingface-cli",
		with: "publish unpublish deprecate dist-tag owner yank upload push deploy release login token hex.publish", does: sends, to: "the package registry",
	},
	{programs: "docker podman buildah skopeo crane oras helm", with: "push --push copy login", does: sends, to: "the container registry"},
	{programs: "docker podman", with: "rm rmi prune down", does: writes | deletes},
	{
		programs: "aws gcloud gsutil az kubectl helm terraform tofu pulumi ansible ansible-playbook vercel netlify wrangler " +
			"fly flyctl heroku firebase serverless ngrok s3cmd doctl vault stripe cloudflared",
		does: sends, to: "a cloud service",
	},

	{
		programs: "nohup exec builtin command setsid stdbuf ionice flock caffeinate strace env time timeout nice xargs find fd fdfind " +
			"npx pnpx bunx uvx pnpm yarn bun uv poetry pipx pdm pipenv bundle mise direnv rtk " +
			"busybox toybox noglob nocorrect taskset chrt unshare unbuffer chronic arch xcrun gtimeout conda mamba micromamba asdf dotenv",
		does: launches,
	},
	{programs: "npm", subcommands: "exec x", does: launches},
	{programs: "python", with: "-m", does: launches},
}
