package desk

import (
	"context"
	"errors"

	"github.com/rocheck/rocheck/internal/desk/order"
)

// ReviewerState tells which model reviews calls, if any, and whether it is switched on.
type ReviewerState struct {
	Model string `json:"model,omitempty"`
	On    bool   `json:"on"`
}

// SwitchReviewer switches the reviewer on or off.
func (d *Desk) SwitchReviewer(on bool) error {
	if on && d.config.Reviewer == nil {
		return errors.New("there is no reviewer: start rocheck-desk with --reviewer")
	}
	if on {
		if err := d.limits().Refuse("reviewer", d.config.Reviewer.String()); err != nil {
			return err
		}
	}
	defer d.change()()
	d.reviewer.On = on
	d.reconsider()
	return nil
}

// A shownReview is the desk's reviewer for one call, which it lists as under review.
type shownReview struct {
	desk *Desk
	card *Card
}

func (s shownReview) Review(ctx context.Context, question order.Question) (order.Opinion, error) {
	done := s.desk.change()
	s.desk.reviews = append(remove(s.desk.reviews, s.card), s.card)
	done()
	return s.desk.config.Reviewer.Review(ctx, question)
}
