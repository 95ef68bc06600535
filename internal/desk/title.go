package desk

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
)

func agentName(host string) string {
	if agent := agents.Lookup(host); agent != nil {
		return agent.ShortTitle
	}
	return host
}

// title says who wants to do what. None of its wording is the agent's.
func title(call wire.Call) string {
	what := "use " + strings.ReplaceAll(strings.TrimPrefix(call.Tool, "mcp__"), "__", " · ")
	switch {
	case call.Kind == wire.Shell:
		what = "run a command" + commandDoes(call.Effect)
	case call.Kind == wire.Read:
		what = "read files"
	case call.Kind == wire.Edit && len(call.Files) == 1:
		what = "change " + filepath.Base(call.Files[0])
	case call.Kind == wire.Edit && len(call.Files) > 1:
		what = fmt.Sprintf("change %d files", len(call.Files))
	}
	return agentName(call.Host) + " wants to " + what
}

func commandDoes(does judge.Summary) string {
	var verbs []string
	if len(does.Sends) > 0 {
		verbs = append(verbs, "uses the network")
	}
	switch {
	case does.Deletes:
		verbs = append(verbs, "deletes")
	case does.Overwrites:
		verbs = append(verbs, "overwrites a file")
	case does.Writes:
		verbs = append(verbs, "writes")
	}
	if len(verbs) == 0 {
		return ""
	}
	return " that " + strings.Join(verbs, " and ")
}
