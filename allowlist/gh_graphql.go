package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// ghField marks the flags that give a GraphQL request its query and its variables.
const ghField Role = "gh-field"

var ghGraphQL = Command{
	Name: "graphql", Summary: "send a query, never a mutation, to GitHub's GraphQL API", Style: Permuted,
	Flags:   []Flag{{Names: "-f --raw-field -F --field", Value: Text, Role: ghField}},
	Shared:  []*Options{&ghRequest},
	Check:   checkGraphQL,
	further: ghFields,
}

func checkGraphQL(call *Call) []reason.Finding {
	fields := call.Uses(ghField)
	if fields == nil {
		return ask(reason.CommandNetwork.At(call.Span, "this GraphQL request may change something"))
	}
	for _, field := range fields {
		if does := fieldFault(field); does != "" {
			return ask(reason.FlagNetwork.At(field.Value.Span, "this field %s", does))
		}
	}
	return checkGH(call)
}

// fieldFault says what a field may do that a query of known text does not, or returns "".
// A query is searched as text, strings and comments included, so no two readers can differ on it.
func fieldFault(field Use) string {
	name, value, _ := strings.Cut(field.Value.Text, "=")
	expanded := text.IsOneOf(field.Name, "-F --field") // gh reads @FILE there, and fills in {branch}
	switch {
	case field.Value.Unknown:
		return "sends a value that is not known until the command runs"
	case expanded && strings.HasPrefix(value, "@"):
		return "sends a file"
	case name != "query":
		return ""
	case expanded:
		return "is rewritten by gh before it is sent, unless it is given with -f"
	case strings.Contains(value, "mutation"), !text.HasAnyPrefix(strings.TrimSpace(value), "{", "query"):
		return "may change something on GitHub"
	case strings.Contains(value, "Blob"):
		return "may fetch the contents of a secret file"
	}
	return ""
}
