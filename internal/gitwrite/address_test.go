package gitwrite

import (
	"context"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
)

func TestParseAddress(t *testing.T) {
	for address, want := range map[string]string{
		"git@Example.com:a/My%20b.git":        "ssh example.com",
		"ssh://git@example.com:22/My%20b.git": "ssh example.com",
		"ssh://git@[::1]:22/a":                "ssh ::1",
		"https://me:p%40w@example.com/a":      "https example.com",
		"ssh://localhost#@example.com/a":      "ssh ",
		"ssh://example.com%2f@localhost/a":    "ssh ",
		"localhost:a@[example.com]:b":         "ssh ",
		"../a:b":                              " ",
		"hg::https://example.com":             " ",
	} {
		if scheme, host := parseAddress(address); scheme+" "+host != want {
			t.Errorf("%s: got %q and %q, want %q", address, scheme, host, want)
		}
	}
}

// The host of an address is the one that git finds. With --diag-url git says so, and connects to nothing.
func FuzzParseAddress(f *testing.F) {
	for _, address := range []string{"a@localhost:b", "ssh://a@[::1]:22/b", "git://localhost:1/a", "ssh://localhost/a%20b", "ssh://localhost/a@[b]/c"} {
		f.Add(address)
	}
	git, repository := testenv.Tool(f, "git", "git"), f.TempDir()
	run := func(ctx context.Context, args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, git, args...)
		cmd.Dir, cmd.Env = repository, []string{"GIT_CONFIG_NOSYSTEM=1"}
		return cmd.Output()
	}
	if _, err := run(f.Context(), "init"); err != nil {
		f.Fatal(err)
	}
	hostLine := regexp.MustCompile(`(?m)^Diag: (?:userandhost|hostandport)=(?:.*@)?(.*)$`)
	f.Fuzz(func(t *testing.T, address string) {
		scheme, host := parseAddress(address)
		if host == "" || scheme != "ssh" && scheme != "git" || address[0] == '-' || strings.Contains(address, "\n") {
			return
		}
		out, err := run(t.Context(), "fetch-pack", "--diag-url", address)
		if err != nil {
			return // git refuses it
		}
		found := hostLine.FindSubmatch(out)
		if found == nil {
			t.Fatalf("%q has the host %q, and for git none:\n%s", address, host, out)
		}
		// Git prints some hosts with their port.
		if theirs := strings.ToLower(string(found[1])); theirs != host && !strings.HasPrefix(theirs, host+":") && !strings.HasPrefix(theirs, "["+host+"]") {
			t.Errorf("%q has the host %q, and for git %q", address, host, theirs)
		}
	})
}
