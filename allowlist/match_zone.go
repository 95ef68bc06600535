package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// checkZone judges the TZ="..." that may begin a date. Anything but a zone's name there is a file to open.
func (m *matcher) checkZone(date Value) {
	const (
		opening = `TZ="`
		plain   = text.Letters + text.Digits + "_+-/"
	)
	start := strings.TrimLeft(date.Text, "= \t\n\v\f\r")
	rest, named := strings.CutPrefix(start, opening)
	zone, _, closed := strings.Cut(rest, `"`)
	switch {
	case named && closed && text.ConsistsOf(zone, plain) && !strings.HasPrefix(zone, "/"):
	case named && (closed || !date.Unknown):
		m.report(reason.FlagReads.At(date.Span, "this date makes %s open %s as a time zone file", m.call.Name, zone).
			WithHint(`name a zone, as in TZ="Europe/Paris"`))
	case date.Unknown && !date.Numeric && (named || strings.HasPrefix(opening, start)):
		m.report(reason.UnknownValue.At(date.Span, "this date may name a time zone file for %s to open", m.call.Name))
	}
}
