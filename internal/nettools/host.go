package nettools

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/text"
)

const hostBytes = text.Lowercase + text.Digits + ".-_"

// IsLoopback reports whether the target of a network effect is this machine.
func IsLoopback(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.IsUnspecified()
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// An address is a URL, or a host with an optional user and port.
type address struct {
	scheme string // in lower case; may be empty
	host   string // empty if it is not known
	rest   string // from the path on
}

// parseAddress is more lenient than [net/url], as the programs are: they need no scheme and take one slash for two.
func parseAddress(word allowlist.Arg) address {
	var a address
	rest := word.Text
	if scheme, after, found := strings.Cut(rest, ":/"); found && text.ConsistsOf(strings.ToLower(scheme), text.Lowercase+text.Digits+"+") {
		a.scheme, rest = strings.ToLower(scheme), "/"+after
		if a.scheme != "file" || strings.HasPrefix(rest, "//") {
			rest = strings.TrimPrefix(rest[1:], "/")
		}
	}
	end := strings.IndexAny(rest, "/?#")
	if end < 0 && word.Unknown {
		return a
	}
	if end >= 0 {
		rest, a.rest = rest[:end], rest[end:]
	}
	a.host = hostIn(rest)
	return a
}

// hostIn returns the host of [USER@]HOST[:PORT], or "" if programs may differ on it.
func hostIn(authority string) string {
	if strings.ContainsAny(authority, `\{}`) || strings.Count(authority, "@") > 1 || strings.HasPrefix(authority, "@") {
		return ""
	}
	host := strings.ToLower(authority[strings.Index(authority, "@")+1:])
	literal, _, _ := strings.Cut(strings.TrimPrefix(host, "["), "]")
	if _, err := netip.ParseAddr(literal); err == nil {
		return literal
	}
	if host, _, _ = strings.Cut(host, ":"); !text.ConsistsOf(host, hostBytes) {
		return ""
	}
	return host
}

// connect records a connection to an address, and to the hosts that it may go through.
func connect(step *effect.Step, word allowlist.Arg, message *effect.Message, through []allowlist.Arg) {
	host := parseAddress(word).host
	step.Connect(host, word, message)
	if !IsLoopback(host) {
		message = nil // that it leaves the machine has been said
	}
	for _, other := range through {
		step.Connect(parseAddress(other).host, other, message)
	}
}

// proxies returns those that inherited variables name for a URL, unless the list of exempt hosts has its own.
func proxies(step *effect.Step, url allowlist.Arg, exempt string) []allowlist.Arg {
	env, to := step.Line().Env, parseAddress(url)
	if slices.Contains(strings.Split(strings.ReplaceAll(exempt, " ", ""), ","), to.host) && to.host != "" {
		return nil
	}
	if to.scheme == "" {
		to.scheme = "http"
	}
	var found []allowlist.Arg
	for _, name := range []string{to.scheme + "_proxy", strings.ToUpper(to.scheme) + "_PROXY", "all_proxy", "ALL_PROXY"} {
		// HTTP_PROXY is ignored, since a web server sets it from a request's header.
		if proxy := env.Get(name); proxy != "" && name != "HTTP_PROXY" {
			found = append(found, allowlist.Arg{Text: proxy, Span: url.Span})
		}
	}
	return found
}
