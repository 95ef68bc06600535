package world

import (
	"strings"
	"testing"
)

// FuzzNamesAndContents takes a text for a Windows path, and for the contents of a file with a secret's name.
func FuzzNamesAndContents(f *testing.F) {
	for _, text := range []string{
		`C:\Users\me\..\a.txt`, `/c/a/\b`, `\\host\share`, `src\NUL.txt`, "a.txt:b", "D:/", "C:a",
		"fund=false\r\n; a note\n", "use flake .#dev", "# Ours\n-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n", "PORT=80\nTOKEN=",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkWindowsName(t, text)
		checkHarmlessForms(t, text)
	})
}

// checkWindowsName requires that a name which is accepted has one spelling, and is the same file when it is handed back.
func checkWindowsName(t *testing.T, name string) {
	t.Helper()
	ours := FromWindows(name)
	if checkWindowsPath(ours) != nil {
		return
	}
	if strings.ContainsAny(ours, `\:`) || strings.Contains(ours+"/", " /") || isShare(ours) != isShare(name) && driveOf(ours) == "" {
		t.Errorf("%q is accepted as %q", name, ours)
	}
	if back := FromWindows(ToWindows(ours)); !strings.EqualFold(strings.TrimRight(back, "/"), strings.TrimRight(ours, "/")) {
		t.Errorf("%q is %q, and comes back from Windows as %q", name, ours, back)
	}
}

// checkHarmlessForms requires that no text hides a credential which stands on a line before or after it.
func checkHarmlessForms(t *testing.T, text string) {
	t.Helper()
	token := "ghp_" + strings.Repeat("q7Rz", 9)
	for name, credential := range map[string]string{
		".env":       "A=1",
		"sample.env": "TOKEN=" + token,
		".npmrc":     "//example.com/:_authToken=" + token,
		".envrc":     "export TOKEN=" + token,
		"site.pem":   "-----BEGIN PRIVATE KEY-----\nMIIB\n-----END PRIVATE KEY-----",
	} {
		for _, content := range []string{text + "\n" + credential, credential + "\n" + text} {
			if hasHarmlessForm(name, content) {
				t.Errorf("%s counts as harmless with %q", name, content)
			}
		}
	}
}
