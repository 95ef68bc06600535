package nettools

import (
	"net/url"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
)

// A web address counts as this machine's only if net/url agrees, where that can read it.
func FuzzParseAddress(f *testing.F) {
	for _, rest := range []string{"localhost:80/a", "a@127.0.0.1?b", "[::1]:1#c", "localhost:1@example.com", `example.com\@localhost`} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		text := "http://" + rest
		host := parseAddress(allowlist.Arg{Text: text}).host
		if parsed, err := url.Parse(text); err == nil && IsLoopback(host) && !IsLoopback(parsed.Hostname()) && !strings.Contains(parsed.Hostname(), ":") {
			t.Errorf("%q has the host %q, and for net/url %q", text, host, parsed.Hostname())
		}
	})
}
