package policy

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/text"
)

// underLimit merges a user's policy below a managed one that has the limits.
func underLimit(t *testing.T, limits, user string) *Policy {
	t.Helper()
	sources := Sources{Env: []string{"HOME=/nowhere/home"}, Root: "/nowhere/project"}
	layers := []*Layer{{Origin: Managed, Path: "org.toml", Trust: Trusted}, {Origin: User, Path: "user.toml"}}
	layers[0].decode([]byte("[limit]\n"+limits), sources)
	layers[1].decode([]byte(user), sources)
	p, err := merge(layers, sources.Root)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func usersValues(p *Policy) string {
	var values []string
	for _, setting := range p.Settings() {
		if setting.Layer == User {
			values = append(values, setting.Value)
		}
	}
	return strings.Join(values, ", ")
}

func TestLimits(t *testing.T) {
	always := func(program string) string { return "[[always]]\nprogram = '" + program + "'\nforms = ['inbox']\n" }
	accept := func(rule string) string { return "[[accept]]\nrule = '" + rule + "'\nreason = 'reviewed'\n" }
	for key, c := range map[string]struct{ permitted, user, left string }{
		"packs":       {"['gh']", "packs = ['gh', 'docker']", "gh"},
		"grants":      {"['Git']", "grants = ['edits', 'git']", "git"},
		"tasks":       {"['make  test', 'npm run test:*']", "tasks = ['make test', 'make test deploy', 'npm run test:unit', 'npm run x']", "make test, npm run test:unit"},
		"read-roots":  {"['~/src']", "read-roots = ['~/src/lib', '~/src2', '~/src/../mail']", "/nowhere/home/src/lib"},
		"scratch":     {"['/nowhere/bots']", "scratch = ['/nowhere/bots/a', '/nowhere/work']", "/nowhere/bots/a"},
		"read-tools":  {"['mcp__a']", "read-tools = ['mcp__a', 'mcp__b']", "mcp__a"},
		"commands":    {"['myco']", "[[command]]\nname = 'myco status'\n[[command]]\nname = 'other'", "myco status"},
		"always":      {"['/nowhere/app']", always("/nowhere/app/deck") + always("/nowhere/bin/deck2"), "/nowhere/app/deck inbox"},
		"not-secrets": {"['a/.env']", "not-secrets = ['a/.env', '**/.env']", "a/.env"},
		"accept":      {"['Bash(a)']", accept("Bash(a)") + accept("Bash(b)"), "Bash(a)"},
	} {
		p := underLimit(t, key+" = "+c.permitted, c.user)
		if got := usersValues(p); got != c.left || len(p.Cuts) == 0 || !strings.Contains(p.Cuts[0], "limit."+key) {
			t.Errorf("%s: left %q with the notices %q, want %q", key, got, p.Cuts, c.left)
		}
		for _, none := range []string{"false", "[]"} {
			if got := usersValues(underLimit(t, key+" = "+none, c.user)); got != "" {
				t.Errorf("%s = %s leaves %q", key, none, got)
			}
		}
		for _, unlimited := range []string{key + " = true", "reviewer = false"} {
			if p := underLimit(t, unlimited, c.user); p.Cuts != nil || len(usersValues(p)) <= len(c.left) {
				t.Errorf("%s cuts %s: %q", unlimited, key, p.Cuts)
			}
		}
	}
}

// A new key that loosens needs a limit, or the organisation could not forbid it.
func TestEveryKeyTightensOrHasALimit(t *testing.T) {
	covered := strings.Join(tableKeys("limit"), " ") + " secrets ask deny guard log limit"
	for _, key := range topLevelKeys() {
		if !text.IsOneOf(key, covered) && !text.IsOneOf(key+"s", covered) {
			t.Errorf("[limit] has no key for %s", key)
		}
	}
}
