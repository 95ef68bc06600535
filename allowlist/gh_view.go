package allowlist

import "github.com/rocheck/rocheck/internal/program"

// The subcommands of gh that view and list, one variable for each noun.

var ghPullRequests = []*Command{
	{
		Name: "view", Summary: "show a pull request", Style: Permuted,
		Flags:  []Flag{{Names: "-c --comments"}},
		Shared: ghViewing, Rest: Source, Check: checkGHItem,
		Behavior: program.Behavior{Output: program.RecordIDs},
	},
	{
		Name: "list ls", Summary: "list pull requests", Style: Permuted,
		Flags: []Flag{
			{Names: "-s --state -S --search -l --label -B --base -H --head", Value: Source},
			{Names: "-A --author -a --assignee --app", Value: Source},
			{Names: "-L --limit", Value: Number},
			{Names: "-d --draft"},
		},
		Shared: ghViewing, Check: checkGH,
		Behavior: program.Behavior{Output: program.RecordIDs},
	},
	{
		Name: "diff", Summary: "show the changes of a pull request", Style: Permuted,
		Flags: []Flag{
			{Names: "--name-only --patch"},
			{Names: "--color -e --exclude", Value: Source},
		},
		Shared: []*Options{&ghRepo, &ghWeb, &ghHelp}, Rest: Source, Check: checkGHItem,
	},
	{
		Name: "checks", Summary: "show the checks of a pull request", Style: Permuted,
		Flags: []Flag{
			{Names: "--required --fail-fast"},
			{Names: "--watch", Value: Source, Arity: Attached},
			{Names: "-i --interval", Value: Number},
		},
		Shared: ghViewing, Rest: Source, Check: checkGHItem,
	},
	{
		Name: "status", Summary: "show the pull requests that concern you", Style: Permuted,
		Flags:  []Flag{{Names: "-c --conflict-status"}},
		Shared: ghListing, Check: checkGH,
	},
}

var ghIssues = []*Command{
	{
		Name: "view", Summary: "show an issue", Style: Permuted,
		Flags:  []Flag{{Names: "-c --comments"}},
		Shared: ghViewing, Rest: Source, Check: checkGHItem,
		Behavior: program.Behavior{Output: program.RecordIDs},
	},
	{
		Name: "list ls", Summary: "list issues", Style: Permuted,
		Flags: []Flag{
			{Names: "-s --state -S --search -l --label -m --milestone --type", Value: Source},
			{Names: "-A --author -a --assignee --mention --app", Value: Source},
			{Names: "-L --limit", Value: Number},
		},
		Shared: ghViewing, Check: checkGH,
		Behavior: program.Behavior{Output: program.RecordIDs},
	},
	{
		Name: "status", Summary: "show the issues that concern you", Style: Permuted,
		Shared: ghListing, Check: checkGH,
	},
}

var ghRuns = []*Command{
	{
		Name: "view", Summary: "show a run, or its log", Style: Permuted,
		Flags: []Flag{
			{Names: "--log --log-failed", Role: program.FetchesLog},
			{Names: "--exit-status -v --verbose"},
			{Names: "-j --job -a --attempt", Value: Number},
		},
		Shared: ghViewing, Rest: Source, Check: checkGHItem,
		Behavior: program.Behavior{Inspect: program.GitHubLogCache, Output: program.RecordIDs},
	},
	{
		Name: "list ls", Summary: "list runs", Style: Permuted,
		Flags: []Flag{
			{Names: "-w --workflow -b --branch -c --commit -e --event", Value: Source},
			{Names: "-s --status -u --user --created", Value: Source},
			{Names: "-L --limit", Value: Number},
			{Names: "-a --all"},
		},
		Shared: ghListing, Check: checkGH,
		Behavior: program.Behavior{Output: program.RecordIDs},
	},
	{
		Name: "watch", Summary: "follow a run", Style: Permuted,
		Flags: []Flag{
			{Names: "--compact --exit-status"},
			{Names: "-i --interval", Value: Number},
		},
		Shared: []*Options{&ghRepo, &ghHelp}, Rest: Source, Check: checkGHItem,
	},
}

