package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/rocheck/rocheck/internal/desk"
	"github.com/rocheck/rocheck/internal/judge"
)

func TestTiers(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	r.write(".config/rocheck/policy.toml", "ask = ['wc']\nread-tools = ['mcp__notes__search']\n")
	settings := []string{
		`{"tier":"always-ask","deletes":true}`,
		`{"tier":"reads-only","deletes":true}`,
		`{"tier":"all-tools","deletes":false}`,
		`{"tier":"all-tools","deletes":true}`,
	}
	const never = 4
	for _, c := range []struct {
		runsFrom int // the first of the settings at which it needs no card
		call     object
	}{
		{1, bash("s", "cat README.md")},
		{1, tool("s", "Read", object{"file_path": filepath.Join(r.project, "README.md")})},
		{1, tool("s", "mcp__notes__search", object{"query": "x"})},
		{2, bash("s", "make test")},
		{2, tool("s", "Write", object{"file_path": filepath.Join(r.project, "new.txt")})},
		{2, tool("s", "Unheard", object{"path": "README.md"})},
		{3, tool("s", "Delete", object{"path": "README.md"})},
		{never, tool("s", "Unheard", object{"paths": []string{"README.md", ".env"}})},
		{never, tool("s", "Unheard", object{"path": "~/.config/rocheck/rules.toml"})},
		{1, tool("s", "PowerShell", object{"command": "Get-Date"})},
		{never, tool("s", "PowerShell", object{"command": "Get-Content .env"})},
		{3, bash("s", "make && rm README.md")},
		{never, bash("s", "wc README.md")},
		{never, bash("s", "make; curl https://example.com")},
		{never, bash("s", "cat .env")},
		{never, bash("s", "sudo make install")},
		{never, bash("s", "make '")},
		{never, bash("s", "rocheck-desk")},
		{never, tool("s", "Bash", object{"command": "ls", "dangerouslyDisableSandbox": true})},
		{never, tool("s", "Write", object{"file_path": filepath.Join(r.home, ".config/rocheck/rules.toml")})},
		{never, tool("s", "Write", object{"file_path": filepath.Join(r.project, ".claude/settings.json")})},
		{never, tool("s", "mcp__notes__post", object{"text": "x"})},
		{never, tool("s", "WebFetch", object{"url": "https://example.com"})},
		{never, tool("s", "WebSearch", object{"query": "x"})},
	} {
		for i, setting := range settings {
			r.api("PUT", "sessions/s", setting, 200)
			h := r.hook(c.call, "--unattended") // which turns a card into a refusal
			must(t, h.cmd.Wait())
			if want := map[bool]string{true: `"allow"`, false: `"deny"`}[i >= c.runsFrom]; !strings.Contains(h.out.String(), want) {
				t.Errorf("%v at %s: got %s, want %s", c.call["tool_input"], setting, &h.out, want)
			}
		}
	}
}

func TestAllToolsSeesAPatchDeleteAndThePolicyFlag(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	r.api("PUT", "sessions/s", `{"tier":"all-tools"}`, 200)
	patch := tool("s", "apply_patch", object{"patchText": "*** Begin Patch\n*** Delete File: README.md\n*** End Patch"})
	r.hook(patch, "--unattended", "--host", "opencode").want("deny", "It deletes")
	r.write("shop/team.toml", "")
	r.hook(bash("s", "echo x >team.toml"), "--unattended", "--policy", "team.toml").want("deny", "changes the settings")
}

func TestOnlyAPersonLiftsPlanModeAndTheAskList(t *testing.T) {
	t.Parallel()
	model := newMock(t)
	r := newRig(t).start(model.flags()...)
	r.write(".config/rocheck/policy.toml", "ask = ['make deploy']\nscratch = ['~/bots']\n")
	r.api("PUT", "sessions/s", `{"tier":"all-tools"}`, 200)
	planning := func(call object) *hook {
		call["permission_mode"] = "plan"
		return r.hook(call, "--unattended")
	}
	planning(bash("s", "ls")).want("allow")
	planning(bash("s", "make")).want("deny", "plan mode")
	planning(bash("s", "touch ~/bots/a")).want("deny", "plan mode")
	planning(tool("s", "Write", object{"file_path": filepath.Join(r.project, "a")})).want("deny", "plan mode")
	if reply := planning(tool("s", "Write", object{"file_path": filepath.Join(r.home, ".claude/plans/a.md")})).output(); reply != "" {
		t.Errorf("the plan itself gets %s", reply)
	}
	r.hook(bash("s", "nohup make deploy"), "--unattended").want("deny", "has make deploy on its ask list")
	if len(model.asked) > 0 {
		t.Errorf("the reviewer was asked %s", <-model.asked)
	}
}

