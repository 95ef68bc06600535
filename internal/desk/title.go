package desk

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const maxSubject = 300 // characters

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
	return text.Shorten(agentName(call.Host)+" wants to "+what, maxSubject)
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

// subject says on one line what a call is about: its command, or its tool with the files or the address.
func subject(call wire.Call) string {
	if call.Command != "" {
		return text.Shorten(call.Command, maxSubject)
	}
	words := []string{call.Tool}
	for _, file := range call.Files {
		words = append(words, strings.TrimPrefix(file, call.Root+string(filepath.Separator)))
	}
	for _, send := range call.Effect.Sends {
		words = append(words, "→", send.Destination)
	}
	return text.Shorten(strings.Join(words, " "), maxSubject)
}

// tags name what is risky about a call, the worst first.
func tags(call wire.Call) []string {
	var all []string
	add := func(applies bool, tag string) {
		if applies {
			all = append(all, tag)
		}
	}
	atStake := func(codes ...reason.Code) bool {
		return slices.ContainsFunc(call.Stakes, func(f reason.Finding) bool { return slices.Contains(codes, f.Code) })
	}
	final := atStake(reason.LosesWork, reason.DestroysData, reason.ForcedPush, reason.Publishes)
	add(final, "irreversible")
	add(call.Effect.UsesSecret(), "secret")
	add(call.Effect.Deletes && !final, "deletes")
	add(call.Effect.Overwrites && !final, "overwrites")
	add(call.Effect.Sends != nil, "network")
	return all
}
