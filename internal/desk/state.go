package desk

import "context"

// State is all that the page shows.
type State struct {
	Revision int           `json:"revision"`
	Cards    []Card        `json:"cards,omitzero"`
	Queue    []Brief       `json:"queue"`   // the same cards, in brief
	Reviews  []Brief       `json:"reviews"` // the calls that are before the reviewer
	Sessions []Session     `json:"sessions"`
	Outcomes []Outcome     `json:"outcomes"`
	Rules    Rulebook      `json:"rules"`
	Reviewer ReviewerState `json:"reviewer"`
	Hooked   []string      `json:"hooked,omitempty"` // the agents that are set up to call the desk
}

// State returns a copy of the desk's state.
func (d *Desk) State() State {
	d.mu.Lock()
	defer d.mu.Unlock()
	return State{
		Revision: d.revision,
		Cards:    values(d.cards),
		Queue:    briefs(d.cards),
		Reviews:  briefs(d.reviews),
		Sessions: values(d.sessions),
		Outcomes: append([]Outcome{}, d.outcomes...),
		Rules:    d.rulebook(),
		Reviewer: d.reviewer,
		Hooked:   d.hooked,
	}
}

// Watch returns once the desk is no longer at a revision, or ctx ends.
func (d *Desk) Watch(ctx context.Context, revision int) {
	d.mu.Lock()
	current, changed := d.revision, d.changed
	d.mu.Unlock()
	if current == revision {
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func values[T any](pointers []*T) []T {
	copies := make([]T, len(pointers))
	for i, p := range pointers {
		copies[i] = *p
	}
	return copies
}
