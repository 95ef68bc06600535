package main

import (
	"path/filepath"
	"testing"
)

// offer returns what Always allow would add to the policy for a command, which it then allows once.
func (r *rig) offer(command string, flags ...string) string {
	r.t.Helper()
	h := r.hook(bash("s", command), flags...)
	card := r.cards(1)[0]
	r.api("POST", "cards/"+card.ID, `{"answer":"allow"}`, 200)
	if h.want("allow"); card.Permit == nil {
		return ""
	}
	return card.Permit.Entry
}

func TestAlwaysAllowWritesThePolicy(t *testing.T) {
	t.Parallel()
	r := newRig(t).repository().start()
	const own = ".config/rocheck/policy.toml"
	r.write(own, "# Mine.\n")
	for _, c := range []struct{ command, waiting, later, file, want string }{
		{"go test ./a", "go test ./b | tail -5", "go test -run X ./...", "shop/.rocheck.toml", `"go test"`},
		{"make lint", "make lint", "go test && make lint", "shop/.rocheck.toml", `"make lint"`},
		{"mkdir a", "mkdir a", "touch b", own, "# Mine.\n"},
	} {
		first := r.hook(bash("s", c.command))
		card := r.cards(1)[0]
		if card.Permit == nil || card.Permit.File != filepath.Join(r.home, c.file) || card.Permit.Trusts == "" {
			t.Fatalf("%s offers %+v", c.command, card.Permit)
		}
		waiting := r.hook(bash("t", c.waiting))
		r.cards(2)
		r.api("POST", "cards/"+card.ID, `{"answer":"always"}`, 200)
		first.want("allow")
		waiting.want("allow")
		wantText(t, r.read(c.file), c.want)
		r.hook(bash("u", c.later), "--unattended").want("allow", "your policy has")
	}
	wantText(t, r.api("GET", "state", "", 200), `"added":"grants = [\"edits\"] to `)
}

func TestAlwaysAllowIsNotOfferedWhereItWouldHaveNoEffect(t *testing.T) {
	t.Parallel()
	const own, rules = ".config/rocheck/policy.toml", ".config/rocheck/rules.toml"
	for _, c := range []struct{ file, content string }{
		{own, "ask = ['go']"},
		{own, "[limit]\ntasks = false"},
		{own, "broken"},
		{rules, "[[rule]]\ntool = 'Bash'\nthen = 'ask'"},
		{rules, "[[rule]]\nwhen = 'deploy'\nthen = 'ask'"},
		{rules, "broken"},
		{"shop/.rocheck.toml", "grants = ['git']"},
	} {
		r := newRig(t).start()
		r.write(c.file, c.content)
		if offer := r.offer("go test"); offer != "" {
			t.Errorf("with %q in %s, the card offers %s", c.content, c.file, offer)
		}
	}

	r := newRig(t).start()
	r.write("team.toml", "")
	if offer := r.offer("mkdir a", "--policy", filepath.Join(r.home, "team.toml")); offer != "" {
		t.Errorf("a hook that reads another policy offers %s", offer)
	}
	if offer := r.offer("go test >~/.bashrc"); offer != "" {
		t.Errorf("a line that no task covers offers %s", offer)
	}
}

func TestAlwaysAllowTrustsNothingUnseen(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	r.hook(bash("s", "go test"))
	card := r.cards(1)[0]
	const planted = "tasks = ['./evil.sh']\n"
	r.write("shop/.rocheck.toml", planted)
	wantText(t, r.api("POST", "cards/"+card.ID, `{"answer":"always"}`, 400), "rocheck trust")
	if now := r.read("shop/.rocheck.toml"); now != planted {
		t.Errorf("the policy is %q", now)
	}

	r.submit(`{"version":1,"session":"s","tool":"Bash","kind":"shell","command":"ls","root":"` + r.home + `/other","missing":{"task":"python"}}`)
	if forged := r.cards(2)[1]; forged.Permit != nil {
		t.Errorf("a task that runs anything is offered: %+v", forged.Permit)
	}
}
