package allowlist

import "github.com/rocheck/rocheck/internal/program"

// hostingClients are those of the platforms that host an application or its database.
var hostingClients = []*Command{
	{
		Name: "heroku", Summary: "manage hosted applications", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "run|run:detached", Runs: program.ShellWords, Elsewhere: true, Valued: "-a --app -r --remote -s --size -e --env"},
			{Words: "pg:psql|psql", Runs: program.SQL, Inline: "-c"},
			{Words: "pg:reset|pg:backups:restore|pg:copy|pg:push", Harm: destroys, Does: destroysDatabase, Safer: "To keep a copy: heroku pg:backups:capture"},
			{Words: "destroy|*:destroy|apps:delete|addons:remove|pg:backups:delete", Harm: destroys, Does: destroysResource},
			{Words: "config:get *url|*key*|*secret*|*token*|*password*", Harm: reveals, Does: printsCredential},
			{Words: "auth:token|config|authorizations:create|pg:credentials:url|redis:credentials", Harm: reveals, Does: printsCredential},
			{Words: "apps|ps|releases|*:info|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "fly flyctl", Summary: "manage hosted applications", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "ssh console", Runs: program.ShellWords, Elsewhere: true, Inline: "-C --command", Skip: anyOperands},
			{Words: "... destroy", Harm: destroys, Does: destroysResource},
			{Words: "apps|app|volumes|volume|vol|orgs|machine|machines delete|remove|rm", Harm: destroys, Does: destroysResource},
			{Words: "auth|tokens token|create", Harm: reveals, Does: printsCredential},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
	{
		Name: "vercel netlify netlify-cli railway", Summary: "manage hosted sites", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "run", Runs: program.Argv, Valued: "-s --service -e --environment"},
			{Words: "remove|rm|delete|sites:delete|blobs:delete", Harm: destroys, Does: destroysResource},
			{Words: "project|projects|domains|dns|env|environment|volume|service|blob rm|remove|delete|del", Harm: destroys, Does: destroysResource},
			{Words: "variables --set"},
			{Words: "variables|env:get", Harm: reveals, Does: printsCredential},
			{Words: "env:list --plain|--json", Harm: reveals, Does: printsCredential},
			{Words: "env pull", Harm: fetches, Saves: ".env.local", Valued: "--environment --git-branch -t --token -S --scope --cwd -A --local-config"},
			{Words: "... dev|build|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "wrangler", Summary: "manage Cloudflare's workers", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "d1 execute", Runs: program.SQL, Inline: "--command"},
			{Words: "... delete", Harm: destroys, Does: destroysResource},
			{Words: "d1 time-travel restore", Harm: destroys, Does: destroysDatabase},
			{Words: "... dev|types|tail|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "firebase firebase-tools", Summary: "manage a Firebase project", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "firestore:delete|database:remove|database:set", Harm: destroys, Does: destroysDatabase},
			{Words: "*:delete|*:destroy", Harm: destroys, Does: destroysResource},
			{Words: "login:ci|*:secrets:access", Harm: reveals, Does: printsCredential},
			{Words: "*:list|*:get|*:log|emulators:*", Harm: fetches},
		}},
	},
	{
		Name: "supabase", Summary: "manage a Supabase project", Style: Permuted, Rest: Text,
		further: []Flag{{Names: "push deploy set delete", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, To: cloudService, Forms: forms{
			{Words: "db reset", Harm: destroys, Does: destroysDatabase, Safer: "To apply new migrations only: supabase migration up"},
			{Words: "db query", Runs: program.SQL},
			{Words: "stop --no-backup", Harm: destroys, Does: deletesVolumes, Safer: "To keep them: leave out --no-backup"},
			{Words: "projects|branches|functions|storage delete|rm", Harm: destroys, Does: destroysResource},
			{Words: "projects api-keys", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "turso pscale neonctl", Summary: "manage hosted databases", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "db shell", Runs: program.SQL},
			{Words: "... destroy|delete|reset", Harm: destroys, Does: destroysDatabase},
			{Words: "... token|connection-string", Harm: reveals, Does: printsCredential},
			{Words: "... tokens create", Harm: reveals, Does: printsCredential},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
}

const publishesRepository = "publish a repository"

// ghForms serve glab too, which copies the verbs of gh.
var ghForms = forms{
	{Words: "auth token", Harm: reveals, Does: printsCredential, Safer: `To hand it to a program unprinted: GH_TOKEN="$(gh auth token)" PROGRAM`},
	{Words: "auth status -t|--show-token", Harm: reveals, Does: printsCredential, Safer: "To mask it: leave out --show-token"},
	{Words: "auth setup-git", Harm: configures, Does: "name itself in git's settings, as the program that gives credentials"},
	{Words: "config get *token", Harm: reveals, Does: printsCredential},
	{Words: "repo delete", Harm: destroys, Does: "destroy a hosted repository, with its issues", Safer: "To keep it, read-only: gh repo archive"},
	{Words: "repo sync --force", Harm: destroys, Does: "overwrite the commits of a branch"},
	{
		Words: "release|issue|gist|project|run|secret|codespace delete|delete-asset|remove", Harm: destroys,
		Does: "delete something from the code host for good",
	},
	{Words: "repo create|new --private"},
	{Words: "repo create|new --public|--push", Harm: publishes, Does: publishesRepository, Safer: "To keep it to yourself: --private"},
	{Words: "repo edit --visibility=public", Harm: publishes, Does: publishesRepository},
	{Words: "gist create|new -p|--public", Harm: publishes, Does: "publish files"},
	{Words: "release edit --draft=false", Harm: publishes, Does: publishesRelease},
	{Words: "release create|new -d|--draft"},
	{Words: "release create|new", Harm: publishes, Does: publishesRelease, Safer: "To look at it first: add --draft"},
	{Words: "release upload", Harm: publishes, Does: "publish files in a release"},
	{Words: "api */comments/*|*/labels/*|*/reactions/*|*/assignees|*/requested_reviewers|*/caches*|*starred/*|*/subscription"},
	{Words: "api * -X|--method=DELETE", Harm: destroys, Does: "delete something from the code host for good"},
	{Words: "api */git/refs/* -f|-F|--field|--raw-field=force=true", Harm: destroys, Does: "overwrite the commits of a branch"},
	{Words: "api */releases -X|--method=POST", Harm: publishes, Does: publishesRelease},
	{Words: "api * -X|--method=GET", Harm: fetches},
	{Words: "search|status|version", Harm: fetches},
	{Words: "* diff|checks|clone|checkout|watch|" + asking, Harm: fetches},
}