var ghWorkflows = []*Command{
	{
		Name: "view", Summary: "show a workflow", Style: Permuted,
		Flags: []Flag{
			{Names: "-y --yaml"},
			{Names: "-r --ref", Value: Source},
		},
		Shared: []*Options{&ghRepo, &ghWeb, &ghHelp}, Rest: Source, Check: checkGHItem,
	},
	{
		Name: "list ls", Summary: "list workflows", Style: Permuted,
		Flags: []Flag{
			{Names: "-a --all"},
			{Names: "-L --limit", Value: Number},
		},
		Shared: ghListing, Check: checkGH,
	},
}

var ghReleases = []*Command{
	{
		Name: "view", Summary: "show a release", Style: Permuted,
		Shared: ghViewing, Rest: Source, Check: checkGHItem,
	},
	{
		Name: "list ls", Summary: "list releases", Style: Permuted,
		Flags: []Flag{
			{Names: "--exclude-drafts --exclude-pre-releases"},
			{Names: "-O --order", Value: Source},
			{Names: "-L --limit", Value: Number},
		},
		Shared: ghListing, Check: checkGH,
	},
}

var ghRepositories = []*Command{
	{
		Name: "view", Summary: "show a repository", Style: Permuted,
		Flags:  []Flag{{Names: "-b --branch", Value: Source}},
		Shared: []*Options{&ghJSON, &ghWeb, &ghHelp}, Rest: Source, Check: checkGHRepository,
	},
	{
		Name: "list ls", Summary: "list the repositories of an owner", Style: Permuted,
		Flags: []Flag{
			{Names: "--archived --no-archived --fork --source"},
			{Names: "-l --language --topic --visibility", Value: Source},
			{Names: "-L --limit", Value: Number},
		},
		Shared: []*Options{&ghJSON, &ghHelp}, Rest: Source, Check: checkGHRepository,
	},
}

var ghCaches = []*Command{
	{
		Name: "list ls", Summary: "list caches", Style: Permuted,
		Flags: []Flag{
			{Names: "-k --key -r --ref -S --sort -O --order", Value: Source},
			{Names: "-L --limit", Value: Number},
		},
		Shared: ghListing, Check: checkGH,
	},
}

var ghLabels = []*Command{
	{
		Name: "list ls", Summary: "list labels", Style: Permuted,
		Flags: []Flag{
			{Names: "-S --search --sort --order", Value: Source},
			{Names: "-L --limit", Value: Number},
		},
		Shared: ghViewing, Check: checkGH,
	},
}

var ghRulesets = []*Command{
	{
		Name: "view", Summary: "show a ruleset", Style: Permuted,
		Flags: []Flag{
			{Names: "-o --org", Value: Source},
			{Names: "-p --parents"},
		},
		Shared: []*Options{&ghRepo, &ghWeb, &ghHelp}, Rest: Source, Check: checkGHItem,
	},
	{
		Name: "list ls", Summary: "list rulesets", Style: Permuted,
		Flags: []Flag{
			{Names: "-o --org", Value: Source},
			{Names: "-p --parents"},
			{Names: "-L --limit", Value: Number},
		},
		Shared: []*Options{&ghRepo, &ghWeb, &ghHelp}, Check: checkGH,
	},
}

var ghGists = []*Command{
	{
		Name: "view", Summary: "show a gist", Style: Permuted,
		Flags: []Flag{
			{Names: "--files -r --raw"},
			{Names: "-f --filename", Value: Source},
		},
		Shared: []*Options{&ghWeb, &ghHelp}, Rest: Source, Check: checkGHGist,
	},
	{
		Name: "list ls", Summary: "list gists", Style: Permuted,
		Flags: []Flag{
			{Names: "--public --secret"},
			{Names: "-L --limit", Value: Number},
		},
		Shared: []*Options{&ghHelp}, Check: checkGH,
	},
}