func TestAnswers(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]struct{ decision, reason, tier string }{
		`{"answer":"allow"}`:                       {"allow", "", "reads-only"},
		`{"answer":"deny"}`:                        {"deny", "Do not retry", "always-ask"},
		`{"answer":"reply","text":"no.\nuse tox"}`: {"deny", `no.\nuse tox`, "always-ask"},
	} {
		r := newRig(t).start()
		h := r.hook(bash("s", "make"))
		card := "cards/" + r.cards(1)[0].ID
		r.api("POST", card, `{"answer":"reply","text":" "}`, 400)
		r.api("POST", card, `{"answer":"yes"}`, 400)
		r.api("POST", card, answer, 200)
		r.api("POST", card, `{"answer":"allow"}`, 404)
		h.want(want.decision, want.reason)
		wantText(t, r.api("GET", "state", "", 200), `"tier":"`+want.tier)
		r.hook(bash("another", "ls")).want("allow")
	}
}

func TestPluginCardShowsWhatLeaves(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	r.hook(tool("s", "mcp__mail__send", object{"to": []string{"a@example.com"}, "subject": "Hi", "body": "See this.", "attachments": []string{"q3.pdf"}}))
	card := r.cards(1)[0]
	wantText(t, card.Title, "Claude Code wants to use mail · send")
	want := []judge.Send{{Destination: "the mail plugin, a@example.com", Preview: "Hi\nSee this.", Attachments: []string{"q3.pdf"}}}
	if !reflect.DeepEqual(card.Effect.Sends, want) {
		t.Errorf("got %+v, want %+v", card.Effect.Sends, want)
	}
}

func TestOneCallAtTwoEventsGetsOneCard(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	first := r.hook(bash("s", "make"))
	r.api("POST", "cards/"+r.cards(1)[0].ID, `{"answer":"allow"}`, 200)
	first.want("allow")

	repeat := bash("s", "make")
	repeat["hook_event_name"], repeat["permission_mode"] = "PermissionRequest", "plan"
	r.hook(repeat).want("allow")
	r.hook(repeat)
	r.cards(1)
}

func TestGoneHookTakesItsCard(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	h := r.hook(bash("s", "make"))
	r.cards(1)
	must(t, h.cmd.Process.Kill())
	r.cards(0)
}

func TestAbsentDeskForcesAPrompt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.hook(bash("s", "ls")).want("allow")
	r.hook(bash("s", "ls > out")).want("ask", "rocheck-desk is not running", "out")
	r.hook(bash("s", "make"), "--host", "codex").want("deny", "rocheck-desk is not running")

	r.start().api("PUT", "sessions/s", `{"tier":"always-ask"}`, 200)
	waiting := r.hook(bash("s", "ls"))
	r.cards(1)
	r.stop()
	waiting.want("ask", "stopped answering")

	r.start().hook(bash("s", "ls")).want("allow") // A restart begins at Reads only.
}

func TestUnansweredCallIsRefused(t *testing.T) {
	t.Parallel()
	newRig(t).start("--wait", "1ms").hook(bash("s", "make")).want("deny", "Nobody answered")
}

func TestSocket(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write(".local/state/rocheck/desk.sock", "left by a desk that was killed")
	r.start()
	wantText(t, r.run(), "another desk is already listening")
	r.hook(bash("s", "make"))
	r.cards(1)

	socket := filepath.Join(r.home, ".local/state/rocheck/desk.sock")
	info, err := os.Stat(socket)
	must(t, err)
	if info.Mode() != os.ModeSocket|0o600 {
		t.Errorf("the socket's mode is %v", info.Mode())
	}

	r.env = append(r.env, "XDG_STATE_HOME="+filepath.Join(r.home, strings.Repeat("x", 110)))
	wantText(t, r.run(), "set XDG_STATE_HOME to a shorter folder")
	r.hook(bash("s", "make")).want("ask", "set XDG_STATE_HOME to a shorter folder")
}

func TestEachOf200HooksGetsItsOwnAnswer(t *testing.T) {
	r := newRig(t).start()
	hooks := make(map[string]*hook)
	for i := range 200 {
		command := fmt.Sprintf("make job%03d", i)
		hooks[command] = r.hook(bash(fmt.Sprint("s", i%7), command))
	}
	cards := r.cards(len(hooks))
	allowed := func(card desk.Card) bool { return card.Command[len(card.Command)-1]%2 == 0 }

	var devices sync.WaitGroup
	for _, card := range cards {
		answer := `{"answer":"reply","text":"not ` + card.Command + `"}`
		if allowed(card) {
			answer = `{"answer":"allow"}`
		}
		devices.Go(func() { r.api("POST", "cards/"+card.ID, answer, 200) })
	}
	devices.Wait()

	for _, card := range cards {
		if allowed(card) {
			hooks[card.Command].want("allow")
		} else {
			hooks[card.Command].want("deny", "not "+card.Command)
		}
	}
}
