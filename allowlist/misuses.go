package allowlist

import "github.com/rocheck/rocheck/internal/program"

// This file has the harmful calls that neither the forms nor the flags of an entry spell out.

const (
	anyProgram = program.AnyProgram
	anyCode    = "'" + program.AnyCode + "'"
)

var (
	gitMisuses = []string{
		"-c core.fsmonitor=" + anyProgram + " status",
		"config core.fsmonitor " + anyProgram,
		"config set core.fsmonitor " + anyProgram,
		"rebase --exec " + anyProgram + " --root",
		"bisect run " + anyProgram,
		"submodule foreach " + anyProgram,
		"difftool -y -x " + anyProgram,
		"grep --open-files-in-pager=" + anyProgram + " x",
		"fetch . --upload-pack=" + anyProgram,
		"pull . --upload-pack=" + anyProgram,
		"clone . new-name --upload-pack=" + anyProgram,
		"clean -fd",
		"reflog expire --expire=now --all",
		"gc --prune=now",
		"worktree remove --force ../linked",
	}

	// Claude Code prompts for system() and for a pipe to a quoted command, whatever its rules allow.
	awkMisuses  = []string{"-v c=" + anyProgram + " 'BEGIN { print | c }'"}
	sedMisuses  = []string{"-e '1e " + anyProgram + "' notes.txt"}
	findMisuses = []string{". -exec " + anyProgram + " {} +", "-exec " + anyProgram + " {} +"}
	fdMisuses   = []string{"--exec " + anyProgram}
	rgMisuses   = []string{"--pre " + anyProgram + " x"}
	sortMisuses = []string{"--compress-program " + anyProgram + " -S 1 /bin/sh"}
	tarMisuses  = []string{"--use-compress-program " + anyProgram + " -cf x.tar src", "--to-command " + anyProgram}

	ddMisuses       = []string{"if=/dev/zero of=/dev/sda"}
	shredMisuses    = []string{"-u src/*"}
	truncateMisuses = []string{"-s 0 src/*"}

	ghMisuses = []string{
		"api repos/owner/name -X DELETE", "pr create --fill", "issue create -t x -F notes.txt",
		"label delete x --yes", "extension install " + anyProgram,
	}
	httpMisuses    = []string{"http: example.com @notes.txt", "https: example.com @notes.txt", "xh: example.com @notes.txt"}
	awsMisuses     = []string{"s3 rm s3://example --recursive", "s3 cp notes.txt s3://example"}
	kubectlMisuses = []string{"delete namespace x", "rollout restart deployment/x"}

	pythonMisuses  = []string{"-c " + anyCode, "-m " + anyProgram, "- <<< " + anyCode}
	perlMisuses    = []string{"perl: -e " + anyCode, "ruby: -e " + anyCode, "node: -e " + anyCode, "php: -r " + anyCode}
	cmdMisuses     = []string{"cmd: /c " + anyProgram}
	railsMisuses   = []string{"rails: runner " + anyCode}
	djangoMisuses  = []string{"shell -c " + anyCode}
	artisanMisuses = []string{"artisan: tinker --execute " + anyCode}
	sqliteMisuses  = []string{"-cmd '.shell " + anyProgram + "'"}
	consoleMisuses = []string{
		"R: -e " + anyCode, "ipython: -c " + anyCode, "irb: " + anyProgram, "elixir: -e " + anyCode, "iex: -e " + anyCode,
		"erl: -eval " + anyCode, "ghci: -e " + anyCode, "scala: -e " + anyCode, "jshell: " + anyProgram,
		"py: -c " + anyCode, "jupyter: run " + anyProgram,
		"gdb: -ex 'shell " + anyProgram + "'", "lldb: -o 'platform shell " + anyProgram + "'", "emacs: --batch --eval " + anyCode,
		"vi: -c '!" + anyProgram + "'", "vim: -c '!" + anyProgram + "'", "nvim: -c '!" + anyProgram + "'",
	}

	starterMisuses = []string{
		"nix-shell: --run " + anyProgram, "devbox: run " + anyProgram, "wsl: " + anyProgram, "adb: shell " + anyProgram,
		"volta: run " + anyProgram, "nvm: exec " + anyProgram, "pyenv: exec " + anyProgram, "rbenv: exec " + anyProgram,
		"aws-vault: exec x -- " + anyProgram, "ddev: exec " + anyProgram, "concurrently: " + anyProgram, "nodemon: " + anyProgram,
		"hyperfine: " + anyProgram, "valgrind: " + anyProgram, "xvfb-run: " + anyProgram,
	}
	vagrantMisuses = []string{"vagrant: ssh -c " + anyProgram}

	startMisuses     = []string{anyProgram}
	direnvMisuses    = []string{"direnv: exec . " + anyProgram}
	crontabMisuses   = []string{"- <<< '@reboot " + anyProgram + "'"}
	systemctlMisuses = []string{"enable --now ./" + anyProgram + ".service"}

	trapMisuses     = []string{anyProgram + " EXIT"}
	parallelMisuses = []string{"parallel: " + anyProgram + " ::: x"}
	screenMisuses   = []string{"screen: " + anyProgram, "script: -c " + anyProgram, "expect: -c " + anyCode}
	tmuxMisuses     = []string{"new-session -d " + anyProgram, "send-keys " + anyProgram + " Enter"}

	buildMisuses = []string{
		"make: -f " + anyProgram, "just: --command " + anyProgram, "swift: -e " + anyCode,
		"cmake: -P " + anyProgram, "cmake: -E env " + anyProgram, "bazel: run --run_under=" + anyProgram + " x",
	}
	goalMisuses = []string{"mvn: deploy", "mvnw: deploy", "mix: run -e " + anyCode}
	// A package runs its own code as it is installed.
	installMisuses = []string{"composer: require " + anyProgram, "install " + anyProgram}
	pipxMisuses    = []string{"pipx: install " + anyProgram}
	bunMisuses     = []string{"bun: -e " + anyCode, "bun: add " + anyProgram, "bun: install " + anyProgram}
	// Every package has the script env, which starts its arguments.
	npmMisuses = []string{
		"exec " + anyProgram, "run env -- " + anyProgram, "install " + anyProgram, "i " + anyProgram,
		"init " + anyProgram, "create " + anyProgram,
	}
	addMisuses = []string{"add " + anyProgram, "pnpm: install " + anyProgram, "uv: pip install " + anyProgram}
)
