package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/desk"
)

// hookProgram is the real rocheck. The desk runs in the test's own process, where the race detector sees it.
var hookProgram string

// beTheDesk is the variable that makes the test's program run as rocheck-desk.
const beTheDesk = "ROCHECK_TEST_DESK"

func TestMain(m *testing.M) {
	if os.Getenv(beTheDesk) != "" {
		main()
		return
	}
	dir, err := os.MkdirTemp("", "rocheck")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // Nothing can be done about a temporary folder that stays.
	hookProgram = filepath.Join(dir, "rocheck")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", hookProgram, "../rocheck").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// longestWait is how long a test waits for what must come. Only a failing one takes it.
const longestWait = time.Minute

type object = map[string]any

// A rig is a scratch home with a project, in which a desk can be started.
type rig struct {
	t             testing.TB
	home, project string
	env           []string
	client        *http.Client

	site, token string
	stop        func()
}

func newRig(tb testing.TB) *rig {
	tb.Helper()
	home, err := os.MkdirTemp("", "home") //nolint:usetesting // A test's own folder is too long for a socket.
	must(tb, err)
	tb.Cleanup(func() { must(tb, os.RemoveAll(home)) })
	r := &rig{t: tb, home: home, project: filepath.Join(home, "shop"), client: http.DefaultClient}
	r.env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "CLAUDE_PROJECT_DIR=" + r.project, "GIT_CONFIG_NOSYSTEM=1"}
	r.write("shop/README.md", "A shop.\n")
	r.write("shop/.env", "TOKEN=1\n")
	return r
}

// in returns the rig with another folder of its home as the project.
func (r *rig) in(folder string) *rig {
	moved := *r
	moved.project = filepath.Join(r.home, folder)
	moved.env = append(slices.Clip(r.env), "CLAUDE_PROJECT_DIR="+moved.project)
	return &moved
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantText(tb testing.TB, got string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			tb.Errorf("no %q in %q", part, got)
		}
	}
}

func (r *rig) write(name, contents string) {
	r.t.Helper()
	path := filepath.Join(r.home, name)
	must(r.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(r.t, os.WriteFile(path, []byte(contents), 0o600))
}

func (r *rig) read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.home, name))
	must(r.t, err)
	return string(data)
}

func (r *rig) start(args ...string) *rig {
	r.t.Helper()
	ctx, cancel := context.WithCancel(r.t.Context())
	output, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := run(ctx, &cli.System{Stdout: stdout, Env: r.env}, args)
		stdout.CloseWithError(err)
		ended <- err
	}()
	line, err := bufio.NewReader(output).ReadString('\n')
	must(r.t, err)
	r.site, r.token, _ = strings.Cut(strings.TrimSpace(line), "/#")
	r.stop = sync.OnceFunc(func() {
		cancel()
		must(r.t, <-ended)
	})
	r.t.Cleanup(r.stop)
	return r
}

// run runs a command line that ends by itself, and returns its output and its error.
func (r *rig) run(args ...string) string {
	var out strings.Builder
	if err := run(r.t.Context(), &cli.System{Stdout: &out, Env: r.env}, args); err != nil {
		fmt.Fprint(&out, "error: ", err)
	}
	return out.String()
}

func (r *rig) request(method, path, body string) *http.Request {
	r.t.Helper()
	req, err := http.NewRequest(method, r.site+path, strings.NewReader(body))
	must(r.t, err)
	req.Header.Set("Authorization", "Bearer "+r.token)
	return req
}

func (r *rig) send(req *http.Request, wantStatus int) (string, http.Header) {
	r.t.Helper()
	resp, err := r.client.Do(req)
	must(r.t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	must(r.t, err)
	if resp.StatusCode != wantStatus {
		r.t.Fatalf("%s %s: status %d, want %d: %s", req.Method, req.URL.Path, resp.StatusCode, wantStatus, body)
	}
	return string(body), resp.Header
}

func (r *rig) api(method, path, body string, wantStatus int) string {
	r.t.Helper()
	reply, _ := r.send(r.request(method, "/api/"+path, body), wantStatus)
	return reply
}

// await returns the first state of which wanted is true.
func (r *rig) await(wanted func(desk.State) bool) desk.State {
	r.t.Helper()
	for revision, deadline := 0, time.Now().Add(longestWait); ; {
		var state desk.State
		must(r.t, json.Unmarshal([]byte(r.api("GET", fmt.Sprint("state?after=", revision), "", 200)), &state))
		if wanted(state) {
			return state
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("the desk stays at %+v", state)
		}
		revision = state.Revision
	}
}

func (r *rig) cards(n int) []desk.Card {
	r.t.Helper()
	return r.await(func(s desk.State) bool { return len(s.Cards) == n }).Cards
}

// A hook is a running `rocheck hook --desk`.
type hook struct {
	t   testing.TB
	cmd *exec.Cmd
	out bytes.Buffer
}

func (r *rig) hook(payload object, flags ...string) *hook {
	r.t.Helper()
	payload["cwd"] = r.project
	input, err := json.Marshal(payload)
	must(r.t, err)
	ctx, cancel := context.WithTimeout(r.t.Context(), 3*longestWait)
	r.t.Cleanup(cancel)
	h := &hook{t: r.t, cmd: exec.CommandContext(ctx, hookProgram, append([]string{"hook", "--desk"}, flags...)...)}
	h.cmd.Env, h.cmd.Dir, h.cmd.Stdin, h.cmd.Stdout = r.env, r.project, bytes.NewReader(input), &h.out
	must(r.t, h.cmd.Start())
	return h
}

func tool(session, name string, input object) object {
	return object{"hook_event_name": "PreToolUse", "permission_mode": "default", "session_id": session, "tool_name": name, "tool_input": input}
}

func bash(session, command string) object {
	return tool(session, "Bash", object{"command": command})
}

func (h *hook) output() string {
	h.t.Helper()
	must(h.t, h.cmd.Wait())
	return h.out.String()
}

// want waits for the hook, and checks its decision and parts of its reason.
func (h *hook) want(decision string, reason ...string) {
	h.t.Helper()
	wantText(h.t, h.output(), append(reason, `":"`+decision+`"`)...)
}
