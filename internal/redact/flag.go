package redact

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// A passwordFlag follows a line word by word, to find the credentials that only
// the words before them give away. To most programs -p is a port or a switch.
type passwordFlag struct {
	previous string
	expected string // the flag that gives this command's password, until it has come
	apart    bool   // its value may be the next word; to mysql that is a database
}

// next takes the word, if any, with which rest starts, and returns the range of a credential there.
func (f *passwordFlag) next(word, rest string) (start, end int) {
	if strings.ContainsAny(rest[:1], ";|&") {
		f.expected = ""
	}
	if word == "" {
		return 0, 0
	}
	previous := f.previous
	f.previous = word
	afterGap := len(word) + lengthOf(rest[len(word):], " ")
	switch {
	case f.expected != "" && strings.HasPrefix(word, f.expected):
		f.expected, start = "", len(f.expected)
		if f.apart {
			start += lengthOf(rest[start:], " =")
		}
		return value(rest, start)
	case strings.HasPrefix(word, "mysql"), strings.HasPrefix(word, "mariadb"):
		f.expected, f.apart = "-p", false
	case word == "sshpass", word == "login" && text.IsOneOf(previous, "docker podman az oc"):
		f.expected, f.apart = "-p", true
	case word == "sqlcmd":
		f.expected, f.apart = "-P", true
	case word == "redis-cli":
		f.expected, f.apart = "-a", true
	case previous == "set" && IsSecretName(word), strings.HasSuffix(word, "_authToken"): // aws configure set, npm config set
		return value(rest, afterGap)
	case word == "echo" && feedsLogin(rest):
		return value(rest, afterGap)
	}
	return 0, 0
}

// feedsLogin reports whether the first command of text is piped to one that reads a credential.
func feedsLogin(text string) bool {
	const nearby = 1 << 10 // so that a line of many commands is not read once for each
	text = text[:min(len(text), nearby)]
	_, next, _ := strings.Cut(text[:lengthUntil(text, ";&\n")], "|")
	return strings.Contains(next, "--password-stdin") || strings.Contains(next, "--with-token") || strings.Contains(next, "sudo -S")
}
