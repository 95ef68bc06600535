package redact

import (
	"slices"
	"strings"
)

// IsSecretName reports whether a variable, flag, header or setting of this name
// usually holds a credential. Of a dotted name only the last part counts.
func IsSecretName(name string) bool {
	name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	name = strings.TrimRight(name, "0123456789_-")
	switch {
	case hasSuffix(name, "askpass", "bypass", "compass", "signingkey", "signing_key", "public_key", "public-key", "sort-key", "sort_key"):
		return false
	case name == "auth":
		return true
	}
	return hasSuffix(name,
		"token", "secret", "password", "passwd", "passphrase", "pass", "credential", "credentials", "authorization", "cookie",
		"apikey", "accesskey", "secretkey", "privatekey", "authkey", "key_base", "_key", "-key", "_pwd", "_pat", "_auth", "-auth")
}

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// isToken wants a long random-looking run too, which a branch such as sk-1234-fix-the-login lacks.
func isToken(word string) bool {
	const shortestRun = 16
	for _, form := range &tokenForms {
		if body, ok := strings.CutPrefix(word, form.prefix); ok && len(body) >= shortestRun {
			runs := strings.FieldsFunc(body, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
			mixedCase := body != strings.ToLower(body) && body != strings.ToUpper(body) && strings.ContainsAny(body, "0123456789")
			return mixedCase || slices.ContainsFunc(runs, func(run string) bool { return len(run) >= shortestRun })
		}
	}
	return false
}
