package redact

import "strings"

// A passwordFlag follows a line word by word, to find the credentials that only
// the words before them give away. To most programs -p is a port or a switch.
type passwordFlag struct {
	previous string
	expected string // the flag that gives this command's password, until it has come
	apart    bool   // its value may be the next word; to mysql that is a database
}

// next takes the word, if any, with which text starts, and returns the range of a credential there.
func (f *passwordFlag) next(word, text string) (start, end int) {
	if strings.ContainsAny(text[:1], ";|&") {
		f.expected = ""
	}
	if word == "" {
		return 0, 0
	}
	previous := f.previous
	f.previous = word
	afterGap := len(word) + lengthOf(text[len(word):], " ")
	switch {
	case f.expected != "" && strings.HasPrefix(word, f.expected):
		f.expected, start = "", len(f.expected)
		if f.apart {
			start += lengthOf(text[start:], " =")
		}
		return value(text, start)
	case strings.HasPrefix(word, "mysql"), strings.HasPrefix(word, "mariadb"):
		f.expected, f.apart = "-p", false
	case word == "sshpass", word == "login" && isOneOf(previous, "docker podman az oc"):
		f.expected, f.apart = "-p", true
	case word == "sqlcmd":
		f.expected, f.apart = "-P", true
	case word == "redis-cli":
		f.expected, f.apart = "-a", true
	case previous == "set" && IsSecretName(word), strings.HasSuffix(word, "_authToken"): // aws configure set, npm config set
		return value(text, afterGap)
	case word == "echo" && feedsLogin(text):
		return value(text, afterGap)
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
