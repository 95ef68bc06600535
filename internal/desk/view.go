package desk

import (
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/desk/edit"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Brief is as much of a card as its row in the queue shows. It is small, however large the call.
type Brief struct {
	ID      string    `json:"id"`
	Version int       `json:"version"` // moves on when the card is worth fetching again
	Title   string    `json:"title"`
	Session string    `json:"session"`
	Subject string    `json:"subject"`
	Tags    []string  `json:"tags,omitempty"`
	Expires time.Time `json:"expires"`
}

func briefs(cards []*Card) []Brief {
	all := make([]Brief, len(cards))
	for i, c := range cards {
		all[i] = Brief{c.ID, c.version, c.Title, c.Session, c.subject, tags(c.Call), c.Expires}
	}
	return all
}

// An OpenCard is a card with what is worked out only when someone looks at it.
type OpenCard struct {
	Card
	Diffs    []edit.Diff                 `json:"diffs,omitempty"`
	Withheld bool                        `json:"withheld,omitempty"` // it edits a secret, so it has no diffs and no arguments
	Codes    map[reason.Code]Explanation `json:"codes"`
}

// An Explanation is what the manual says of a reason code.
type Explanation struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Open returns the card with an ID, and compares an edit with its files as they are now.
func (d *Desk) Open(id string) (OpenCard, error) {
	d.mu.Lock()
	card, err := d.card(id)
	if err != nil {
		d.mu.Unlock()
		return OpenCard{}, err
	}
	open := OpenCard{Card: *card, Withheld: editsSecret(card.Call), Codes: map[reason.Code]Explanation{}}
	d.mu.Unlock()

	if open.Kind == wire.Edit && !open.Withheld && open.filesWereJudged() {
		open.Diffs = edit.Diffs(open.Call)
	}
	for _, finding := range slices.Concat(open.Findings, open.Stakes) {
		if info, known := reason.Lookup(finding.Code); known {
			open.Codes[finding.Code] = Explanation{info.Title, info.Explanation}
		}
	}
	return open, nil
}

// filesWereJudged reports whether the hook would have told of a secret among the card's files as they are now. An older
// hook sends no effects, one that gave up sends an unknown one, and a file may have become a link since.
func (c *Card) filesWereJudged() bool {
	isUnknown := func(row judge.Row) bool { return row.Op == effect.Unknown.String() }
	return c.Effects != nil && !slices.ContainsFunc(c.Effects, isUnknown) && slices.Equal(c.targets, targets(c.Call))
}

func targets(call wire.Call) []string {
	var all []string
	for _, file := range call.Files {
		all = append(all, world.RealPath(file))
	}
	return all
}

// card finds a waiting card. The caller holds the lock.
func (d *Desk) card(id string) (*Card, error) {
	i := slices.IndexFunc(d.cards, func(c *Card) bool { return c.ID == id })
	if i < 0 {
		return nil, ErrNoCard
	}
	return d.cards[i], nil
}
