package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/desk"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/testenv"
)

// git runs a command line of git's in the project.
func (r *rig) git(line string) {
	r.t.Helper()
	cmd := exec.Command(testenv.Tool(r.t, "git", "git"), strings.Fields("-c user.name=A -c user.email=a@example.com "+line)...)
	cmd.Dir, cmd.Env = r.project, r.env
	if out, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("git %s: %v\n%s", line, err, out)
	}
}

// repository makes the project one, with a remote that is never contacted.
func (r *rig) repository() *rig {
	r.t.Helper()
	for _, line := range []string{"init -b main", "add README.md", "commit -m First", "remote add origin git@example.com:me/shop.git"} {
		r.git(line)
	}
	return r
}

// opened returns the JSON of the card that a call gets, and then allows it.
func (r *rig) opened(call object) string {
	r.t.Helper()
	h := r.hook(call)
	card := "cards/" + r.cards(1)[0].ID
	opened := r.api("GET", card, "", 200)
	r.api("POST", card, `{"answer":"allow"}`, 200)
	h.want("allow")
	return opened
}

func (r *rig) writeTool(name, content string) object {
	return tool("s", "Write", object{"file_path": filepath.Join(r.home, name), "content": content})
}

func TestCardSaysWhatACallWouldDo(t *testing.T) {
	t.Parallel()
	r := newRig(t).repository().start()
	r.write("shop/notes/plan.md", "Unsaved.\n")
	r.write("shop/package.json", `{"name":"shop"}`)
	for _, c := range []struct {
		call object
		want []string
	}{
		{r.writeTool("shop/README.md", ""), []string{`"overwrites":true`, `"change":"replaces 1 line with nothing"`}},
		{r.writeTool("shop/new.md", "a\n"), []string{`"overwrites":false`, `"change":"creates 1 line"`}},
		{r.writeTool("other/a.md", "a"), []string{`"note":"outside the project"`}},
		{r.writeTool(".bashrc", "a"), []string{`"never":["it changes a shell start-up file, which every later shell would run"]`}},
		{bash("s", "rm -r notes"), []string{`"op":"delete","target":"notes/"`, "saved nowhere else: notes/plan.md", `"loses-work":{"title"`}},
		{bash("s", "rm README.md notes/plan.md"), []string{`"target":"README.md"}`, `"target":"notes/plan.md","note":"git cannot restore it"`}},
		{r.writeTool("shop/notes/plan.md", "a"), []string{`"note":"git cannot restore it"`}},
		{bash("s", "git push"), []string{`"destination":"git@example.com:me/shop.git"`}},
		{bash("s", "npm publish --access public"), []string{`"destination":"the package registry: the package shop"`}},
		{tool("s", "mcp__github__create_issue", object{"owner": "me", "repo": "shop"}), []string{"the github plugin, me/shop"}},
		{bash("s", "kubectl delete namespace prod"), []string{`"deletes":true`}},
		{bash("s", "aws s3 rm --recursive s3://bucket"), []string{`"deletes":true`}},
	} {
		wantText(t, r.opened(c.call), c.want...)
	}
	r.opened(tool("s", "WebFetch", object{"url": "https://example.com/a"}))
	wantText(t, r.api("GET", "state", "", 200), `"summary":"WebFetch → https://example.com/a"`, `"branch":"main"`)
}

func TestSecretsContentsAreNeverShown(t *testing.T) {
	t.Parallel()
	model := newMock(t)
	r := newRig(t).start(model.flags()...)
	r.write("shop/.env", "COLOUR=hunter2\n")
	edit := tool("s", "Edit", object{"file_path": filepath.Join(r.project, ".env"), "old_string": "hunter2", "new_string": "hunter3"})
	check := func() {
		t.Helper()
		shown := r.opened(edit)
		if asked := <-model.asked; strings.Contains(shown+asked, "hunter") || !strings.Contains(shown, `"withheld":true`) {
			t.Errorf("the card is %s, and the reviewer was asked %s", shown, asked)
		}
	}
	check()
	r.env = append(r.env, "CLAUDE_PROJECT_DIR="+r.home) // which can be no project
	check()
}

func TestDiffShowsNoSecretFromTheDisk(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	wantHidden := func(shown string) {
		t.Helper()
		if strings.Contains(shown, "hunter2") {
			t.Errorf("the card is %s", shown)
		}
	}
	r.write("shop/.env", "COLOUR=hunter2\n")
	r.write("other/token.txt", "hunter2\n")
	must(t, os.Symlink(".env", filepath.Join(r.project, "early")))
	wantHidden(r.opened(r.writeTool("shop/early", "a")))
	wantHidden(r.opened(r.writeTool("other/token.txt", "a")))

	r.hook(r.writeTool("shop/late", "a"))
	card := "cards/" + r.cards(1)[0].ID
	must(t, os.Symlink(".env", filepath.Join(r.project, "late")))
	wantHidden(r.api("GET", card, "", 200))

	r.submit(`{"version":1,"host":"claude","session":"s","tool":"Write","kind":"edit","files":["` + r.project + `/.env"],` +
		`"input":"{\"content\":\"a\"}","effects":[{"op":"unknown","note":"judging stopped at its limit"}]}`)
	wantHidden(r.api("GET", "cards/"+r.cards(2)[1].ID, "", 200))
}

