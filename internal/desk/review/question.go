package review

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/redact"
)

const (
	maxCall    = 32 << 10 // bytes. A longer call is not cut short, since the rest could be what matters.
	maxMessage = 4000     // characters
)

//go:embed instructions.txt
var instructions string

type object = map[string]any

// document is a question as the model reads it: JSON, with credentials masked.
func document(q order.Question) (string, error) {
	call, err := describeCall(q.Call)
	if err != nil {
		return "", err
	}
	numbered := []object{}
	for i, rule := range q.Rules {
		numbered = append(numbered, object{"number": i + 1, "when": redact.Mask(rule.When), "then": rule.Then})
	}
	does := q.Call.Effect
	whole := object{
		"call": call, "findings": describeFindings(q.Call), "effects": describeEffects(q.Call), "rules": numbered,
		"effect": object{
			"writes": does.Writes, "overwrites": does.Overwrites, "deletes": does.Deletes, "runs_code": does.Runs,
			"warnings": append([]string{}, does.Never...),
		},
	}
	if q.Message != "" {
		whole["user_message"] = fmt.Sprintf("%.*s", maxMessage, redact.Mask(q.Message))
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // A model reads && better than its escapes.
	err = encoder.Encode(whole)
	return out.String(), err
}

// describeCall leaves out the AI's stated reason: the agent does not get to argue its case.
func describeCall(call wire.Call) (object, error) {
	described := object{"tool": call.Tool, "folder": call.Dir, "project": call.Root}
	source := call.Input
	if call.Kind == wire.Shell {
		source = call.Command
	}
	if len(source) > maxCall {
		return nil, fmt.Errorf("the call is longer than its limit of %d KiB", maxCall>>10)
	}
	if call.Kind == wire.Shell {
		masked := redact.Mask(source)
		if shellSyntax(masked) != shellSyntax(source) {
			return nil, errors.New("masking a credential would have hidden part of the command from it")
		}
		described["command"] = masked
		return described, nil
	}
	var arguments any
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	if err := decoder.Decode(&arguments); err != nil {
		return nil, errors.New("the call's arguments are not JSON")
	}
	described["arguments"] = maskValue(arguments)
	return described, nil
}

// shellSyntax counts the characters that could begin another word or stage.
// Masking goes by form, so what it takes for one quoted value may be several commands.
func shellSyntax(command string) (count int) {
	for _, r := range command {
		if strings.ContainsRune(" \t\n;|&<>()`", r) {
			count++
		}
	}
	return count
}

// maskValue masks decoded JSON, in which no escape can disguise a credential.
func maskValue(value any) any {
	switch value := value.(type) {
	case string:
		return redact.Mask(value)
	case []any:
		for i, item := range value {
			value[i] = maskValue(item)
		}
	case object:
		for name, field := range value {
			if redact.IsSecretName(name) {
				field = "***"
			}
			value[name] = maskValue(field)
		}
	}
	return value
}

// describeFindings gives codes alone for a command with a credential, which a
// message could quote without the words that give it away.
func describeFindings(call wire.Call) []object {
	quotable := redact.Mask(call.Command) == call.Command
	described := []object{}
	for _, f := range slices.Concat(call.Findings, call.Stakes) {
		finding := object{"code": f.Code}
		if quotable {
			finding["message"] = redact.Mask(f.Message)
		}
		described = append(described, finding)
	}
	return described
}

// describeEffects leaves out the notes where describeFindings leaves out the messages.
func describeEffects(call wire.Call) []judge.Row {
	quotable := redact.Mask(call.Command) == call.Command
	described := []judge.Row{}
	for _, row := range call.Effects {
		if row.Target, row.Note = redact.Mask(row.Target), redact.Mask(row.Note); !quotable {
			row.Note = ""
		}
		described = append(described, row)
	}
	return described
}
