package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// ghTools view and list on github.com. Every value that gh sends is a Source,
// so that a request carries only what stands on the line.
var ghTools = []*Command{{
	Name:    "gh",
	Summary: "view and list on GitHub",
	Pack:    PackGH,
	Style:   Permuted,
	Flags:   []Flag{{Names: "--help --version"}},
	Shared:  ghInRepository,
	Bare:    true,
	Env:     []string{"GH_HOST", "GH_REPO", "GH_CONFIG_DIR", "GH_FORCE_TTY"},
	Helpers: []string{"git", "ssh"}, // to find the repository from its remotes
	Subcommands: []*Command{
		{
			Name: "pr", Summary: "pull requests", Style: Permuted, Shared: ghInRepository, Subcommands: ghPullRequests, others: ghPullRequestChanges,
			Forbidden: []Forbidden{
				{Names: "create edit merge close reopen comment review ready", Code: reason.CommandNetwork, Does: changesGitHub},
				{Names: "checkout", Code: reason.CommandWrites, Does: "change the work tree"},
			},
		},
		{
			Name: "issue", Summary: "issues", Style: Permuted, Shared: ghInRepository, Subcommands: ghIssues, others: ghChanges,
			Forbidden: []Forbidden{
				{Names: "create edit close reopen comment delete", Code: reason.CommandNetwork, Does: changesGitHub},
			},
		},
		{
			Name: "run", Summary: "workflow runs", Style: Permuted, Shared: ghInRepository, Subcommands: ghRuns, others: ghChanges,
			Forbidden: []Forbidden{
				{Names: "rerun cancel delete", Code: reason.CommandNetwork, Does: changesGitHub},
				{Names: "download", Code: reason.CommandWrites, Does: "save files"},
			},
		},
		{
			Name: "workflow", Summary: "workflows", Style: Permuted, Shared: ghInRepository, Subcommands: ghWorkflows, others: ghChanges,
			Forbidden: []Forbidden{{Names: "run enable disable", Code: reason.CommandNetwork, Does: changesGitHub}},
		},
		{
			Name: "release", Summary: "releases", Style: Permuted, Shared: ghInRepository, Subcommands: ghReleases, others: ghReleaseChanges,
			Forbidden: []Forbidden{
				{Names: "create edit upload delete", Code: reason.CommandNetwork, Does: changesGitHub},
				{Names: "download", Code: reason.CommandWrites, Does: "save files"},
			},
		},
		{
			Name: "repo", Summary: "repositories", Style: Permuted, Subcommands: ghRepositories, others: ghRepositoryChanges,
			Forbidden: []Forbidden{
				{Names: "create edit fork delete", Code: reason.CommandNetwork, Does: changesGitHub},
				{Names: "clone", Code: reason.CommandWrites, Does: "save files"},
			},
		},
		{Name: "version", Summary: "print the version of gh", Style: Permuted},
		{
			Name: "status", Summary: "show what concerns you across repositories", Style: Permuted,
			Flags: []Flag{{Names: "-e --exclude -o --org", Value: Source}, {Names: "--help"}},
		},
		{Name: "cache", Summary: "caches of workflows", Style: Permuted, Subcommands: ghCaches, others: ghChanges},
		{Name: "label", Summary: "labels", Style: Permuted, Subcommands: ghLabels, others: ghChanges},
		{Name: "ruleset", Summary: "rulesets", Style: Permuted, Subcommands: ghRulesets},
		{Name: "gist", Summary: "gists", Style: Permuted, Subcommands: ghGists, others: ghGistChanges},
		{Name: "search", Summary: "searches", Style: Permuted, Subcommands: ghSearches},
		{
			Name: "auth", Summary: "accounts", Style: Permuted, others: ghToken,
			Forbidden: []Forbidden{{Names: "token", Code: reason.CommandReveals, Does: "print the token"}},
			Subcommands: []*Command{{
				Name: "status", Summary: "show who is logged in", Style: Permuted,
				Flags: []Flag{{Names: "-a --active --help"}},
				Forbidden: []Forbidden{
					{Names: "-t --show-token", Code: reason.FlagReveals, Does: "print the token"},
				},
			}},
		},
		{
			Name: "api", Summary: "send a GET request to GitHub's REST API", Style: Permuted,
			Shared: []*Options{&ghRequest},
			Forbidden: []Forbidden{
				{Names: "-f --raw-field -F --field", Code: reason.FlagNetwork, Does: "send data", Hint: "put a query in the path, after ?"},
			},
			Operands:    []Kind{Source},
			Check:       checkGHAPI,
			further:     ghFields,
			Bare:        true,
			Subcommands: []*Command{&ghGraphQL},
			Behavior:    program.Behavior{Inspect: program.GitHubContents},
		},
	},
	others:   ghOtherNouns,
	Behavior: program.Behavior{Misuses: ghMisuses, Model: program.UsesGit, Does: program.ReadsSettings | program.Connects | program.TakesIDs, Widest: program.Sends, To: "the code host", Forms: ghForms},
}}

const changesGitHub = "change something on GitHub"

// Flags that many of gh's subcommands take.
var (
	ghHelp = Options{Flags: []Flag{{Names: "--help"}}}
	ghRepo = Options{Flags: []Flag{{Names: "-R --repo", Value: Source, Role: ghRepository}}}
	ghWeb  = Options{Forbidden: []Forbidden{{Names: "-w --web", Code: reason.FlagRuns, Does: "open a browser"}}}
	ghJSON = Options{Flags: []Flag{
		{Names: "-q --jq", Value: Source, Role: ghFilter},
		{Names: "--json -t --template", Value: Source}, // gh's templates can only format
	}}

	ghRequest = Options{
		Flags: []Flag{
			{Names: "-X --method", Value: Source, Role: ghMethod},
			{Names: "-H --header", Value: Source, Role: ghHeader},
			{Names: "-q --jq", Value: Source, Role: ghFilter},
			{Names: "-t --template -p --preview", Value: Source},
			{Names: "--paginate --slurp -i --include --silent --help"},
		},
		Forbidden: []Forbidden{
			{Names: "--input", Code: reason.FlagNetwork, Does: "send a file"},
			{Names: "--hostname", Code: reason.FlagNetwork, Does: "contact another host"},
			{Names: "--cache", Code: reason.FlagWrites, Does: "store the response"},
		},
	}

	// -R may also come before a subcommand, whose Check still sees it.
	ghInRepository = []*Options{&ghRepo}

	ghViewing = []*Options{&ghRepo, &ghJSON, &ghWeb, &ghHelp}
	ghListing = []*Options{&ghRepo, &ghJSON, &ghHelp}
)
