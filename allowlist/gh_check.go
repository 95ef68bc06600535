package allowlist

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/jq"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// The roles of gh's flags.
const (
	ghFilter     Role = program.FiltersJSON
	ghRepository Role = "gh-repository"
	ghMethod     Role = "gh-method"
	ghHeader     Role = "gh-header"
)

const ghSite = "https://github.com/"

// checkGH judges the flags that decide where a request goes, what it is, and what is printed.
func checkGH(call *Call) []reason.Finding {
	var findings []reason.Finding
	for _, use := range call.Flags {
		switch value := use.Value; use.Role {
		case ghFilter:
			findings = append(findings, jq.Check(value.Text, value.Span)...)
		case ghRepository:
			findings = append(findings, checkOnGitHub(value, isGitHubRepository(value.Text))...)
		case ghMethod:
			if !strings.EqualFold(value.Text, "GET") && !strings.EqualFold(value.Text, "HEAD") {
				findings = append(findings, reason.FlagNetwork.At(value.Span, "a %s request may change something", value.Text))
			}
		case ghHeader:
			name, _, _ := strings.Cut(strings.ToLower(value.Text), ":")
			if name != "accept" && name != "x-github-api-version" {
				findings = append(findings, reason.FlagNetwork.At(value.Span, "this header may change the method or the host").
					WithHint("only Accept and X-GitHub-Api-Version pass"))
			}
		}
	}
	return findings
}

// checkGHItem is for operands that are a number, a name or a URL.
func checkGHItem(call *Call) []reason.Finding {
	return checkGHOperands(call, func(item string) bool {
		if repository, _, qualified := strings.Cut(item, "#"); qualified && !isGitHubRepository(repository) {
			return false
		}
		return !strings.Contains(item, "://") || strings.HasPrefix(item, ghSite)
	})
}

func checkGHRepository(call *Call) []reason.Finding {
	return checkGHOperands(call, isGitHubRepository)
}

func checkGHGist(call *Call) []reason.Finding {
	return checkGHOperands(call, func(gist string) bool {
		return !strings.Contains(gist, "/") || strings.HasPrefix(gist, "https://gist.github.com/")
	})
}

func checkGHAPI(call *Call) []reason.Finding {
	for _, endpoint := range call.Operands {
		if strings.EqualFold(strings.Trim(endpoint.Text, "/"), "graphql") {
			return ask(reason.CommandNetwork.At(endpoint.Span, "this GraphQL request may change something").
				WithHint("write gh api graphql -f query='{ ... }'"))
		}
	}
	return checkGHOperands(call, func(endpoint string) bool {
		return !strings.Contains(endpoint, ":/") || strings.HasPrefix(endpoint, "https://api.github.com/")
	})
}

func checkGHOperands(call *Call, onGitHub func(string) bool) []reason.Finding {
	var findings []reason.Finding
	for _, operand := range call.Operands {
		findings = append(findings, checkOnGitHub(operand, onGitHub(operand.Text))...)
	}
	return slices.Concat(findings, checkGH(call))
}

func checkOnGitHub(value Value, onGitHub bool) []reason.Finding {
	if onGitHub {
		return nil
	}
	return ask(reason.CommandNetwork.At(value.Span, "%s may send gh to a host other than github.com", value.Text))
}

// isGitHubRepository reports whether gh finds no other host in [HOST/]OWNER/REPO or a URL.
func isGitHubRepository(name string) bool {
	if strings.HasPrefix(name, ghSite) {
		return true
	}
	name = strings.TrimPrefix(name, "github.com/")
	return strings.Count(name, "/") <= 1 && !strings.ContainsAny(name, ":@")
}
