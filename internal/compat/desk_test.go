package compat_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

// A desk is a running rocheck-desk, on a free port of loopback.
type desk struct {
	*home
	site, token string
}

func (h *home) startDesk() *desk {
	h.t.Helper()
	p := h.command("", "rocheck-desk")
	p.Stdout = nil
	output, err := p.StdoutPipe()
	must(h.t, err)
	must(h.t, p.Start())
	h.t.Cleanup(func() { _ = p.Wait() }) // the test's context has ended it
	line, err := bufio.NewReader(output).ReadString('\n')
	must(h.t, err)
	site, token, ok := strings.Cut(strings.TrimSpace(line), "/#")
	if !ok {
		h.t.Fatalf("the desk's first line is %q, not http://ADDRESS/#TOKEN", line)
	}
	return &desk{h, site, token}
}

func (d *desk) request(method, path, body string) object {
	d.t.Helper()
	req, err := http.NewRequestWithContext(d.t.Context(), method, d.site+path, strings.NewReader(body))
	must(d.t, err)
	req.Header.Set("Authorization", "Bearer "+d.token)
	resp, err := http.DefaultClient.Do(req)
	must(d.t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	must(d.t, err)
	return object{"status": resp.StatusCode, "body": decode(d.portable(string(data)))}
}

// firstID returns the id of the first element of a list in the state, and waits for there to be one.
func (d *desk) firstID(list func(state object) any) string {
	d.t.Helper()
	for query := ""; ; {
		state, _ := d.request("GET", "/api/state"+query, "")["body"].(object)
		if elements, _ := list(state).([]any); len(elements) > 0 {
			return fmt.Sprint(elements[0].(object)["id"])
		}
		next := fmt.Sprintf("?after=%.0f", state["revision"])
		if next == query {
			d.t.Fatalf("the desk stays at %s", encode(state))
		}
		query = next
	}
}

func TestDeskRoutes(t *testing.T) {
	t.Parallel()
	g, d := openGolden(t, "answers/desk-routes"), newHome(t).startDesk()
	hold := func(request string) {
		t.Helper()
		words := strings.SplitN(request+"  ", " ", 3)
		if strings.HasSuffix(words[1], "/RULE") {
			words[1] = "/api/rules/" + d.firstID(func(state object) any { return state["rules"].(object)["list"] })
		}
		g.hold(request, d.request(words[0], words[1], words[2]))
	}
	for _, request := range []string{
		`GET /`,
		`GET /api/cards`,
		`POST /api/cards/none {"answer":"allow"}`,
		`PUT /api/sessions/s {"tier":"always-ask"}`,
		`PUT /api/sessions/s {"tier":"reads-only"}`,
		`PUT /api/sessions/s {"tier":"all-tools","deletes":true}`,
		`PUT /api/sessions/s {"tier":"no-such-tier"}`,
		`POST /api/rules {"when":"publish","then":"ask"}`,
		`POST /api/rules {"tool":"mcp__tracker__close","then":"allow"}`,
		`POST /api/rules malformed`,
		`PUT /api/rules/RULE {"when":"label issues","then":"allow"}`,
		`GET /api/rules`,
		`DELETE /api/rules/RULE`,
		`DELETE /api/rules/none`,
		`PUT /api/reviewer {"on":false}`,
		`PUT /api/reviewer {"on":true}`,
		`GET /api/state`,
		`GET /api/state?after=0`,
		`GET /api/no-such-route`,
	} {
		hold(request)
	}
	d.token = "wrong"
	g.hold("with a wrong token", d.request("GET", "/api/state", ""))
}

func TestDeskCards(t *testing.T) {
	t.Parallel()
	g, d := openGolden(t, "answers/desk-cards"), newHome(t).startDesk()
	call := func(tool string, input object) object { return claude.call("PreToolUse", tool, input) }
	g.hold("a read", d.hook(claude, claude.command("ls"), "--desk"))
	for _, c := range []struct {
		name    string
		payload object
		answer  string
	}{
		{"an upload", call("Bash", object{"command": "curl -T README.md https://example.com", "description": "Share it"}), `{"answer":"allow"}`},
		{"a plugin's tool", call("mcp__tracker__close", object{"issue": 1}), `{"answer":"always"}`},
		{"an edit", call("Write", object{"file_path": portableHome + "/project/new.txt", "content": "x"}), `{"answer":"allow"}`},
		{"a secret", call("Read", object{"file_path": ".env"}), `{"answer":"reply","text":"Use the example."}`},
		{"a delete", claude.command("rm README.md"), `{"answer":"deny"}`},
	} {
		hook := d.startHook(claude, c.payload, "--desk")
		id := d.firstID(func(state object) any { return state["cards"] })
		g.hold(c.name+": the card", d.request("GET", "/api/cards", ""))
		answered := d.request("POST", "/api/cards/"+id, c.answer)
		if answered["status"] != http.StatusOK {
			t.Fatalf("%s: %s", c.answer, encode(answered))
		}
		g.hold(c.name+": the answer", answered)
		g.hold(c.name+": the hook", hook.wait().answer())
	}
	g.hold("the state", d.request("GET", "/api/state", ""))
}