func TestDiffFollowsTheFile(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	r.hook(r.writeTool("shop/README.md", "New.\n"))
	card := r.cards(1)[0]
	r.write("shop/README.md", "Changed meanwhile.\n")
	r.await(func(s desk.State) bool { return s.Queue[0].Version > 0 })
	wantText(t, r.api("GET", "cards/"+card.ID, "", 200), "Changed meanwhile.")
}

func TestCutCommandCannotBeAllowed(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	call := bash("s", "echo "+strings.Repeat("x", 65<<10)+"; rm -r ~")
	h := r.hook(call)
	card := "cards/" + r.cards(1)[0].ID
	if brief := r.api("GET", "state?brief", "", 200); len(brief) > 4<<10 {
		t.Errorf("the page's state has %d bytes", len(brief))
	}
	wantText(t, r.api("POST", card, `{"answer":"allow"}`, 400), "too long to show whole")
	r.api("POST", card, `{"answer":"always"}`, 400)
	r.api("POST", card, `{"answer":"prompt"}`, 200)
	h.want("ask")

	call["hook_event_name"] = "PermissionRequest"
	if reply := r.hook(call).output(); reply != "" {
		t.Errorf("the agent's prompt gets %s", reply)
	}

	r.submit(`{"version":1,"host":"codex","session":"s","tool":"apply_patch","kind":"edit",` +
		`"input":"{\"command\":\"*** Add File: a\\n+x` + wire.CutMark + `\"}"}`)
	r.api("POST", "cards/"+r.cards(1)[0].ID, `{"answer":"allow"}`, 400) // its end may delete any file
}

func TestCutTextCanBeAllowed(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	long := strings.Repeat("x", 65<<10)
	wantText(t, r.opened(r.writeTool("shop/README.md", long)), `"partial":true`, `"change":"replaces all of it"`, "only its start is shown")
	wantText(t, r.opened(tool("s", "mcp__mail__send", object{"body": long})), `"partial":true`, `"always":{`)
	wantText(t, r.opened(tool("s", "Bash", object{"command": "make", "description": long})), `"partial":true`)
}

func TestCardGoesOnceItIsCovered(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	send := func(session string) *hook { return r.hook(tool(session, "mcp__mail__send", object{})) }
	first, second, build, remove := send("s"), send("t"), r.hook(bash("s", "./deploy.sh")), r.hook(bash("s", "rm README.md"))
	for _, card := range r.cards(4) {
		if card.Kind == wire.Plugin && card.Session == "s" {
			r.api("POST", "cards/"+card.ID, `{"answer":"always"}`, 200)
		}
	}
	first.want("allow", "added the rule")
	second.want("allow", "Your rule")

	r.api("PUT", "sessions/s", `{"tier":"reads-only","deletes":true}`, 200)
	if state := r.api("GET", "state?brief", "", 200); strings.Contains(state, `"deletes":true`) {
		t.Errorf("deletes are kept below All tools: %s", state)
	}
	r.api("PUT", "sessions/s", `{"tier":"all-tools"}`, 200)
	build.want("allow", "All tools")
	r.cards(1)
	r.api("PUT", "sessions/s", `{"tier":"all-tools","deletes":true}`, 200)
	remove.want("allow")

	byHand := r.hook(tool("s", "mcp__notes__add", object{}))
	r.cards(1)
	r.write(".config/rocheck/rules.toml", "[[rule]]\ntool = 'mcp__notes__add'\nthen = 'allow'\n")
	byHand.want("allow", "Your rule")
}

// submit sends the desk a request as a hook does, and returns the connection.
func (r *rig) submit(request string) net.Conn {
	r.t.Helper()
	conn, err := net.Dial("unix", filepath.Join(r.home, ".local/state/rocheck/desk.sock"))
	must(r.t, err)
	r.t.Cleanup(func() { conn.Close() })
	fmt.Fprint(conn, request)
	return conn
}

func TestHookOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	conn := r.submit(`{"version":1,"host":"claude","session":"s","tool":"Write","kind":"edit","files":["/p/.env"],` +
		`"input":"{\"content\":\"hunter2\"}","dir":"/p","root":"/p",` +
		`"effect":{"writes":true,"deletes":false,"overwrites":false,"runs":false,"never":["it reads a secret"]}}`)
	card := "cards/" + r.cards(1)[0].ID
	wantText(t, r.api("GET", card, "", 200), `"withheld":true`)
	r.api("POST", card, `{"answer":"allow"}`, 200)
	var reply wire.Reply
	if must(t, json.NewDecoder(conn).Decode(&reply)); reply.Decision != wire.Allow {
		t.Errorf("got %+v", reply)
	}
}

func TestManyEffectsKeepTheChanges(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	for i := range 150 {
		r.write(fmt.Sprint("shop/src/", i), "")
	}
	wantText(t, r.opened(bash("s", "cat src/* >all")), `"effects":[{"op":"write","target":"all"},{"op":"read"`, "more effects are not listed")
}
