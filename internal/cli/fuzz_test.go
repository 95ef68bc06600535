package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// FuzzTypedValues covers what a person types as a time, or as the numbers of init's entries.
func FuzzTypedValues(f *testing.F) {
	for _, typed := range []string{"1, 3-5 4", "2-1", "12h", " 7d", "4W", "1h30m", "2026-01-31", "2026-01-31 14:00", "2026-01-31T14:00:00+02:00"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		checkTimes(t, typed)
		checkNumbers(t, typed)
	})
}

// checkTimes requires that an age lies in the past.
func checkTimes(t *testing.T, typed string) {
	t.Helper()
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 3600))
	if got, _ := parseTime(typed, now); !strings.Contains(typed, "-") && got.After(now) {
		t.Errorf("the age %q lies in the future: %v", typed, got)
	}
}

// checkNumbers requires that each index is in the list and is named once, and that a mistake names none.
func checkNumbers(t *testing.T, typed string) {
	t.Helper()
	const count = 12
	indexes, err := parseNumbers(typed, count)
	if err != nil && indexes != nil {
		t.Errorf("%q is refused, and names %v", typed, indexes)
	}
	var respelt []string
	for i, index := range indexes {
		if index < 0 || index >= count || i > 0 && index <= indexes[i-1] {
			t.Fatalf("%q names %v", typed, indexes)
		}
		respelt = append(respelt, fmt.Sprint(index+1))
	}
	if again, _ := parseNumbers(strings.Join(respelt, " "), count); !slices.Equal(again, indexes) {
		t.Errorf("%q names %v, and those numbers name %v", typed, indexes, again)
	}
}
