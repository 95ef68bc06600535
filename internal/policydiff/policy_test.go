package policydiff

import (
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/revision"
)

func file(name, content string) revision.File {
	return revision.File{Name: name, Exists: true, Content: []byte(content)}
}

// directions returns the first letter of each difference's direction, in alphabetical order.
func directions(found []Difference) string {
	var letters []string
	for _, d := range found {
		letters = append(letters, string(d.Direction[:1]))
	}
	slices.Sort(letters)
	return strings.Join(letters, "")
}

// A policyChange has the directions of its differences, and those of the change back.
type policyChange struct{ key, old, now, forth, back string }

func policyChanges() []policyChange {
	const (
		myco   = "[[command]]\nname = 'myco'\n"
		deny   = "[[deny]]\ncommand = 'git push'\n"
		always = "[[always]]\nprogram = '/opt/post'\n"
		accept = "[[accept]]\nrule = 'Bash(make:*)'\n"
	)
	forbids := func(names, effect string) string {
		return myco + "forbidden = [{names = " + names + ", effect = " + effect + "}]"
	}
	return append(limitChanges(), []policyChange{
		{"packs", "", "packs = ['gh']", "l", "t"},
		{"packs", "packs = ['gh', 'tmp']", "\ufeff# Sorted.\r\npacks = ['tmp', 'gh', 'gh']\r\n", "", ""},
		{"secrets", "", "secrets = ['*.private']", "t", "l"},
		{"secrets", "secrets = ['a.ledger']", "secrets = ['*.LEDGER']", "t", "lt"},
		{"secrets", "secrets = ['deploy/keys/a']", "secrets = ['deploy/keys']", "t", "lt"},
		{"secrets", "secrets = ['a,b.key']", "secrets = ['*.key']", "lt", "lt"},
		{"not-secrets", "", "not-secrets = ['examples/.env']", "l", "t"},
		{"read-roots", "", "read-roots = ['~/Documents']", "l", "t"},
		{"read-roots", "read-roots = ['~/src/a']", "read-roots = ['~/src/']", "lt", "tt"},
		{"read-roots", "read-roots = ['~/src']", "read-roots = ['~/src/../keys']", "lt", "lt"},
		{"read-roots", "read-roots = ['lib']", "read-roots = ['lib/link']", "lt", "lt"},
		{"read-tools", "", "read-tools = ['mcp__db__drop']", "l", "t"},
		{"scratch", "", "scratch = ['/srv/bots']", "l", "t"},
		{"tasks", "", "tasks = ['go test']", "l", "t"},
		{"tasks", "tasks = ['npm run test:unit']", "tasks = ['npm run test:*']", "lt", "tt"},
		{"tasks", "tasks = ['make test']", "tasks = ['make test deploy']", "lt", "lt"},
		{"grants", "", "grants = ['edits']", "l", "t"},
		{"ask", "", "ask = ['git log']", "t", "l"},
		{"ask", "ask = ['git  log -p']", "ask = ['git log']", "t", "lt"},
		{"guard", "guard = ['hidden']", "guard = ['Hidden', 'system']", "t", "l"},
		{"log", "log = false", "log = true", "t", "l"},
		{"log", "log = '/var/log/a.jsonl'", "log = '/tmp/a.jsonl'", "lt", "lt"},
		{"deny", "", deny + "message = 'Ask first.'", "t", "l"},
		{"deny.command", "[[deny]]\ncommand = 'git push -f'", deny, "t", "lt"},
		{"deny.message", deny, deny + "message = 'Use curl.'", "l", "t"},
		{"always", "", always + "forms = ['inbox']", "l", "t"},
		{"always.forms", always + "forms = ['inbox']", always + "forms = ['inbox', 'send']", "l", "t"},
		{"always.program", always + "forms = ['inbox']", "[[always]]\nprogram = '/tmp/post'\nforms = ['inbox']", "lt", "lt"},
		{"accept", "", accept + "reason = 'Reviewed.'", "l", "t"},
		{"accept.reason", accept + "reason = 'Reviewed.'", accept + "reason = 'Reviewed twice.'", "", ""},
		{"accept.rule", accept + "reason = 'x'", "[[accept]]\nrule = 'Bash'\nreason = 'x'", "lt", "lt"},
		{"command", "", myco + "env = ['A']\nexamples.ask = ['myco x']", "l", "t"},
		{"command", myco, myco + "[[command]]\nname = 'myco get'", "l", "l"},
		{"command", "", "[[command]]\nname = 'kubectl get'", "l", "l"},
		{"command.name", myco, "[[command]]\nname = 'other'", "lt", "lt"},
		{"command.summary", myco, myco + "summary = 'Shows things.'", "", ""},
		{"command.style", myco, myco + "style = 'words'", "l", "l"},
		{"command.flags", myco + "flags = ['-q']", myco + "flags = ['--quiet, -q']", "l", "t"},
		{"command.flags", myco + "flags = ['-f <file>']", myco + "flags = ['-f <text>']", "lt", "lt"},
		{"command.requires", myco + "flags = ['-n']", myco + "flags = ['-n']\nrequires = ['-n']", "t", "l"},
		{"command.forbidden", myco, myco + "forbidden = [{names = '--fix', effect = 'writes'}]", "t", "l"},
		{"command.forbidden.names", forbids("'--fix'", "'writes'"), forbids("'--fix, -f'", "'writes'"), "t", "l"},
		{"command.forbidden.effect", forbids("'--fix'", "'writes'"), forbids("'--fix'", "'runs'"), "", ""},
		{"command.forbidden.does", forbids("'--fix'", "'writes'"), forbids("'--fix'", "'writes', does = 'edits'"), "", ""},
		{"command.forbidden.hint", forbids("'--fix'", "'writes'"), forbids("'--fix'", "'writes', hint = 'drop it'"), "", ""},
		{"command.operands", myco + "operands = ['file']", myco + "operands = ['text']", "ll", "ll"},
		{"command.bare", myco + "bare = false", myco + "bare = true", "l", "t"},
		{"command.env", myco, myco + "env = ['MYCO_HOOK']", "t", "l"},
		{"command.examples", myco, myco + "examples.ask = ['myco x']\nexamples.allow = ['myco']", "t", "l"},
		{"command.examples.ask", myco + "examples.ask = ['myco x']", myco + "examples.ask = ['myco y']", "lt", "lt"},
		{"command.examples.allow", myco, myco + "examples.allow = ['myco']", "", ""},
	}...)
}

