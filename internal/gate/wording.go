package gate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/reason"
)

// maxDescribed keeps a reason short enough for a prompt.
const maxDescribed = 3

// describe puts findings on one line, each with its code and hint.
func describe(findings []reason.Finding) string {
	var parts []string
	for _, f := range findings[:min(len(findings), maxDescribed)] {
		part := fmt.Sprintf("%s [%s]", f.Message, f.Code)
		switch {
		case f.Hint == "":
		case f.Code == reason.PolicyDeny, unicode.IsUpper(rune(f.Hint[0])) && !strings.Contains(strings.Fields(f.Hint)[0], "="): // a sentence, not NAME=value
			part += ". " + f.Hint
		default:
			part += " (hint: " + f.Hint + ")"
		}
		parts = append(parts, part)
	}
	if more := len(findings) - maxDescribed; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, "; ")
}

// whyAsk says why a call is not a proved read.
func whyAsk(call ToolCall, verdict analyzer.Verdict) string {
	switch call.Kind {
	case Shell, Read:
		return describe(verdict.Findings)
	case Edit:
		return call.Tool + " changes files"
	case Plugin:
		return call.Tool + " is a plugin tool that the policy does not list as a read"
	default:
		return call.Tool + " is not a tool that only reads the project"
	}
}

// policyNotice is what the person should know about the policy. Withheld trust
// comes with an ask only, since that is when a policy that is not in force is missed.
func (g *Gate) policyNotice(outcome Outcome) string {
	switch {
	case g.PolicyErr != nil:
		return "nothing is auto-approved until the policy is fixed: " + g.PolicyErr.Error()
	case outcome.Action == Allow:
		return strings.Join(g.Policy.Warnings, "; ")
	}
	return strings.Join(slices.Concat(g.Policy.Notices, g.Policy.Warnings), "; ")
}
