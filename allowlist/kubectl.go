package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// kubectlTools list what a cluster holds. The flags that choose a server, a user or a kubeconfig are left out.
var kubectlTools = []*Command{{
	Name:    "kubectl",
	Summary: "list resources, and show their status and logs",
	Pack:    PackKubectl,
	Style:   Permuted,
	Shared:  kubeScope,
	Subcommands: []*Command{
		{
			Name: "get", Summary: "list resources other than secrets", Style: Permuted, Shared: kubeSelection, Rest: Source, Check: checkKubeGet,
			Flags: []Flag{
				{Names: "-o --output", Value: Source, Role: namesFormat},
				{Names: "--field-selector --sort-by -L --label-columns", Value: Source},
				{Names: "--no-headers --show-labels --show-kind --ignore-not-found -w --watch"},
			},
		},
		{
			Name: "describe", Summary: "show details of the kinds of resource that hold no environment variables", Style: Permuted,
			Shared: kubeSelection, Rest: Source, Check: checkPlainKinds,
		},
		{
			Name: "logs", Summary: "show a container's log", Style: Permuted, Shared: kubeScope, Rest: Source,
			Flags: []Flag{
				{Names: "-c --container -l --selector --since --since-time --tail", Value: Source},
				{Names: "-f --follow -p --previous --all-containers --prefix --timestamps"},
			},
		},
		{Name: "events", Summary: "list events", Style: Permuted, Shared: kubeScope, Flags: []Flag{{Names: "-A --all-namespaces"}, {Names: "--for --types", Value: Source}}},
		{
			Name: "top", Summary: "the use of CPU and memory", Style: Permuted, Shared: kubeScope,
			Subcommands: []*Command{{
				Name: "pod pods node nodes", Summary: "show the CPU and memory that pods or nodes use", Style: Permuted, Shared: kubeSelection, Rest: Source,
				Flags: []Flag{{Names: "--containers --no-headers"}, {Names: "--sort-by", Value: Source}},
			}},
		},
		{
			Name: "rollout", Summary: "rollouts", Style: Permuted, Shared: kubeScope,
			Subcommands: []*Command{
				{Name: "status", Summary: "follow a rollout", Style: Permuted, Shared: kubeScope, Rest: Source, Flags: []Flag{{Names: "--timeout", Value: Source}}},
				{Name: "history", Summary: "list revisions", Style: Permuted, Shared: kubeScope, Rest: Source},
			},
		},
		{
			Name: "config", Summary: "the kubeconfig", Style: Permuted,
			Subcommands: []*Command{{Name: "current-context get-contexts", Summary: "print the names of contexts", Style: Permuted}},
		},
		{Name: "version", Summary: "print the versions of the client and the server", Style: Permuted, Shared: kubeScope, Flags: []Flag{{Names: "--client"}}},
		{Name: "cluster-info api-resources api-versions", Summary: "show the cluster's addresses and APIs", Style: Permuted, Shared: kubeScope},
	},
	Behavior: program.Behavior{Does: program.SomeForms | program.Connects, To: "the cluster", Inspect: program.KubeSettings, Input: program.Ignores},
}}

var (
	kubePlace     = Options{Flags: []Flag{{Names: "-n --namespace --context --request-timeout", Value: Source}}}
	kubeScope     = []*Options{&kubePlace}
	kubeSelection = []*Options{&kubePlace, {Flags: []Flag{{Names: "-A --all-namespaces"}, {Names: "-l --selector", Value: Source}}}}
)

// plainKinds are the resources that may be printed whole.
const plainKinds = "service services svc ingress ingresses ing node nodes no namespace namespaces ns endpoints ep event events ev " +
	"persistentvolumeclaim persistentvolumeclaims pvc horizontalpodautoscaler horizontalpodautoscalers hpa networkpolicy networkpolicies netpol"

// kubeKinds returns the kinds in `pods,svc NAME` or in `pod/NAME svc/NAME`.
func kubeKinds(call *Call) []Value {
	var kinds []Value
	for i, operand := range call.Operands {
		if list, _, named := strings.Cut(strings.ToLower(operand.Text), "/"); named || i == 0 || operand.Loose {
			for operand.Text = range strings.SplitSeq(list, ",") {
				kinds = append(kinds, operand)
			}
		}
	}
	return kinds
}

func checkKubeGet(call *Call) []reason.Finding {
	for _, kind := range kubeKinds(call) {
		if strings.Contains(kind.Text, "secret") {
			return ask(reason.CommandReveals.At(kind.Span, "kubectl would fetch %s", kind.Text))
		}
	}
	for _, use := range call.Uses(namesFormat) {
		format, template, _ := strings.Cut(use.Value.Text, "=")
		switch {
		case format == "wide", format == "name", format == "jsonpath" && printsOnlyStatus(template):
		case format == "yaml", format == "json", format == "jsonpath", format == "custom-columns":
			if findings := checkPlainKinds(call); findings != nil {
				return findings
			}
		default:
			return ask(reason.BadArgument.At(use.Value.Span, "%s is not a format that kubectl is known to only print with", format))
		}
	}
	return nil
}

func checkPlainKinds(call *Call) []reason.Finding {
	for _, kind := range kubeKinds(call) {
		if !text.IsOneOf(kind.Text, plainKinds) {
			return ask(reason.CommandReveals.At(kind.Span, "the details of %s may hold an environment or a secret", kind.Text).
				WithHint("list them with kubectl get -o wide"))
		}
	}
	return nil
}

// printsOnlyStatus reports whether a JSONPath template has only names, separators and well-known fields of the status.
func printsOnlyStatus(template string) bool {
	for _, part := range strings.Split(template, "{")[1:] {
		path, _, _ := strings.Cut(part, "}")
		if text.IsOneOf(path, `"\n" "\t"`) || path == `" "` {
			continue
		}
		path = strings.TrimPrefix(strings.TrimPrefix(path, ".items[*]"), ".items[0]")
		field := path[strings.LastIndex(path, ".")+1:]
		inStatus := strings.HasPrefix(path, ".status.") && text.IsOneOf(field, "status phase ready replicas readyReplicas restartCount podIP")
		if path != ".metadata.name" && (!inStatus || !text.ConsistsOf(path, text.Letters+text.Digits+".[*]")) {
			return false
		}
	}
	return true
}
