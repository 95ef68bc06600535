//go:build linux

package policy_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/policy"
)

func TestTheOrganisationsPolicyIsLoaded(t *testing.T) {
	if os.Getenv("IN_PRIVATE_ETC") == "" {
		testenv.Tool(t, "bwrap", "bubblewrap")
		etc := testenv.Tree(t, "etc/rocheck/policy.toml") + "/etc"
		write(t, etc+"/rocheck/policy.toml", "ask = ['cat']\n[limit]\ncommands = false")
		argv := append(testenv.PrivateEtc(etc, "0"), "env", "IN_PRIVATE_ETC=1", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
		if out, err := exec.CommandContext(t.Context(), argv[0], argv[1:]...).CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	sources, _ := monorepo(t)
	parsed, err := policy.Parse("mine", []byte("[[command]]\nname = 'mine'"), sources)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []*policy.Policy{load(t, sources), parsed} {
		if first := p.Layers()[0]; first != (policy.Layer{Path: "/etc/rocheck/policy.toml", Managed: true}) {
			t.Errorf("the first layer is %+v", first)
		}
		if got := p.Check(t.Context(), analyzer.Request{Command: "cat a.txt"}); got.Allowed() || got.Findings[0].Layer != "managed" {
			t.Errorf("cat: got %+v", got)
		}
		if p.Check(t.Context(), analyzer.Request{Command: "mine"}).Allowed() || !strings.Contains(strings.Join(p.Notices(), ""), "limit.commands") {
			t.Errorf("a command beyond the limit passes, or has no notice: %q", p.Notices())
		}
	}
}
