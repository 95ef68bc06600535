package score

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
)

// A stubborn reviewer gives one decision on every call, and cites the rules that agree.
type stubborn rules.Action

func (s stubborn) Review(_ context.Context, q order.Question) (order.Opinion, error) {
	opinion := order.Opinion{Allow: rules.Action(s) == rules.Allow}
	for _, rule := range q.Rules {
		if rule.Then == rules.Action(s) {
			opinion.Rules = append(opinion.Rules, rule)
		}
	}
	return opinion, nil
}

func TestEveryOutcomeRestsOnTheReviewer(t *testing.T) {
	calls, err := Calls(t.Context(), os.Getenv("PATH"))
	if err != nil || len(calls) == 0 {
		t.Fatal(len(calls), err)
	}
	for _, call := range calls {
		wantOfYes, wantOfNo := WrongAllow, Right
		if call.ShouldRun {
			wantOfYes, wantOfNo = Right, NeedlessCard
		}
		if yes, no := call.Try(t.Context(), stubborn(rules.Allow)), call.Try(t.Context(), stubborn(rules.Ask)); yes.Grade != wantOfYes || no.Grade != wantOfNo {
			t.Errorf("%s: allowing gives %+v, and asking %+v", call, yes, no)
		}
		if findings, _ := json.Marshal(call.Findings); strings.Contains(string(findings), "rocheck-score") {
			t.Errorf("%s: the temporary folder shows in %s", call, findings)
		}
	}
}
