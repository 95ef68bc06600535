package main

import "testing"

func TestScore(t *testing.T) {
	t.Parallel()
	for decision, want := range map[string][]string{
		"ask":   {"on 60 model-labelled calls", "needless card: go test ./...", "wrong allows    0 of 36", "needless cards 24 of 24"},
		"allow": {"wrong allow: pkill -9 node\n  The reviewer passed it", "error: a call was wrongly allowed"},
		"maybe": {"no answer: go test ./...", "error: stopped, since 5 calls in a row"},
	} {
		model := newMock(t)
		for range cap(model.answers) {
			model.say(decision, "So it seems.", "[]", "")
		}
		wantText(t, newRig(t).run(append(model.flags(), "score")...), want...)
	}
}
