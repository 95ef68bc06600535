package allowlist

import "github.com/rocheck/rocheck/internal/program"

// The runner_*.go files say how the programs that run a project's tasks read their arguments.
// A flag that a runner lacks is judged by its name, as it is for an unknown program.

type (
	runners     = []*program.Runner
	runnerFlags = []program.RunnerFlag
)

const (
	nodeManifest = "package.json"
	nodeModules  = "node_modules"

	npmSwaps = "-c --call --package --script-shell --shell --node-options --userconfig --globalconfig --registry --git --node-gyp " +
		"--editor --browser --viewer --init-module --onload-script --location --config.*"
)

var npmRunner = program.Runner{
	Style: program.Bundles | program.Abbreviates | program.Permutes, Operands: program.Subcommand, Manifest: nodeManifest, Modules: nodeModules,
	Same: "test=run test,t=run test,tst=run test,start=run start,stop=run stop,run-script=run,rum=run,urn=run,x=exec",
	Runs: "run", Starts: "exec", Workspace: nodeManifest,
	Flags: runnerFlags{
		{Names: "-s --silent -q --quiet --no-color --no-progress --no-fund --no-audit --if-present --no --offline", Use: program.Quiet},
		{Names: "-C --prefix", Use: program.Folder},
		{Names: "-w --workspace", Use: program.Member},
		{Names: "-ws --workspaces", Use: program.Members},
		{Names: "--loglevel", Use: program.Valued},
		{Names: "--cache --logs-dir", Use: program.Product},
		{Names: "-g --global", Use: program.Replace},
		{Names: "-L " + npmSwaps, Use: program.Swaps},
	},
}

var npxRunner = program.Runner{
	Names: "npx bunx", Operands: program.Subcommand, Starts: ".", Manifest: nodeManifest, Modules: nodeModules,
	Flags: runnerFlags{
		{Names: "-y --yes --no --no-install --offline -q --quiet -s --silent", Use: program.Quiet},
		{Names: "-p -w --workspace --prefix " + npmSwaps, Use: program.Swaps},
	},
}

var fetchingRunner = program.Runner{Names: "pnpx uvx", Operands: program.Subcommand, Fetches: "."}

var pnpmRunner = program.Runner{
	Names: "pnpm", Style: program.Abbreviates, Operands: program.Subcommand, Manifest: nodeManifest, Modules: nodeModules,
	Same: "t=run test,tst=run test,run-script=run", Runs: "run", Starts: "exec", Fetches: "dlx,create", Workspace: "pnpm-workspace.yaml",
	Builtins: "access add adduser approve-builds audit bin bugs c cache cat-file cat-index ci clean clean-install completion config create dedupe " +
		"deploy deprecate dist-tag dlx docs doctor edit env exec fetch find find-hash get help home i ic ignored-builds import info init install " +
		"install-clean install-test issues it la licenses link list ll ln login logout ls m multi outdated owner pack patch patch-commit " +
		"patch-remove peers ping pkg pm prefix profile prune publish rb rebuild recursive remove repo restart rm root rt run runtime s sbom se search " +
		"self-update server set set-script setup show star stars store team token un uni uninstall unlink dislink unpublish unstar up update " +
		"upgrade v version view whoami why with xmas",
	Flags: runnerFlags{
		{Names: "-s --silent --no-color --if-present --stream --aggregate-output", Use: program.Quiet},
		{Names: "-C --dir --prefix", Use: program.Folder},
		{Names: "-F --filter --filter-prod", Use: program.Member},
		{Names: "-r --recursive", Use: program.Members},
		{Names: "--loglevel", Use: program.Valued},
		{Names: "-g --global --shell-mode", Use: program.Replace},
		{Names: "--pnpmfile --global-pnpmfile --use-node-version " + npmSwaps, Use: program.Swaps},
	},
}

var yarnRunner = program.Runner{
	Names: "yarn", Operands: program.Subcommand, Manifest: nodeManifest, Modules: nodeModules,
	Runs: "run,workspace *,workspace * run,workspaces run,workspaces foreach,workspaces foreach run", Starts: "exec,node,workspace * exec", Fetches: "dlx,create",
	Builtins: "access add audit autoclean bin cache check config constraints create dedupe dlx exec explain generate-lock-entry global help import " +
		"info init install licenses link list login logout node npm outdated owner pack patch patch-commit plugin policies publish rebuild remove " +
		"run search set stage tag team unlink unplug up upgrade upgrade-interactive version versions why workspace workspaces",
	Flags: runnerFlags{
		{Names: "-s --silent --no-progress --non-interactive --offline", Use: program.Quiet},
		{Names: "--cwd", Use: program.Folder},
		{Names: "--use-yarnrc --modules-folder", Use: program.Swaps},
	},
}

var bunRunner = program.Runner{
	Names: "bun", Style: program.Bundles, Operands: program.Subcommand, Manifest: nodeManifest, Modules: nodeModules,
	Takes: "test,build", Runs: "run", Starts: "x", Fetches: "create,c,exec,repl",
	Builtins: "a add audit auth build c ci cloud completions config create deploy discord exec feedback help i info init install link list login " +
		"logout outdated patch patch-commit pm prune publish r remove repl rm run test uninstall unlink update upgrade use whoami why x",
	Flags: runnerFlags{
		{Names: "--silent --if-present --no-install", Use: program.Quiet},
		{Names: "--cwd", Use: program.Folder},
		{Names: "-t --test-name-pattern", Use: program.Filter},
		{Names: "-F --filter --timeout", Use: program.Valued},
		{Names: "-c --config --tsconfig-override", Use: program.Config},
		{Names: "-i", Use: program.Replace},
		{Names: "-r -e -p --print -d --define --install --inspect*", Use: program.Swaps},
	},
}

var denoRunner = program.Runner{
	Names: "deno", Operands: program.Subcommand, Takes: "test,bench,lint,fmt,check", Runs: "run,task", Fetches: "eval,repl,x",
	Flags: runnerFlags{{Names: "-q --quiet", Use: program.Quiet}, {Names: "--import-map", Use: program.Config}},
}

var nodeRunner = program.Runner{
	Names: "node nodejs tsx ts-node", Operands: program.ScriptFile, Installable: true,
	Flags: runnerFlags{
		{Names: "-c --check --test", Use: program.Mode},
		{Names: "-i --interactive", Use: program.Replace},
		{Names: "-r -e -p -pe --print --run --inspect* --openssl-config --snapshot-blob --build-snapshot* --test-global-setup", Use: program.Swaps},
		{Names: "--env-file --env-file-if-exists", Use: program.Config},
	},
}

var tscRunner = program.Runner{
	Names: "tsc", Installable: true,
	Flags: runnerFlags{
		{Names: "-p --project", Use: program.Config},
		{Names: "--out --outDir --outFile --declarationDir --tsBuildInfoFile --generateTrace --generateCpuProfile", Use: program.Product},
	},
}
