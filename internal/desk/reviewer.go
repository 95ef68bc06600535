package desk

import "errors"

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
	return nil
}
