//go:build unix

package policy_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/policy"
	"github.com/rocheck/rocheck/reason"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// monorepo has a policy of the user's, one in the repository's root and one in its folder web.
func monorepo(t *testing.T) (sources policy.Sources, home string) {
	t.Helper()
	home = testenv.Tree(t, "repo/.git/HEAD", "repo/web/a.txt", ".config/rocheck/policy.toml")
	write(t, home+"/.config/rocheck/policy.toml", "ask = ['wc']\n[[command]]\nname = 'mine'")
	write(t, home+"/repo/.rocheck.toml", "secrets = ['web/keys']\n[[command]]\nname = 'theirs'")
	write(t, home+"/repo/web/.rocheck.toml", "secrets = ['*.draft']")
	return policy.Sources{Dir: home + "/repo/web", Env: []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}}, home
}

func load(t *testing.T, sources policy.Sources) *policy.Policy {
	t.Helper()
	p, err := policy.Load(sources)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rocheck(t *testing.T, sources policy.Sources, args ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	if status := cli.Main(t.Context(), &cli.System{Stdout: &out, Stderr: &out, Env: sources.Env}, args); status > 1 {
		t.Fatalf("rocheck %q: %s", args, &out)
	}
	return out.Bytes()
}

func TestVerdictsAreThoseOfTheCommandLine(t *testing.T) {
	sources, home := monorepo(t)
	compare := func(wants map[string]reason.Code) {
		t.Helper()
		for command, code := range wants {
			var want analyzer.Verdict
			err := json.Unmarshal(rocheck(t, sources, "check", "--json", "-C", sources.Dir, command), &want)
			got := load(t, sources).Check(t.Context(), analyzer.Request{Command: command})
			if err != nil || got.Code != code || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %v; want %s, as in %v, %v", command, got, code, want, err)
			}
		}
	}
	compare(map[string]reason.Code{
		"cat a.txt": reason.ReadOnly, "mine": reason.ReadOnly, "wc a.txt": reason.PolicyAsk,
		"cat keys": reason.SecretFile, "cat b.draft": reason.SecretFile, "theirs": reason.UnknownProgram,
	})
	rocheck(t, sources, "trust", "--root", home+"/repo")
	compare(map[string]reason.Code{"theirs": reason.ReadOnly})
}

func TestLayersAndNotices(t *testing.T) {
	sources, home := monorepo(t)
	p := load(t, sources)
	want := []policy.Layer{
		{Path: home + "/.config/rocheck/policy.toml"},
		{Path: home + "/repo/web/.rocheck.toml", Project: true},
		{Path: home + "/repo/.rocheck.toml", Project: true, Withheld: true},
	}
	if got := p.Layers(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := p.Notices(); len(got) != 1 || !strings.Contains(got[0], "rocheck trust") {
		t.Errorf("the notices are %q", got)
	}
}

func TestAFaultGivesNoPolicy(t *testing.T) {
	sources, home := monorepo(t)
	write(t, home+"/repo/.rocheck.toml", "\nnewkey = 1")
	if p, err := policy.Load(sources); p != nil || err == nil || !strings.Contains(err.Error(), ".rocheck.toml:2: ") {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestParseAddsToTheCallersOwnRules(t *testing.T) {
	sources, _ := monorepo(t)
	p, err := policy.Parse("agent.toml", []byte("secrets = ['~/repo/web/a.txt']"), sources)
	if err != nil {
		t.Fatal(err)
	}
	got := p.Check(t.Context(), analyzer.Request{Command: "cat a.txt", Policy: analyzer.Policy{Ask: []string{"cat"}}})
	if !got.Has(reason.SecretFile) || !got.Has(reason.PolicyAsk) || len(p.Layers()) != 1 {
		t.Errorf("got %v, from %v", got, p.Layers())
	}
}
