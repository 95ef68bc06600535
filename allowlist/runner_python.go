package allowlist

import "github.com/rocheck/rocheck/internal/program"

var pythonRunner = program.Runner{
	Style: program.Bundles, Operands: program.ScriptFile, Installable: true,
	Flags: runnerFlags{
		{Names: "-u -B -q", Use: program.Quiet},
		{Names: "-W -X", Use: program.Valued},
		{Names: "-m", Use: program.Module},
		{Names: "-i", Use: program.Replace},
		{Names: "-c", Use: program.Swaps},
	},
}

var pytestRunner = program.Runner{
	Names: "pytest", Style: program.Bundles | program.Abbreviates, Installable: true,
	Flags: runnerFlags{
		{Names: "--co --lf --ff --sw --cov --no-cov"},
		{Names: "-k -m", Use: program.Filter},
		{Names: "-r -n -W --tb --import-mode --deselect --ignore --rootdir --log-format --log-cli-format", Use: program.Valued},
		{Names: "-p", Use: program.Valued, Only: "no:*"},
		{Names: "-o --override-ini", Use: program.Valued, Only: "addopts= log_cli=* log_cli_level=*"},
		{Names: "-c --config-file --cov-config", Use: program.Config},
		{Names: "--basetemp --junitxml --log-file --debug --cov-report --html --report-log --result-log", Use: program.Product},
		{Names: "--pyargs --pdb --trace", Use: program.Replace}, // the debugger runs what it reads
		{Names: "--pdbcls --pastebin --tx", Use: program.Swaps},
	},
}

var uvRunner = program.Runner{
	Names: "uv", Style: program.Bundles, Operands: program.Subcommand, Starts: "run", Fetches: "tool,tool run",
	Flags: runnerFlags{
		{Names: "-q --quiet --no-progress --frozen --locked --no-sync --offline --dev --no-dev --all-extras --all-groups", Use: program.Quiet},
		{Names: "--directory", Use: program.Folder},
		{Names: "--extra --group --only-group --no-group", Use: program.Extra},
		{Names: "--package --project --color", Use: program.Valued},
		{Names: "-w --with --with-* -p --python -i --index --default-index -f --find-links --env-file --config-file", Use: program.Swaps},
	},
}

var poetryRunner = program.Runner{
	Names: "poetry", Operands: program.Subcommand, Starts: "run",
	Flags: runnerFlags{
		{Names: "-q --quiet -n --no-interaction --no-ansi", Use: program.Quiet},
		{Names: "-C --directory", Use: program.Folder},
		{Names: "-P --project", Use: program.Valued},
	},
}

// environmentRunner is any other manager that starts a program in a project's environment.
var environmentRunner = program.Runner{Names: "bundle mise hatch rye pixi pdm pipenv", Operands: program.Subcommand, Starts: "run,exec,x"}

// installRunner is a program whose operands are packages, each of which is further code.
var installRunner = program.Runner{Names: "corepack pip composer brew apt apt-get gem rustup pipx", Operands: program.Subcommand, Fetches: "run,exec"}

var phpRunner = program.Runner{
	Names: "php", Operands: program.ScriptFile,
	Flags: runnerFlags{
		{Names: "-l --syntax-check", Use: program.Mode},
		{Names: "-s -i -a --interactive", Use: program.Replace},
		{Names: "-c -d -r -f -z -B -R -F -E -S --php-ini --define --run --file --zend-extension --process-* --server", Use: program.Swaps},
	},
}

var rubyRunner = program.Runner{
	Names: "ruby", Style: program.Bundles, Operands: program.ScriptFile,
	Flags: runnerFlags{
		{Names: "-c", Use: program.Mode},
		{Names: "-s -i -x -S", Use: program.Replace},
		{Names: "-e -E -r -I -d -C -X", Use: program.Swaps},
	},
}

// scriptRunner is any other interpreter.
var scriptRunner = program.Runner{
	Operands: program.ScriptFile,
	Flags:    runnerFlags{{Names: "-s -i", Use: program.Replace}, {Names: "-c -e -E -r -M -I -d -o -cp -classpath", Use: program.Swaps}},
}

var shellRunner = program.Runner{
	Style: program.Bundles, Operands: program.ScriptFile,
	Flags: runnerFlags{
		{Names: "-e -u -x", Use: program.Quiet},
		{Names: "-s -i -l", Use: program.Replace},
		{Names: "-c -o -O --rcfile --init-file", Use: program.Swaps},
	},
}
