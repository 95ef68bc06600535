package desk

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

func newDesk(t *testing.T) *Desk {
	t.Helper()
	return New(Config{Wait: wire.Wait})
}

func request(session string) wire.Request {
	return wire.Request{Call: wire.Call{Host: "claude", Session: session, Kind: wire.Shell, Command: "make"}}
}

func TestCardWaitsTenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := newDesk(t), time.Now()
		reply := d.Decide(t.Context(), request("s"))
		if waited := time.Since(start); reply.Decision != wire.Refuse || waited != 10*time.Minute {
			t.Errorf("got %+v after %v", reply, waited)
		}
		if state := d.State(); len(state.Cards) > 0 || state.Sessions[0].Tier != order.ReadsOnly {
			t.Errorf("left %+v", state)
		}
	})
}

func TestFullDeskRefusesCardsAndPassesReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		for range maxCards {
			go d.Decide(t.Context(), request("s"))
		}
		synctest.Wait()
		if reply := d.Decide(t.Context(), request("s")); reply.Decision != wire.Refuse || reply.By != "desk" {
			t.Errorf("one card too many got %+v", reply)
		}
		read := request("s")
		read.AllowedBy = "analyzer"
		if reply := d.Decide(t.Context(), read); reply.Decision != wire.Allow {
			t.Errorf("a read got %+v", reply)
		}
		if cards := d.State().Cards; len(cards) != maxCards {
			t.Errorf("%d cards wait", len(cards))
		}
	})
}

func TestFloodOfSessionsDoesNotLiftAlwaysAsk(t *testing.T) {
	d := newDesk(t)
	if err := d.SetSession("denied", order.Setting{Tier: order.AlwaysAsk}); err != nil {
		t.Fatal(err)
	}
	for i := range 2 * maxSessions {
		req := request(fmt.Sprint(i))
		req.Unattended = true
		d.Decide(t.Context(), req)
	}
	state := d.State()
	if len(state.Sessions) != maxSessions || len(state.Outcomes) != maxOutcomes {
		t.Errorf("kept %d sessions and %d outcomes", len(state.Sessions), len(state.Outcomes))
	}
	if !slices.ContainsFunc(state.Sessions, func(s Session) bool { return s.Tier == order.AlwaysAsk }) {
		t.Error("the session at Always ask is forgotten")
	}
}

func TestGrantIsForOneCallAndLapses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, req := newDesk(t), request("s")
		d.grant(newCard(req, time.Now()), allowedOnce)
		redeems := func(call wire.Call) bool {
			_, found := d.useGrant(fingerprintOf(call))
			return found
		}
		other := req.Call
		other.Dir = "/elsewhere"
		if redeems(other) || redeems(request("another").Call) {
			t.Error("another call used the grant")
		}
		time.Sleep(grantLife + time.Second)
		if redeems(req.Call) {
			t.Error("the grant did not lapse")
		}
	})
}

func TestChangeDuringAReviewCounts(t *testing.T) {
	for name, change := range map[string]func(*Desk) error{
		"tier":   func(d *Desk) error { return d.SetSession("s", order.Setting{Tier: order.AlwaysAsk}) },
		"rule":   func(d *Desk) error { return d.AddRule(rules.Rule{Tool: "Bash", Then: rules.Ask}) },
		"switch": func(d *Desk) error { return d.SwitchReviewer(false) },
	} {
		desks := make(chan *Desk, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if err := change(<-desks); err != nil {
				t.Error(err)
			}
			const allow = `{"reason":"","rules":[],"decision":"allow","proposed_rule":""}`
			fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"content":%q}}]}`, allow)
		}))
		defer server.Close()
		model, err := review.New(review.Config{API: "openai", URL: server.URL, Timeout: time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		d := New(Config{Wait: wire.Wait, Rules: rules.File(filepath.Join(t.TempDir(), "rules.toml")), Reviewer: model})
		desks <- d
		req := request("s")
		req.Tool, req.Unattended = "Bash", true
		if reply := d.Decide(t.Context(), req); reply.Decision == wire.Allow || reply.By == order.ByReviewer {
			t.Errorf("%s: got %+v", name, reply)
		}
	}
}

func TestReadsPushNoDecisionOut(t *testing.T) {
	d, refused, passing := newDesk(t), request("s"), request("s")
	refused.Unattended = true
	d.Decide(t.Context(), refused)
	for _, passing.AllowedBy = range append([]string{order.ByTask}, slices.Repeat([]string{"analyzer"}, 2*maxOutcomes)...) {
		d.Decide(t.Context(), passing)
	}
	outcomes := d.State().Outcomes
	if len(outcomes) != maxOutcomes+2 || outcomes[maxOutcomes].By != order.ByTask || outcomes[maxOutcomes+1].Decision != wire.Refuse {
		t.Errorf("kept %+v", outcomes)
	}
}

func TestHungReviewerIsShownAndNamed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-t.Context().Done() }))
	t.Cleanup(server.Close)
	model, err := review.New(review.Config{API: "openai", Model: "slow", URL: server.URL, Timeout: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	d := New(Config{Wait: time.Millisecond, Reviewer: model})
	if reply := d.Decide(t.Context(), request("s")); reply.Decision != wire.Refuse || !strings.Contains(reply.Reason, "The reviewer, slow at") {
		t.Errorf("got %+v", reply)
	}

	d = New(Config{Wait: wire.Wait, Reviewer: model})
	go d.Decide(t.Context(), request("s"))
	for state := d.State(); len(state.Reviews) == 0; state = d.State() {
		d.Watch(t.Context(), state.Revision)
	}
	if state := d.State(); state.Reviews[0].Subject != "make" || len(state.Cards) > 0 {
		t.Errorf("the state is %+v", state)
	}
}
