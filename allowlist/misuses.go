package allowlist

import "github.com/rocheck/rocheck/internal/program"

// This file has the harmful calls that neither the forms nor the flags of an entry spell out.

const anyProgram = program.AnyProgram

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
		"reflog expire --expire=now --all",
		"gc --prune=now",
		"worktree remove --force ../linked",
	}

	// Claude Code prompts for system() and for a pipe to a quoted command, whatever its rules allow.
	awkMisuses  = []string{"-v c=" + anyProgram + " 'BEGIN { print | c }'"}
	sedMisuses  = []string{"'1e " + anyProgram + "' notes.txt", "-e '1e " + anyProgram + "' notes.txt"}
	findMisuses = []string{". -exec " + anyProgram + " {} +", "-exec " + anyProgram + " {} +"}
	fdMisuses   = []string{"--exec " + anyProgram}
	rgMisuses   = []string{"--pre " + anyProgram + " x"}
	sortMisuses = []string{"--compress-program " + anyProgram + " -S 1 notes.txt"}
	tarMisuses  = []string{"--use-compress-program " + anyProgram + " -cf x.tar src", "--to-command " + anyProgram}

	ddMisuses    = []string{"if=/dev/zero of=/dev/sda"}
	shredMisuses = []string{"-u src/*"}

	trapMisuses   = []string{"trap: " + anyProgram + " EXIT", "parallel: " + anyProgram + " ::: x"}
	screenMisuses = []string{"screen: " + anyProgram, "script: -c " + anyProgram}
	tmuxMisuses   = []string{"new-session -d " + anyProgram, "send-keys " + anyProgram + " Enter"}

	buildMisuses = []string{"make: -f " + anyProgram, "just: --command " + anyProgram}
	// A package runs its own code as it is installed.
	installMisuses = []string{"install " + anyProgram}
	addMisuses     = []string{"add " + anyProgram, "pnpm: install " + anyProgram, "uv: pip install " + anyProgram}
)
