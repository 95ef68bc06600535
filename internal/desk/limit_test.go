package desk

import (
	"slices"
	"testing"
	"time"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
)

func limitsOf(t *testing.T, table string) policy.Limits {
	t.Helper()
	draft, err := policy.Parse("org.toml", []byte("[limit]\n"+table), policy.Sources{})
	if err != nil {
		t.Fatal(err)
	}
	return draft.Layers[0].Limits
}

func TestThePolicyKnowsTheTiers(t *testing.T) {
	if want := []string{string(order.AlwaysAsk), string(order.ReadsOnly), string(order.AllTools)}; !slices.Equal(policy.Tiers(), want) {
		t.Errorf("got %q, want %q", policy.Tiers(), want)
	}
}

func TestALimitLowersTheTier(t *testing.T) {
	var limits policy.Limits
	d := New(Config{Wait: wire.Wait, Limits: func() policy.Limits { return limits }})
	allows := func(by string) bool {
		req := request("s")
		req.Unattended, req.AllowedBy = true, by
		return d.Decide(t.Context(), req).Decision == wire.Allow
	}
	if err := d.SetSession("s", order.Setting{Tier: order.AllTools}); err != nil || !allows("") {
		t.Fatalf("with no limit, All tools does not pass a build: %v", err)
	}
	limits = limitsOf(t, "tier = 'reads-only'")
	if allows("") || !allows("analyzer") || d.SetSession("s", order.Setting{Tier: order.AllTools}) == nil {
		t.Errorf("under reads-only: %+v", d.State().Sessions)
	}
	if limits = limitsOf(t, "tier = 'always-ask'"); allows("analyzer") {
		t.Error("under always-ask, a read passes")
	}
}

func TestAlwaysAllowOffersNoTaskThatALimitWouldVoid(t *testing.T) {
	root := t.TempDir()
	for table, want := range map[string]bool{
		"": true, "tasks = false": false, "projects = false": false, "projects = ['/elsewhere']": false, "projects = ['" + root + "']": true,
	} {
		req := request("s")
		req.Root = root
		card := newCard(req, time.Now())
		card.permit = &Permit{entry: policyedit.Entry{Key: policyedit.Tasks, Value: "make"}}
		card.offer(order.Case{Request: req, Setting: order.Setting{Tier: order.ReadsOnly}}, limitsOf(t, table))
		if offered := card.Permit != nil; offered != want {
			t.Errorf("%q: offered = %v", table, offered)
		}
	}
}

func TestALimitSwitchesTheReviewerOff(t *testing.T) {
	model, err := review.New(review.Config{API: "openai", Model: "small", URL: "http://127.0.0.1:1/v1"})
	if err != nil {
		t.Fatal(err)
	}
	for table, want := range map[string]bool{
		"reviewer = false": false, "reviewer = ['small at example.com']": false, "reviewer = ['small at 127.0.0.1:1']": true, "": true,
	} {
		d := New(Config{Wait: wire.Wait, Reviewer: model, Limits: func() policy.Limits { return limitsOf(t, table) }})
		if reviews, err := d.caseOf(request("s")).Reviewer != nil, d.SwitchReviewer(true); reviews != want || (err == nil) != want {
			t.Errorf("%q: reviews = %v, and switching it on gives %v", table, reviews, err)
		}
	}
}
