package cli

import (
	"testing"
	"time"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 3600))
	for when, want := range map[string]string{
		"30m": "2026-03-15 10:30:00", "12H": "2026-03-14 23:00:00", "12h": "2026-03-14 23:00:00", " 7D ": "2026-03-08 11:00:00", "2w": "2026-03-01 11:00:00",
		"2026-03-01": "2026-02-28 23:00:00", "2026-03-01 09:30": "2026-03-01 08:30:00", "2026-03-01T09:30:00Z": "2026-03-01 09:30:00",
	} {
		if got, err := parseTime(when, now); err != nil || got.UTC().Format(time.DateTime) != want {
			t.Errorf("%q: got %v, %v; want %s", when, got.UTC(), err, want)
		}
	}
	for _, when := range []string{"", "7", "1M", "-1d", "7dd", "01/02/2026", "2026-02-30", "99999999999d"} {
		if got, err := parseTime(when, now); err == nil {
			t.Errorf("%q: got %v", when, got)
		}
	}
}
