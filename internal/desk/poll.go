package desk

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/desk/wire"
)

const pollEvery = 500 * time.Millisecond

// Poll keeps the state in step with the files that it shows, until ctx ends.
func (d *Desk) Poll(ctx context.Context) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for seen := ""; ; {
		if now := fileStamp(string(d.config.Rules)); now != seen {
			seen = now
			done := d.change()
			d.reconsider()
			done()
		}
		d.pollEdits()
		d.pollHooks()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// pollEdits tells the page of a diff that is out of date, as it is once an earlier edit of the file is allowed.
func (d *Desk) pollEdits() {
	d.mu.Lock()
	cards := slices.Clone(d.cards)
	d.mu.Unlock()
	for _, card := range cards {
		if now := stamp(card.Call); now != card.stamp {
			done := d.change()
			card.stamp = now
			card.version++
			done()
		}
	}
}

// pollHooks looks for installed hooks only until one has called.
func (d *Desk) pollHooks() {
	d.mu.Lock()
	known, called := d.hooked, len(d.sessions) > 0
	d.mu.Unlock()
	if called || d.config.Hooked == nil {
		return
	}
	if now := d.config.Hooked(); !slices.Equal(now, known) {
		defer d.change()()
		d.hooked = now
	}
}

// stamp returns a text that changes when the files of an edit do.
func stamp(call wire.Call) string {
	var all strings.Builder
	for _, file := range call.Files {
		all.WriteString(fileStamp(file))
	}
	return all.String()
}

func fileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "none;"
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), info.Mode(), ";")
}
