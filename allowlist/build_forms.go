package allowlist

import "github.com/rocheck/rocheck/internal/program"

// packageForms are those of the tools whose first operand says what to do with a package.
var packageForms = forms{
	{Words: "run|test"},
	{Words: "publish -n"},
	{Words: "publish|upload|push", Harm: publishes, Does: publishesPackage},
	{Words: "pub|trunk|nuget|workspaces|ws publish|push", Harm: publishes, Does: publishesPackage},
	{Words: "yank --undo"},
	{Words: "yank|unpublish", Harm: destroys, Does: withdrawsPackage},
	{Words: "nuget|trunk|repo delete", Harm: destroys, Does: withdrawsPackage},
	{Words: "release --execute|-x", Harm: publishes, Does: publishesPackage},
	{Words: "sqlx", Runs: program.OwnArgv},
	{Words: "auth token", Harm: reveals, Does: printsCredential},
}

// goalForms are those of the tools that take a list of goals.
var goalForms = forms{
	{Words: "--tests"},
	{Words: "... *ToMavenLocal|publishLocal|publishM2"},
	{
		Words: "... publish|*:publish|publish*Repository|publishTo*|publishAnd*|publishPlugins|publishSigned|deploy|deploy:*|release:perform|hex.publish|jib|jib:build",
		Harm:  publishes, Does: publishesPackage,
	},
	{Words: "... flywayClean|flyway:clean|liquibase:dropAll|ecto.drop|ecto.reset|ash.reset", Harm: destroys, Does: destroysDatabase, Safer: backUp},
	{Words: "ecto.rollback --all", Harm: destroys, Does: undoesMigrations},
}

// nodeValues are the flags of JavaScript's package managers that take the next word.
const nodeValues = "-p --package -w --workspace -F --filter -C --dir --cwd --prefix --env-file"

var npmForms = forms{
	{Words: "exec|x", Runs: program.Argv, Valued: nodeValues},
	{Words: "run|run-script|test"},
	{Words: "publish", Harm: publishes, Does: publishesPackage, Safer: tryDryRun},
	{Words: "unpublish", Harm: destroys, Does: withdrawsPackage},
	{Words: "token create", Harm: reveals, Does: printsCredential},
}

// scriptRunnerForms are those of the package managers that take any other word for a script or a program.
var scriptRunnerForms = forms{
	{Words: "run - $", Runs: program.InputScript},
	{Words: "exec|dlx|x|run", Runs: program.Argv, Valued: nodeValues},
	{Words: "add|install|i|remove|rm|ls|link|unlink|env|patch|set|config|info|why|view|test|build|fmt"},
	{Words: "publish", Harm: publishes, Does: publishesPackage},
	{Words: "npm|workspaces|recursive ... publish", Harm: publishes, Does: publishesPackage},
	{Words: "workspace * ... publish", Harm: publishes, Does: publishesPackage},
	{Words: "unpublish", Harm: destroys, Does: withdrawsPackage},
	{Words: "workspace * exec|run", Runs: program.Argv},
	{Words: "workspace *", Runs: program.Argv},
	{Runs: program.Argv, Valued: nodeValues},
}

// environmentValues are the flags of run and exec that take the next word, in the managers of environments.
const environmentValues = "--with --with-requirements --from --spec --extra --group --package -p --python --project --directory --env-file " +
	"--index --index-url -n --name --prefix --cwd -C -e --environment"

// environmentForms are those of the tools that run a command in a project's environment.
var environmentForms = forms{
	{Words: "run - $", Runs: program.InputScript},
	{Words: "run|exec|x", Runs: program.Argv, Valued: environmentValues},
	{Words: "tool run", Runs: program.Argv, Valued: environmentValues},
	{Words: "publish", Harm: publishes, Does: publishesPackage},
	{}, // no other form starts a command
}

var nixForms = forms{{Words: "develop|shell -c|--command", Runs: program.Argv, Inline: "-c --command", Skip: anyOperands}}
