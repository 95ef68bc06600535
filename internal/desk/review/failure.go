package review

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// pause comes before the second try, unless the server asks for another.
const pause = 500 * time.Millisecond

// A serverError is a failure that the server reported.
type serverError struct {
	message string
	passing bool          // a second try may succeed
	wait    time.Duration // before that
}

func (e *serverError) Error() string { return e.message }

// failure returns the error that a response reports, or nil. Some servers
// send one with status 200, and some put it in an array.
func (m *Model) failure(resp *http.Response, body []byte) error {
	document := gjson.ParseBytes(body)
	if document.IsArray() {
		document = document.Get("0")
	}
	reported, status := document.Get("error"), resp.StatusCode
	if status == http.StatusOK {
		if !reported.IsObject() && reported.Str == "" {
			return nil
		}
		status = cmp.Or(int(reported.Get("code").Int()), status)
	}

	e := &serverError{wait: retryAfter(resp.Header)}
	server := m.endpoint.Host + "/" + strings.TrimPrefix(m.endpoint.Path, "/")
	switch {
	case reported.Get("code").Str == "insufficient_quota", reported.Get("type").Str == "insufficient_quota":
		e.message = "the account's quota is used up"
	case status == http.StatusTooManyRequests:
		e.message, e.passing = "it hit a rate limit", true
	case status == http.StatusOK:
		e.message = server + " answered with an error"
	default:
		e.message, e.passing = fmt.Sprintf("%s answered with status %d", server, status), status >= http.StatusInternalServerError
	}
	detail := cmp.Or(reported.Get("message").Str, reported.Str, document.Get("message").Str, document.Get("detail").Str)
	if detail == "" && strings.HasPrefix(resp.Header.Get("Content-Type"), "text/plain") && !gjson.ValidBytes(body) {
		detail = string(body)
	}
	if m.config.Key != "" { // A server may quote the key, and an unattended agent will read this.
		detail = strings.ReplaceAll(detail, m.config.Key, "***")
	}
	if detail = text.Shorten(redact.Mask(detail), maxQuoted); detail != "" {
		e.message += " (" + detail + ")"
	}
	return e
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return pause
}
