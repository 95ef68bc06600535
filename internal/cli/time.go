package cli

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// parseTime reads an age, or a date with or without a time. Without a zone, it is in that of now.
func parseTime(typed string, now time.Time) (time.Time, error) {
	typed = strings.TrimSpace(typed)
	for _, layout := range [...]string{time.DateOnly, time.DateTime, "2006-01-02 15:04", "2006-01-02 15:04:05Z07:00"} {
		if t, err := time.ParseInLocation(layout, strings.Replace(strings.ToUpper(typed), "T", " ", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	age := strings.NewReplacer("H", "h", "D", "d", "W", "w").Replace(typed) // an M may mean months
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(age, unit)
		if count, err := strconv.ParseUint(number, 10, 16); found && err == nil {
			return now.AddDate(0, 0, -days*int(count)), nil
		}
	}
	if duration, err := time.ParseDuration(age); err == nil && duration >= 0 {
		return now.Add(-duration), nil
	}
	return time.Time{}, errors.New("give an age, such as 2h, 7d or 4w, or a date, such as 2026-01-31 or '2026-01-31 14:00'")
}

// parseAuditTime is parseTime for a look at weeks of sessions, where 1m is likelier to mean a month than a minute.
func parseAuditTime(typed string, now time.Time) (time.Time, error) {
	if strings.HasSuffix(strings.TrimSpace(typed), "m") {
		return time.Time{}, errors.New("m could mean minutes or months: give hours, days or weeks, such as 12h, 30d or 4w")
	}
	return parseTime(typed, now)
}
