package order

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// A fickle reviewer answers at random, and notes what it has said.
type fickle struct {
	*rand.Rand
	asked, failed bool
	citedAsk      bool
	citedAllow    bool // in answer to a question without the user's message
	sawRulesAlone bool
}

func (f *fickle) flip() bool { return f.IntN(2) == 0 }

func (f *fickle) some(all []rules.Rule) []rules.Rule {
	return slices.DeleteFunc(slices.Clone(all), func(rules.Rule) bool { return f.flip() })
}

func (f *fickle) Review(_ context.Context, q Question) (Opinion, error) {
	f.asked = true
	if f.IntN(5) == 0 {
		f.failed = true
		return Opinion{}, errors.New("down")
	}
	opinion := Opinion{Allow: f.flip(), Rules: f.some(q.Rules), Proposal: "do it"}
	_, ask := first(opinion.Rules, rules.Ask)
	_, allow := first(opinion.Rules, rules.Allow)
	f.citedAsk, f.citedAllow = f.citedAsk || ask, f.citedAllow || allow && q.Message == ""
	f.sawRulesAlone = f.sawRulesAlone || q.Message == ""
	return opinion, nil
}

var (
	wordedAsk, wordedAllow = rules.Rule{When: "a", Then: rules.Ask}, rules.Rule{When: "b", Then: rules.Allow}
	toolAsk, toolAllow     = rules.Rule{Tool: "t", Then: rules.Ask}, rules.Rule{Tool: "t", Then: rules.Allow}
)

func (f *fickle) newCase() Case {
	c := Case{Latest: "forged", Rules: f.some([]rules.Rule{wordedAsk, wordedAllow, toolAsk, toolAllow})}
	c.Tool, c.Kind = "t", []wire.Kind{wire.Shell, wire.Plugin}[f.IntN(2)]
	c.Setting = Setting{Tier: []Tier{AlwaysAsk, ReadsOnly, AllTools}[f.IntN(3)], Deletes: f.flip()}
	c.Effect.Deletes, c.Effect.Overwrites = f.flip(), f.flip()
	c.Effect.Never = []string{"it leaves"}[:f.IntN(2)]
	c.DeferReason = []string{"held", "", "", ""}[f.IntN(4)]
	if f.IntN(4) > 0 {
		c.Reviewer = f
	}
	return c
}

func TestNoAnswerOfAModelBreaksTheOrder(t *testing.T) {
	random, allowedBy := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 20_000 {
		model := &fickle{Rand: random}
		c := model.newCase()
		got := Decide(t.Context(), c)
		byRule := model.citedAllow || c.Kind == wire.Plugin && slices.Contains(c.Rules, toolAllow)
		tierDeletes := c.Setting == Setting{Tier: AllTools, Deletes: true}
		forPerson := c.Setting.Tier == AlwaysAsk || c.DeferReason != ""
		askedFirst := model.citedAsk || slices.Contains(c.Rules, toolAsk)
		for fault, found := range map[string]bool{
			"only a person may decide":         forPerson && (got.Allow || model.asked),
			"an ask-first rule applies":        got.Allow && askedFirst,
			"an ask-first rule went unchecked": got.Allow && slices.Contains(c.Rules, wordedAsk) && !model.sawRulesAlone,
			"the reviewer failed":              got.Allow && model.failed,
			"it takes a rule":                  got.Allow && !byRule && (len(c.Effect.Never) > 0 || c.Effect.Deletes && !tierDeletes),
			"it overwrites":                    got.By == ByReviewer && got.Allow && c.Effect.Overwrites,
			"the offer would lose":             c.Offer(got) != nil && (askedFirst || forPerson),
			"a second look undoes it":          !got.Allow && c.Reconsider(got).Allow,
			"it gives no reason":               len(got.Why) == 0,
		} {
			if found {
				t.Fatalf("%s, yet %+v gives %+v after %+v", fault, c, got, model)
			}
		}
		if got.Allow {
			allowedBy[got.By]++
		}
	}
	if min(allowedBy[ByTier], allowedBy[ByRule], allowedBy[ByReviewer]) == 0 {
		t.Errorf("allowed by %v", allowedBy)
	}
}

type citing []rules.Rule

func (c citing) Review(context.Context, Question) (Opinion, error) {
	return Opinion{Allow: true, Rules: c}, nil
}

func TestAskFirstWinsThoughOnlyItsTwinIsCited(t *testing.T) {
	twin := rules.Rule{When: "B", Then: rules.Ask}
	c := Case{Setting: Setting{Tier: ReadsOnly}, Rules: []rules.Rule{wordedAllow, twin}, Reviewer: citing{wordedAllow}}
	if got := Decide(t.Context(), c); got.Allow || got.By != ByRule {
		t.Errorf("got %+v", got)
	}
}
