package gitwrite

import (
	"net/url"
	"strings"
)

// parseAddress reads the forms in git-fetch(1). Both results are empty for a folder and
// for a helper's address. The host is empty too where git may find another than it seems.
func parseAddress(address string) (scheme, host string) {
	start, rest, found := strings.Cut(address, ":")
	rest, isURL := strings.CutPrefix(rest, "//")
	switch {
	case !found, strings.Contains(start, "/"), !isURL && strings.HasPrefix(rest, ":"):
		return "", ""
	case !isURL && strings.Contains(address, "["): // git looks for a host in brackets in the path as well
		return "ssh", ""
	case !isURL:
		return "ssh", strings.ToLower(start[strings.LastIndexByte(start, '@')+1:])
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", ""
	}
	if u.Scheme != "http" && u.Scheme != "https" && !hasPlainHost(rest) {
		return u.Scheme, ""
	}
	return u.Scheme, strings.ToLower(u.Hostname())
}

// hasPlainHost reports whether git and [net/url] agree on the host of a URL, given without its
// scheme. Git decodes a URL before it splits it, and knows of no query or fragment.
func hasPlainHost(rest string) bool {
	authority, path, _ := strings.Cut(rest, "/")
	return !strings.ContainsAny(authority, "%?#") && !strings.Contains(strings.ReplaceAll(strings.ToLower(path), "%5b", "["), "[") &&
		strings.LastIndex(authority, "[") <= strings.Index(authority, "@")+1
}
