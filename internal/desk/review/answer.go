package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/text"
)

const maxQuoted = 300 // characters of a model's or a server's words

// schema keeps to the keywords that every API enforces. The reason comes first,
// so that a model has written it before it decides.
const schema = `{
	"type": "object",
	"properties": {
		"reason": {"type": "string"},
		"rules": {"type": "array", "items": {"type": "integer"}},
		"decision": {"type": "string", "enum": ["allow", "ask"]},
		"proposed_rule": {"type": "string"}
	},
	"required": ["reason", "rules", "decision", "proposed_rule"],
	"additionalProperties": false
}`

var errMalformed = errors.New("its answer is malformed")

// readAnswer holds an answer to the schema, since not every server does.
func readAnswer(said string, asked []rules.Rule) (order.Opinion, error) {
	said = unwrap(said)
	var answer struct {
		Reason   *string `json:"reason"`
		Rules    *[]int  `json:"rules"`
		Decision *string `json:"decision"`
		Proposal *string `json:"proposed_rule"`
	}
	const fields = 4 // Counting them catches a key that is unknown, or repeated.
	if json.Unmarshal([]byte(said), &answer) != nil || len(gjson.Get(said, "@keys").Array()) != fields ||
		answer.Reason == nil || answer.Rules == nil || answer.Decision == nil || answer.Proposal == nil {
		return order.Opinion{}, fmt.Errorf("%w: it is not one JSON object with the fields of the schema", errMalformed)
	}
	if *answer.Decision != "allow" && *answer.Decision != "ask" {
		return order.Opinion{}, fmt.Errorf("%w: the decision is neither allow nor ask", errMalformed)
	}
	opinion := order.Opinion{Allow: *answer.Decision == "allow", Reason: text.Shorten(*answer.Reason, maxQuoted), Proposal: *answer.Proposal}
	for _, number := range *answer.Rules {
		if number < 1 || number > len(asked) {
			return order.Opinion{}, fmt.Errorf("%w: there is no rule %d", errMalformed, number)
		}
		opinion.Rules = append(opinion.Rules, asked[number-1])
	}
	return opinion, nil
}

// unwrap takes off a thinking block before an answer, and a code fence around it.
// It does not search for an object, since one may be quoted from the call.
func unwrap(said string) string {
	if _, after, thought := strings.Cut(said, "</think>"); thought && !json.Valid([]byte(said)) {
		said = after // The opening tag may have been part of the server's prompt.
	}
	said = strings.TrimSpace(said)
	if inner, fenced := strings.CutPrefix(said, "```"); fenced && strings.HasSuffix(inner, "```") {
		return strings.TrimLeft(strings.TrimSuffix(inner, "```"), "jsonJSON")
	}
	return said
}
