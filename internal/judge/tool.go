package judge

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// A Tool is a call of a tool that is neither a command nor an edit.
type Tool struct {
	Name    string
	Input   []byte // its arguments, as JSON
	Plugin  bool   // it is an MCP tool
	Fetches bool   // it is known to fetch a URL
}

// Texts returns the strings among the tool's arguments, any of which may name a file.
func (t Tool) Texts() []string {
	return texts(gjson.ParseBytes(t.Input))
}

// Summarize sums up the tool's call, given the summary of the files that its texts name.
// Nothing describes such a tool, so the parts of a send are taken from the arguments that usually hold them.
func (t Tool) Summarize(does Summary) Summary {
	input := gjson.ParseBytes(t.Input)
	targets := arguments(input, "url", "urls", "uri", "to", "cc", "bcc", "recipient", "recipients",
		"channel", "channel_id", "repository")
	if repository := arguments(input, "owner", "repo"); repository != nil {
		targets = append(targets, strings.Join(repository, "/"))
	}
	var why string
	switch name := strings.ToLower(t.Name); {
	case t.Plugin:
		why = "it is a plugin action, which may leave the machine"
		server, _, _ := strings.Cut(strings.TrimLeft(strings.TrimPrefix(t.Name, "mcp_"), "_"), "__")
		targets = append([]string{"the " + server + " plugin"}, targets...)
	case len(targets) > 0 || t.Fetches || strings.Contains(name, "web") || strings.Contains(name, "fetch"):
		why = leavesMachine
	default:
		does.Runs = true
		does.Deletes = strings.Contains(name, "delete") || strings.Contains(name, "remove")
		if len(arguments(input, "command", "cmd", "script", "input")) > 0 {
			does.Never = append(does.Never, "it runs a command that rocheck has not parsed")
		}
		return does
	}
	preview := arguments(input, "subject", "title", "query", "prompt", "body", "text", "message", "content", "comment")
	return Summary{
		Never: []string{why},
		Sends: []Send{{
			Destination: cmp.Or(strings.Join(targets, ", "), "the web"),
			Preview:     cmp.Or(strings.Join(preview, "\n"), string(t.Input)),
			Attachments: arguments(input, "attachment", "attachments", "file", "files", "file_path", "path"),
		}},
	}
}

// texts returns the strings in a value, at any depth.
func texts(value gjson.Result) []string {
	if value.Type != gjson.JSON {
		return []string{value.Str}
	}
	var found []string
	for _, item := range value.ForEach {
		found = append(found, texts(item)...)
	}
	return found
}

// arguments returns the values of those named arguments that are present, with lists flattened.
func arguments(input gjson.Result, names ...string) []string {
	var values []string
	for _, name := range names {
		for _, value := range input.Get(name).Array() {
			values = append(values, value.String())
		}
	}
	return values
}
