package world

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// This file lists the forms of content in which a file with a secret's name plainly holds no secret. If even one line
// has any other form, the file remains a secret.

// hasHarmlessForm judges the content of a file with a folded name.
func hasHarmlessForm(name, content string) bool {
	var lines []string
	for _, line := range strings.FieldsFunc(strings.TrimPrefix(content, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	switch extension := path.Ext(name); {
	case name == ".npmrc":
		return allLines(lines, "#;", isNpmSetting)
	case name == ".envrc":
		return allLines(lines, "#", isDirenvCall)
	case name == "known_hosts", name == "known_hosts2", name == "known_hosts.old":
		return allLines(lines, "#", isHostKey)
	case extension == ".pem", extension == ".key":
		return isPublicPEM(lines)
	case extension == ".env" && isTemplate(name): // a template such as example.env
		return redact.Find(content) == ""
	}
	return lines == nil
}

// allLines reports whether every line is harmless. It checks comments too, since people comment out a
// token that they may need again.
func allLines(lines []string, commentMarks string, harmless func(string) bool) bool {
	return !slices.ContainsFunc(lines, func(line string) bool {
		comment := strings.TrimLeft(line, commentMarks)
		return !harmless(strings.TrimSpace(comment)) && (comment == line || !isProse(comment))
	})
}

func isProse(text string) bool {
	return !strings.Contains(text, "=") && !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return !isPlainURL(word) && !isPlainText(word) || redact.IsSecretName(strings.Trim(word, ".,:"))
	})
}

// isPlainText reports whether s is made of words, short numbers and punctuation, and so is unlike a key.
func isPlainText(s string) bool {
	const longestWord, longestMixed = 15, 7
	words := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t-_./,:*@#^~'\"`()!%", r) })
	return !slices.ContainsFunc(words, func(word string) bool {
		isWord := len(word) <= longestWord && text.ConsistsOf(word[1:], text.Lowercase) || len(word) <= longestMixed && text.ConsistsOf(word, text.Uppercase)
		isNumbered := len(word) <= longestMixed && text.ConsistsOf(strings.TrimRight(word, text.Digits), text.Lowercase)
		return !text.ConsistsOf(word, text.Letters+text.Digits) || !isWord && !isNumbered
	}) && redact.Mask(s) == s
}

// isPlainURL reports whether a URL has no login, no query and no path that could be a token. Some
// registries put a token in the path.
func isPlainURL(address string) bool {
	scheme, rest, _ := strings.Cut(address, "://")
	host, below, _ := strings.Cut(rest, "/")
	return (scheme == "https" || scheme == "http") && text.ConsistsOf(host, text.Lowercase+text.Digits+".-:") && isPlainText(below)
}

func isNpmSetting(line string) bool {
	const longestNumber = 6
	key, value, found := strings.Cut(line, "=")
	key, value = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(key)), "[]"), strings.Trim(value, " \t\"'")
	switch {
	case !found || !isPlainText(key):
		return false
	case isReference(value), value == "true", value == "false":
		return true
	case redact.IsSecretName(key), key == "key", key == "otp":
		return false
	case isWordyNpmKey(key):
		return isPlainText(value)
	case strings.HasSuffix(key, "registry"), strings.HasSuffix(key, "mirror"), key == "disturl":
		return isPlainURL(value)
	}
	return len(value) <= longestNumber && text.ConsistsOf(value, text.Digits)
}

// isWordyNpmKey knows the settings of npm and pnpm whose value is a mode, a version, a pattern or a folder.
func isWordyNpmKey(key string) bool {
	switch key {
	case "access", "audit-level", "loglevel", "tag", "tag-version-prefix", "message", "preid", "scope", "omit", "include", "install-strategy",
		"save-prefix", "save-workspace-protocol", "link-workspace-packages", "node-linker", "resolution-mode", "package-import-method",
		"hoist-pattern", "public-hoist-pattern", "node-version", "use-node-version", "runtime", "target", "arch", "before",
		"cache", "prefix", "store-dir", "virtual-store-dir", "script-shell", "cafile", "init-license", "init-version":
		return true
	}
	return false
}

// isReference reports whether a value only names the variable that holds it.
func isReference(value string) bool {
	name, opened := strings.CutPrefix(value, "${")
	name, closed := strings.CutSuffix(name, "}")
	return opened && closed && text.ConsistsOf(strings.TrimRight(name, "?-"), text.Letters+text.Digits+"_")
}

// isDirenvCall knows the functions of direnv that load an environment from elsewhere.
func isDirenvCall(line string) bool {
	switch function, arguments, _ := strings.Cut(line, " "); function {
	case "use", "use_flake", "use_nix", "layout", "dotenv", "dotenv_if_exists", "source_env", "source_env_if_exists",
		"source_up", "source_up_if_exists", "watch_file", "watch_dir", "PATH_add", "strict_env":
		return isPlainText(arguments)
	}
	return false
}

// isHostKey knows the line [@MARKER] HOSTS TYPE KEY [COMMENT], and the banner that ssh-keyscan puts before it.
func isHostKey(line string) bool {
	fields := strings.Fields(line)
	if strings.HasPrefix(line, "@") {
		fields = fields[1:]
	}
	if len(fields) < 2 || redact.Find(line) != "" {
		return false
	}
	family, _, _ := strings.Cut(fields[1], "-")
	isKey := (family == "ssh" || family == "ecdsa" || family == "sk") && len(fields) > 2 && strings.HasPrefix(fields[2], "AAAA")
	return family == "SSH" || isKey && isProse(strings.Join(fields[3:], " "))
}

func isPublicPEM(lines []string) bool {
	end := "" // the line that ends the current block, if any
	for _, line := range lines {
		label, begins := strings.CutPrefix(line, "-----BEGIN ")
		switch {
		case line == end:
			end = ""
		case end != "" && text.ConsistsOf(line, text.Letters+text.Digits+"+/="):
		case end == "" && begins && isPublicLabel(strings.TrimSuffix(label, "-----")):
			end = "-----END " + label
		case end != "" || line[0] != '#' || !isProse(line):
			return false
		}
	}
	return end == ""
}

func isPublicLabel(label string) bool {
	switch label {
	case "CERTIFICATE", "TRUSTED CERTIFICATE", "CERTIFICATE REQUEST", "X509 CRL", "PUBLIC KEY", "RSA PUBLIC KEY", "DH PARAMETERS":
		return true
	}
	return false
}
