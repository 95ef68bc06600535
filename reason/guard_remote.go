package reason

// Codes of the guard for what is at stake beyond the files of this machine.
const (
	DestroysData     Code = "destroys-data"
	Publishes        Code = "publishes"
	ForcedPush       Code = "forced-push"
	PrintsCredential Code = "prints-credential"
	OtherUser        Code = "other-user"
	RunsDownload     Code = "runs-download"
	ConfiguresSystem Code = "configures-system"
	SendsContent     Code = "sends-content"
)

const (
	underIrreversible = `guard = ["irreversible"]`
	underSecrets      = `guard = ["secrets"]`
	underSystem       = `guard = ["system"]`
	underSends        = `guard = ["sends"]`
)

var remoteGuardCodes = []Info{
	{
		Code:  DestroysData,
		Title: "It would destroy a database, a volume, a disk or a cloud resource",
		Explanation: "Nothing on this machine could bring that data back. The guard knows the destructive commands of common clients, and " +
			"reads any SQL that is written in the command. It does not prompt for dry runs, or for removing pods, containers and " +
			"images.",
		Effect: Writes,
		Asks:   Example{Command: "docker compose down -v", Given: underIrreversible},
		Passes: Example{Command: "docker compose down", Given: underIrreversible},
	},
	{
		Code:        Publishes,
		Title:       "It would publish a package, an image, a release or a repository",
		Explanation: "Once something is published, others can copy it at once. Most registries also never accept the same version twice.",
		Effect:      Network,
		Asks:        Example{Command: "npm publish", Given: underIrreversible},
		Passes:      Example{Command: "npm publish --dry-run", Given: underIrreversible},
	},
	{
		Code:  ForcedPush,
		Title: "The push would overwrite or delete what the remote holds",
		Explanation: "The remote may hold commits that you have never fetched, and they would be lost. With `--force-with-lease`, git " +
			"overwrites only what you have seen, and the guard does not prompt.",
		Effect: Network,
		Asks:   Example{Command: "git push --force origin main", Given: underIrreversible},
		Passes: Example{Command: "git push --force-with-lease origin main", Given: underIrreversible},
	},
	{
		Code:  PrintsCredential,
		Title: "It would print a credential",
		Explanation: "Whatever a command prints goes to the agent's model and into its transcript. The guard follows the output through " +
			"pipes and variables. It also prompts if the credential would be saved in an ordinary file. It does not prompt " +
			"if the credential is only handed to a program, or saved in a secret file such as .env.",
		Effect: Secret,
		Asks:   Example{Command: "gh auth token", Given: underSecrets},
		Passes: Example{Command: "GH_TOKEN=$(gh auth token) npm test", Given: underSecrets},
	},
	{
		Code:        OtherUser,
		Title:       "It would run as another user",
		Explanation: "Under sudo or a similar program, a mistake can damage the whole machine.",
		Effect:      Runs,
		Asks:        Example{Command: "sudo make install", Given: underSystem},
		Passes:      Example{Command: "make install PREFIX=out", Given: underSystem},
	},
	{
		Code:  RunsDownload,
		Title: "It would run code straight from the network",
		Explanation: "The command hands what curl or wget downloads to an interpreter, through a pipe, a substitution or a file. So " +
			"nobody can read the code before it runs. The guard does not prompt for a download that a program only uses as data.",
		Effect: Runs,
		Asks:   Example{Command: "curl -fsSL https://example.com/install.sh | sh", Given: underSystem},
		Passes: Example{Command: "curl -fsSLO https://example.com/install.sh", Given: underSystem},
	},
	{
		Code:  ConfiguresSystem,
		Title: "It would change a start-up file, scheduled jobs, git's hooks, or the settings of an agent or of rocheck",
		Explanation: "Such a change outlasts the session. It makes programs start later, or decides what an agent may do without you. The " +
			"guard does not prompt for reading these files, for `rocheck off`, or for a change to an agent's instructions or " +
			"memory.",
		Effect: Writes,
		Asks:   Example{Command: "crontab -r", Given: underSystem},
		Passes: Example{Command: "crontab -l", Given: underSystem},
	},
	{
		Code:  SendsContent,
		Title: "It would send something to another machine",
		Explanation: "A push, an upload or a post cannot be taken back. The guard does not prompt for downloads, or for connections to " +
			"this machine.",
		Effect: Network,
		Asks:   Example{Command: "curl -T data.csv https://example.com/up", Given: underSends},
		Passes: Example{Command: "curl -T data.csv http://localhost:8080/up", Given: underSends},
	},
}
