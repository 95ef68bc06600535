package redact_test

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/redact"
)

func TestFind(t *testing.T) {
	random := func(length int) string { return strings.Repeat("q7Rz", length)[:length] }
	const begin = "-----BEGIN RSA " + "PRIVATE KEY-----"
	for text, want := range map[string]string{
		"token: ghp_" + random(36):                                 "a token of GitHub",
		`{"key":"sk-ant-api03-` + random(90) + `"}`:                "a token of OpenAI or Anthropic",
		"id = ${ID:-AKIA" + strings.ToUpper(random(16)) + "}":      "a token of AWS",
		"key: |\n  " + begin + "\n  " + random(64) + "\n":          "a private key",
		begin + "\nProc-Type: 4,ENCRYPTED\n\n" + random(64) + "\n": "a private key",

		"token: ${GITHUB_TOKEN}":                          "",
		"token: ghp_" + strings.Repeat("x", 36):           "",
		"token: ghp_" + random(8):                         "",
		"id = AKIA" + "IOSFODNN7EXAMPLE":                  "",
		"npm_package_devDependencies_webpack5_pluginName": "",
		"branch: sk-1234-fix-the-login-page-for-everyone": "",
		"anon: eyJ" + random(60):                          "",
		begin + `\nYOUR_KEY_HERE\n`:                       "",
		"starts with " + begin + " and goes on":           "",
		"-----BEGIN PUBLIC KEY-----\n" + random(64):       "",
	} {
		if got := redact.Find(text); got != want {
			t.Errorf("Find(%q) = %q, want %q", text, got, want)
		}
	}
}
