package allowlist

import "github.com/rocheck/rocheck/internal/program"

// This file has the forms of gh that do more than view. They say what is sent, and are never exact.

var ghContent = Options{Flags: []Flag{
	{Names: "-t --title -b --body -n --notes --comment --subject --description --desc", Value: Text, Role: program.SendsText},
	{Names: "-F --body-file --notes-file --env-file", Value: Text, Role: program.SendsFile},
	{Names: "-R --repo -B --base -H --head -l --label --assignee --reviewer --milestone --project --add-label --remove-label " +
		"--add-assignee --add-reviewer --reason --target --ref --filename --source --remote --env --org", Value: Text},
}}

var ghWriting = []*Options{&ghContent}

var ghPullRequestChanges = []*Command{
	{
		Name: "create new edit merge comment review ready lock unlock update-branch revert", Style: Permuted, Shared: ghWriting, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends},
	},
	&ghClosing,
	{Name: "checkout co", Style: Permuted, Shared: ghWriting, Rest: Text, Behavior: program.Behavior{Does: program.Writes | program.RunsCode}},
}

// ghChanges are the verbs that most of gh's nouns share.
var ghChanges = []*Command{
	{
		Name:  "create new edit comment delete transfer pin unpin lock unlock rerun cancel enable disable",
		Style: Permuted, Shared: ghWriting, Rest: Text, Behavior: program.Behavior{Does: program.Sends},
	},
	{Name: "run", Style: Permuted, Shared: ghWriting, Flags: ghFields, Rest: Text, Behavior: program.Behavior{Does: program.Sends}},
	&ghClosing, &ghDownloading,
}

var ghReleaseChanges = []*Command{
	{Name: "create new upload", Style: Permuted, Shared: ghWriting, Operands: []Kind{Text}, Rest: File, Behavior: program.Behavior{Does: program.Sends}},
	{Name: "edit delete-asset", Style: Permuted, Shared: ghWriting, Rest: Text, Behavior: program.Behavior{Does: program.Sends}},
	&ghDeleting, &ghDownloading,
}

var ghRepositoryChanges = []*Command{
	{Name: "create new edit fork rename archive unarchive sync", Style: Permuted, Shared: ghWriting, Rest: Text, Behavior: program.Behavior{Does: program.Sends}},
	&ghDeleting, &ghDownloading,
}

var ghGistChanges = []*Command{
	{
		Name: "create new", Style: Permuted, Shared: ghWriting, Rest: File,
		Flags:    []Flag{{Names: "-d", Value: Text, Role: program.SendsText}, {Names: "-f", Value: Text}},
		Behavior: program.Behavior{Does: program.Sends},
	},
	{
		Name: "edit rename delete", Style: Permuted, Shared: ghWriting, Operands: []Kind{Text}, Rest: File,
		Flags:    []Flag{{Names: "-a --add", Value: Text, Role: program.SendsFile}},
		Behavior: program.Behavior{Does: program.Sends},
	},
	&ghDownloading,
}

var (
	ghClosing = Command{
		Name: "close reopen", Style: Permuted, Shared: ghWriting, Rest: Text,
		Flags:    []Flag{{Names: "-c", Value: Text, Role: program.SendsText}},
		Behavior: program.Behavior{Does: program.Sends},
	}
	ghDeleting = Command{
		Name: "delete", Style: Permuted, Shared: ghWriting, Rest: Text,
		Behavior: program.Behavior{Does: program.Sends | program.Deletes},
	}
	ghDownloading = Command{
		Name: "download clone", Style: Permuted, Shared: ghInRepository, Rest: Text,
		Flags:    []Flag{{Names: "-D --dir -O --output -n --name -p --pattern -A --archive", Value: Text}, {Names: "--clobber --skip-existing"}},
		Behavior: program.Behavior{Does: program.Writes},
	}
)

var ghOtherNouns = []*Command{{
	Name: "secret variable ssh-key gpg-key project", Style: Permuted, Shared: ghInRepository,
	others: []*Command{
		{Name: "list ls view get item-list field-list", Style: Permuted, Shared: ghListing, Flags: ghOwners, Rest: Text},
		{
			Name:  "set add delete remove create edit close copy link unlink field-create field-delete item-add item-create item-edit item-delete item-archive",
			Style: Permuted, Shared: ghWriting, Flags: ghOwners, Rest: Text, Behavior: program.Behavior{Does: program.Sends},
		},
	},
}}

var ghOwners = []Flag{{Names: "--owner -o --org -e --env -L --limit --format", Value: Text}}

var ghToken = []*Command{{
	Name: "token", Style: Permuted, Flags: []Flag{{Names: "-h --hostname -u --user", Value: Text}},
	Behavior: program.Behavior{Does: program.Reveals},
}}

// ghFields are the flags that give a request a body.
var ghFields = []Flag{
	{Names: "-f --raw-field", Value: Text, Role: program.SendsText, does: program.Sends},
	{Names: "-F --field", Value: Text, Role: program.SendsField, does: program.Sends},
	{Names: "--input", Value: Text, Role: program.SendsFile, does: program.Sends},
}
