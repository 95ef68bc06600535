// Package redact recognises credentials in text, and masks them.
//
// It goes by form alone, so it misses a secret that looks like any other word.
// It does not parse shell either: masked text is for showing, never for judging.
package redact

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

const mask = "***"

// Mask returns s with each credential replaced by "***". Text without one comes back unchanged.
func Mask(s string) string {
	var out strings.Builder
	var flag passwordFlag
	copied := 0
	for at := 0; at < len(s); {
		word := s[at : at+lengthWhile(s[at:], isWordByte)]
		start, end := credentialAt(word, s[at+len(word):])
		if at > 0 && strings.ContainsAny(s[at-1:at], "?&") && text.IsOneOf(word, "key sig signature") {
			start, end = queryValue(word, s[at:])
		}
		if start == end {
			start, end = flag.next(word, s[at:])
		}
		if start == end {
			at += max(len(word), 1)
			continue
		}
		out.WriteString(s[copied : at+start])
		out.WriteString(mask)
		at += end
		copied = at
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// credentialAt returns the range of the credential that word is or introduces,
// counted from the start of word. The range is empty if there is none.
func credentialAt(word, rest string) (start, end int) {
	switch {
	case word == "":
	case strings.HasPrefix(rest, "://"):
		start, end = userInfo(word, rest)
	case isToken(word):
		return 0, len(word)
	case word == "-----BEGIN":
		start, end = privateKey(rest)
	case word == "-u" || word == "--user":
		start, end = login(rest)
	case strings.EqualFold(word, "bearer"):
		start, end = bearer(rest)
	case hasSuffix(strings.ToLower(word), "extraheader"):
		start, end = header(rest)
	case hasSuffix(strings.ToLower(word), "proxy"):
		start, end = proxyLogin(rest)
	case IsSecretName(word):
		start, end = assigned(word, rest)
	}
	return len(word) + start, len(word) + end
}

// userInfo finds what stands between "://" and "@" in a URL.
func userInfo(scheme, rest string) (start, end int) {
	url := rest[len("://"):]
	authority := url[:lengthUntil(url, "/ \t\r\n\"'`")]
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		return 0, 0
	}
	user, password, _ := strings.Cut(authority[:at], ":")
	// Over HTTP a token may stand in for the user, but these are the names that hosts put in their clone URLs.
	isName := !strings.Contains(strings.ToLower(scheme), "http") || user == "git" ||
		authority[at+1:] == "bitbucket.org" || strings.HasPrefix(url[len(authority):], "/"+user+"/")
	if password == "" && isName || strings.Contains(authority[:at], "$(") {
		return 0, 0
	}
	return len("://"), len("://") + at
}

// queryValue finds the value of the URL parameter with which text starts. Elsewhere such a name means little.
func queryValue(name, text string) (start, end int) {
	if !strings.HasPrefix(text, name+"=") {
		return 0, 0
	}
	return value(text, len(name+"="))
}

// privateKey finds the body of a PEM block.
func privateKey(rest string) (start, end int) {
	label, body, _ := strings.Cut(rest, "-----")
	if !strings.Contains(label, "PRIVATE KEY") {
		return 0, 0
	}
	start = len(rest) - len(body)
	body, _, _ = strings.Cut(body, "-----END")
	return start, start + lengthUntil(body, "\"'`$;|&")
}

// login finds the password in curl's -u NAME:PASSWORD.
func login(rest string) (start, end int) {
	start, end = value(rest, lengthOf(rest, " ="))
	name, password, _ := strings.Cut(rest[start:end], ":")
	if text.ConsistsOf(password, text.Digits) || password[0] == '$' {
		return 0, 0
	}
	return start + len(name) + 1, end
}

// header finds the value in git's extraHeader = NAME: VALUE. Any NAME may carry a credential.
func header(rest string) (start, end int) {
	from := lengthOf(rest, " \t=\"'")
	name := rest[from : from+lengthWhile(rest[from:], isWordByte)]
	if start = from + len(name); !strings.HasPrefix(rest[start:], ":") || IsSecretName(name) {
		return 0, 0 // a known name is masked when its turn comes
	}
	start += lengthOf(rest[start:], ": \t")
	return start, start + lengthUntil(rest[start:], "\r\n\"'`$;|&<>")
}

// proxyLogin finds the user and password in proxy = NAME:PASSWORD@HOST, which needs no scheme.
func proxyLogin(rest string) (start, end int) {
	start, end = value(rest, lengthOf(rest, " \t="))
	at := strings.LastIndexByte(rest[start:end], '@')
	if at < 0 || !strings.Contains(rest[start:start+at], ":") || strings.Contains(rest[start:end], "://") {
		return 0, 0
	}
	return start, start + at
}

// bearer finds the token after "Bearer", where prose would have a plain word.
func bearer(rest string) (start, end int) {
	start, end = value(rest, lengthOf(rest, " "))
	if text.ConsistsOf(rest[start:end], text.Lowercase+".,") {
		return 0, 0
	}
	return start, end
}

// assigned finds the value in NAME=value, name = value, "name": value and --name value.
func assigned(name, rest string) (start, end int) {
	at := lengthOf(rest, `\"'`)
	gap := lengthOf(rest[at:], " \t")
	switch after := rest[at+gap:]; {
	case strings.HasPrefix(after, "=") && gap == 0:
		at++
	case strings.HasPrefix(after, "= "), strings.HasPrefix(after, ":") && gap == 0:
		at += gap + 1 + lengthOf(after[1:], " \t")
	case strings.HasPrefix(name, "-") && at == 0 && gap > 0 && !strings.HasPrefix(after, "-"):
		at = gap
	default:
		return 0, 0
	}
	if scheme, _, ok := strings.Cut(rest[at:min(len(rest), at+len("negotiate "))], " "); ok && text.IsOneOf(strings.ToLower(scheme), "basic bearer token digest negotiate") {
		at += len(scheme) + 1
	}
	start, end = value(rest, at)
	if text.IsOneOf(rest[start:end], "true false") {
		return 0, 0
	}
	return start, end
}

// value finds the word or quoted text at an offset. It leaves out variables and
// substitutions, which are no credentials and which a reader needs to see.
func value(text string, at int) (start, end int) {
	stops := " \t\r\n\"'`;|&<>()"
	opening := strings.TrimPrefix(text[at:], `\`)
	if opening != "" && (opening[0] == '"' || opening[0] == '\'') {
		stops, at = opening[:1]+"\r\n`", len(text)-len(opening)+1
	}
	found := text[at : at+lengthUntil(text[at:], stops)]
	if strings.HasPrefix(found, "$") {
		return 0, 0
	}
	found, _, _ = strings.Cut(found, "$(")
	return at, at + len(strings.TrimRight(found, `\$`))
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b == '-' || b == '.'
}

func lengthWhile(text string, keep func(byte) bool) int {
	n := 0
	for n < len(text) && keep(text[n]) {
		n++
	}
	return n
}

func lengthOf(text, chars string) int {
	return len(text) - len(strings.TrimLeft(text, chars))
}

func lengthUntil(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}