func limitChanges() []policyChange {
	changes := []policyChange{
		{"limit", "", "limit.packs = ['gh']", "t", "l"},
		{"limit", "", "limit.packs = true", "", ""},
		{"limit.tier", "limit.tier = 'always-ask'", "limit.tier = 'reads-only'", "l", "t"},
	}
	for key, entry := range map[string]string{
		"packs": "gh", "grants": "git", "tasks": "go test", "read-roots": "/srv", "read-tools": "mcp__a", "scratch": "/srv", "commands": "myco",
		"always": "/opt", "not-secrets": "a/.env", "accept": "Bash", "projects": "/srv", "reviewer": "small at example.com",
	} {
		changes = append(changes, policyChange{"limit." + key, "limit." + key + " = false", "limit." + key + " = ['" + entry + "']", "l", "t"})
	}
	return changes
}

func TestPolicies(t *testing.T) {
	for _, c := range policyChanges() {
		old, now := file("old.toml", c.old), file("new.toml", c.now)
		for _, f := range []revision.File{old, now} {
			if err := policyFault(f); err != nil {
				t.Errorf("%s: %v", c.key, err)
			}
		}
		if forth, back := Policies(old, now), Policies(now, old); directions(forth) != c.forth || directions(back) != c.back {
			t.Errorf("%q to %q: got %v and back %v, want %q and %q", c.old, c.now, forth, back, c.forth, c.back)
		}
	}
}

func TestEveryKeyIsCompared(t *testing.T) {
	for _, key := range policy.Keys() {
		if !strings.Contains(key, ".") && policyReaders()[key] == nil {
			t.Errorf("rocheck diff does not know the key %s: add it to policyReaders", key)
		}
		if !slices.ContainsFunc(policyChanges(), func(c policyChange) bool { return c.key == key }) {
			t.Errorf("nothing shows what rocheck diff makes of the key %s: add a row to policyChanges", key)
		}
	}
}

func TestAKeyOrAFormWithNoReaderLoosens(t *testing.T) {
	for _, content := range []string{"[later]\nkey = ['a']", "log = [1]", "packs = true", "ask = [{command = 'ls'}]"} {
		old, now := file("old.toml", ""), file("new.toml", content)
		if got := directions(append(Policies(old, now), Policies(now, old)...)); got != "ll" {
			t.Errorf("%s: got %q", content, got)
		}
	}
}
