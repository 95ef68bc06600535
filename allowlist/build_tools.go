package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	buildsCode      = "build or run code, as the project configures it"
	installsCode    = "install or run code, as the project configures it"
	packageRegistry = "the package registry"

	builds = program.RunsCode | program.NeverReads
)

// publishing are the words with which a package manager or a build tool changes a registry.
var publishing = []Flag{
	{Names: "publish unpublish deprecate dist-tag owner yank upload push deploy release login token hex.publish", does: program.Sends},
}

// buildTools compile, test and install, and so run the project's code.
var buildTools = []*Command{
	{
		Name: "go rustc rustup make just cmake ninja bazel swift cc gcc clang tsc pytest", Summary: buildsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: buildMisuses, Runners: runners{
			&goRunner, &makeRunner, &justRunner, &cmakeRunner, &bazelRunner, &compilerRunner, &tscRunner, &pytestRunner, &goalRunner, &installRunner,
		}, Does: builds, Code: reason.CommandRuns, Why: buildsCode},
	},
	{
		Name: "ctest bazelisk", Summary: buildsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Runners: runners{&ctestRunner, &bazelRunner}, Does: program.RunsCode},
	},
	{
		Name: "gradle mvn", Summary: buildsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: goalMisuses, Runners: runners{&gradleRunner, &mavenRunner}, Does: builds, To: packageRegistry, Forms: goalForms, Code: reason.CommandRuns, Why: buildsCode},
	},
	{
		Name: "dotnet", Summary: buildsCode, Style: Permuted, Rest: Text, further: []Flag{{Names: "push delete", does: program.Sends}},
		Behavior: program.Behavior{Runners: runners{&dotnetRunner}, Does: builds, To: packageRegistry, Code: reason.CommandRuns, Why: buildsCode, Forms: forms{
			{Words: "nuget push", Harm: publishes, Does: publishesPackage}, // its publish only fills a folder
			{Words: "nuget delete", Harm: destroys, Does: withdrawsPackage},
			{Words: "ef database drop", Harm: destroys, Does: destroysDatabase, Safer: tryDryRun},
			{Words: "ef database update 0", Harm: destroys, Does: undoesMigrations},
			{Words: "user-secrets list", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "cargo", Summary: buildsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: installMisuses, Runners: runners{&cargoRunner}, Does: builds, To: packageRegistry, Manifest: "Cargo.toml", Forms: packageForms, Code: reason.CommandRuns, Why: buildsCode},
	},
	{
		Name: "npm", Summary: installsCode, Style: Permuted, Rest: Text, further: publishing, Bare: true,
		others: []*Command{{
			Name: "exec x", Summary: "run a package's program", Style: Permuted, Rest: Text,
			Flags:    []Flag{{Names: "-c --call", Value: Text, does: program.Interprets}},
			Behavior: program.Behavior{Does: program.Launches},
		}},
		Behavior: program.Behavior{Misuses: npmMisuses, Runners: runners{&npmRunner}, Does: builds, To: packageRegistry, Manifest: "package.json", Forms: npmForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "npx pnpx bunx uvx", Summary: "run a package's program", Style: Leading, Rest: Program,
		Flags: []Flag{
			{Names: "-y --yes --no --no-install -q --quiet --bun"},
			{Names: "-p --package --from --with", Value: Text},
			{Names: "-c --call", Value: Text, does: program.Interprets},
		},
		Behavior: program.Behavior{Runners: runners{&npxRunner, &fetchingRunner}, Does: builds | launches, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "pnpm yarn", Summary: installsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: addMisuses, Runners: runners{&pnpmRunner, &yarnRunner}, Does: builds | launches, To: packageRegistry, Manifest: "package.json", Forms: scriptRunnerForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "uv poetry", Summary: installsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: addMisuses, Runners: runners{&uvRunner, &poetryRunner}, Does: builds | launches, To: packageRegistry, Forms: environmentForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "pipx bundle mise", Summary: installsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: pipxMisuses, Runners: runners{&environmentRunner, &installRunner}, Does: builds | launches, Forms: environmentForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "gem", Summary: installsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: installMisuses, Runners: runners{&installRunner}, Does: builds, To: packageRegistry, Forms: packageForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "corepack pip pip3 composer brew apt apt-get", Summary: installsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: installMisuses, Runners: runners{&installRunner}, Does: builds, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name: "nix", Summary: installsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: installMisuses, Runners: runners{&nixRunner, &installRunner}, Does: builds, Forms: nixForms, Code: reason.CommandRuns, Why: installsCode},
	},
	{
		Name:    "twine flit nuget vsce ovsx jsr changeset lerna maturin dart flutter pod hf huggingface-cli wasm-pack cabal",
		Summary: "build and publish packages", Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Does: program.RunsCode, To: packageRegistry, Forms: packageForms},
	},
	{
		Name: "hatch rye pixi", Summary: "build and publish packages", Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Runners: runners{&environmentRunner}, Does: program.RunsCode, To: packageRegistry, Forms: environmentForms},
	},
	{
		Name: "mvnw gradlew sbt mix", Summary: "build and publish packages", Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: goalMisuses, Runners: runners{&gradleRunner, &mavenRunner, &goalRunner}, Does: program.RunsCode, To: packageRegistry, Forms: goalForms},
	},
	{
		Name: "goreleaser semantic-release release-it np", Summary: "make a release", Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Does: program.RunsCode, To: packageRegistry, Forms: forms{
			{Words: "--snapshot|--skip-publish|--preview|--noop|--print|-d|-v"},
			{Words: "--skip=*publish*"},
			{Words: "check|build|init|healthcheck|changelog|completion|jsonschema|generate-config"},
			{Harm: publishes, Does: publishesRelease},
		}},
	},
}
