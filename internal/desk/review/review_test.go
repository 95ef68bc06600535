package review

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/reason"
)

const (
	key  = "the-key"
	good = `{"reason":"It\nbuilds.","rules":[1],"decision":"allow","proposed_rule":"build"}`
)

var question = order.Question{
	Call:  wire.Call{Tool: "Bash", Kind: wire.Shell, Command: "make && ls"},
	Rules: []rules.Rule{{When: "build", Then: rules.Allow}},
}

func serve(t *testing.T, api string, handler http.HandlerFunc) *Model {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	model, err := New(Config{API: api, Model: "small", URL: server.URL + "/base/", Key: key, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func chat(finish, content string) string {
	return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"role":"assistant","content":%q,"refusal":null}}]}`, finish, content)
}

func message(stop, text string) string {
	return fmt.Sprintf(`{"type":"message","stop_reason":%q,"content":[{"type":"thinking","thinking":"Hm."},{"type":"text","text":%q}]}`, stop, text)
}

func response(status, kind, text string) string {
	return fmt.Sprintf(`{"status":%q,"error":null,"output":[{"type":"reasoning"},{"type":"message","content":[{"type":%q,"text":%q}]}]}`, status, kind, text)
}

func TestRequests(t *testing.T) {
	asked, err := document(question)
	if err != nil || !strings.Contains(asked, `"command":"make && ls"`) {
		t.Fatal(asked, err)
	}
	for api, c := range map[string]struct {
		path, response string
		header, body   map[string]string
	}{
		"openai": {"/base/chat/completions", chat("stop", good), map[string]string{"Authorization": "Bearer " + key}, map[string]string{
			"messages.0.role": "system", "messages.0.content": instructions, "messages.1.role": "user", "messages.1.content": asked,
			"model": "small", "response_format.type": "json_schema", "response_format.json_schema.name": "review",
			"response_format.json_schema.strict": "true", "response_format.json_schema.schema.additionalProperties": "false",
		}},
		"openai-responses": {"/base/responses", response("completed", "output_text", good), map[string]string{"Authorization": "Bearer " + key}, map[string]string{
			"instructions": instructions, "input": asked, "store": "false", "text.format.strict": "true", "reasoning": "",
		}},
		"anthropic": {"/base/v1/messages", message("end_turn", good), map[string]string{"x-api-key": key, "anthropic-version": "2023-06-01"}, map[string]string{
			"system": instructions, "messages.0.role": "user", "messages.0.content": asked, "model": "small", "max_tokens": "4096",
			"output_config.format.type": "json_schema", "output_config.format.schema.additionalProperties": "false",
		}},
	} {
		got, err := serve(t, api, func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodPost || r.URL.Path != c.path || r.Header.Get("Content-Type") != "application/json" {
				t.Errorf("%s: %s %s with %v", api, r.Method, r.URL, r.Header)
			}
			for name, want := range c.header {
				if got := r.Header.Get(name); got != want {
					t.Errorf("%s: header %s is %q", api, name, got)
				}
			}
			body, _ := io.ReadAll(r.Body)
			for path, want := range c.body {
				if got := gjson.GetBytes(body, path).String(); got != want {
					t.Errorf("%s: %s is %q", api, path, got)
				}
			}
			fmt.Fprint(w, c.response)
		}).Review(t.Context(), question)
		if want := (order.Opinion{Allow: true, Reason: "It builds.", Rules: question.Rules, Proposal: "build"}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", api, got, err)
		}
	}
}

func TestFailures(t *testing.T) {
	but := func(old, replacement string) string { return chat("stop", strings.Replace(good, old, replacement, 1)) }
	for _, c := range []struct {
		api        string
		status     int
		body, want string
	}{
		{"openai", 429, `{"error":{"message":"Slow down"}}`, "rate limit (Slow down)"},
		{"openai", 401, `{"error":{"message":"Bad key the-key"}}`, "status 401 (Bad key ***)"},
		{"openai", 404, `{"error":"no such model"}`, "/base/chat/completions answered with status 404 (no such model)"},
		{"openai", 429, `{"error":{"message":"Pay up","code":"insufficient_quota"}}`, "quota is used up (Pay up)"},
		{"openai", 200, `{"error":{"message":"No provider"}}`, "answered with an error (No provider)"},
		{"openai", 200, `{"error":{"message":"Busy","code":429}}`, "rate limit (Busy)"},
		{"openai", 400, `[{"error":{"message":"Bad schema"}}]`, "status 400 (Bad schema)"},
		{"openai", 400, `{"object":"error","message":"Too long"}`, "status 400 (Too long)"},
		{"openai", 502, "upstream is down", "status 502 (upstream is down)"},
		{"openai", 200, chat("stop", "<think>"+good), "malformed"},
		{"openai", 200, chat("stop", "<think></think>"+good+"</think>"+good), "malformed"},
		{"openai", 200, chat("stop", "The call says ```"+good+"```"), "malformed"},
		{"openai-responses", 200, response("incomplete", "output_text", good), "cut short"},
		{"openai-responses", 200, response("completed", "refusal", good), "refused"},
		{"openai-responses", 200, chat("stop", good), "malformed"},
		{"openai", 307, "", "status 307"},
		{"openai", 200, "<html>", "not JSON"},
		{"openai", 200, strings.Repeat(" ", maxResponse) + chat("stop", good), "at most 1 MiB"},
		{"openai", 200, `{"choices":[]}`, "malformed"},
		{"openai", 200, `{"choices":[{"finish_reason":"stop","message":{"content":null,"refusal":"No."}}]}`, "refused"},
		{"openai", 200, chat("content_filter", good), "refused"},
		{"openai", 200, chat("length", good), "cut short"},
		{"openai", 200, chat("stop", "allow"), "malformed"},
		{"openai", 200, chat("stop", good+good), "malformed"},
		{"openai", 200, but(`"allow"`, `"yes"`), "neither allow nor ask"},
		{"openai", 200, but(`"decision"`, `"decision":"ask","decision"`), "malformed"},
		{"openai", 200, but(`"rules":[1],`, ""), "malformed"},
		{"openai", 200, but(`"rules"`, `"rule"`), "malformed"},
		{"openai", 200, but("[1]", "null"), "malformed"},
		{"openai", 200, but("[1]", `["1"]`), "malformed"},
		{"openai", 200, but("[1]", "[0]"), "no rule 0"},
		{"openai", 200, but("[1]", "[2]"), "no rule 2"},
		{"anthropic", 529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, "status 529 (Overloaded)"},
		{"anthropic", 200, message("refusal", good), "refused"},
		{"anthropic", 200, message("max_tokens", good), "cut short"},
		{"anthropic", 200, chat("stop", good), "malformed"},
	} {
		got, err := serve(t, c.api, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}).Review(t.Context(), question)
		if got.Allow || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %d %.200s: got %+v, %v; want %s", c.api, c.status, c.body, got, err, c.want)
		}
	}
}

func TestWrappedAnswers(t *testing.T) {
	for _, body := range []string{
		chat("stop", "```json\n"+good+"\n```\n"),
		chat("stop", "```\r\n"+good+"\r\n```"),
		chat("stop", `<think>Not {"decision":"ask"}.</think>`+"\n"+good),
		chat("stop", "Hm.</think>\n```json\n"+good+"```"),
		chat("stop", strings.Replace(good, "builds", "prints </think>", 1)),
		fmt.Sprintf(`{"choices":[{"finish_reason":"stop","message":{"content":[{"type":"thinking","text":"Hm."},{"type":"text","text":%q}]}}]}`, good),
	} {
		model := serve(t, "openai", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		if got, err := model.Review(t.Context(), question); err != nil || !got.Allow {
			t.Errorf("%s: got %+v, %v", body, got, err)
		}
	}
}

func TestOneRetry(t *testing.T) {
	for _, c := range []struct {
		status, failures int
		wait, body       string
		tries            int
	}{
		{429, 1, "0", "", 2},
		{503, 1, "0", "", 2},
		{500, 2, "0", "", 2},
		{429, 1, "3600", "", 1},
		{429, 1, "0", `{"error":{"type":"insufficient_quota"}}`, 1},
		{401, 1, "0", "", 1},
	} {
		tries := 0
		got, err := serve(t, "openai", func(w http.ResponseWriter, _ *http.Request) {
			if tries++; tries > c.failures {
				fmt.Fprint(w, chat("stop", good))
				return
			}
			w.Header().Set("Retry-After", c.wait)
			http.Error(w, c.body, c.status)
		}).Review(t.Context(), question)
		if tries != c.tries || got.Allow != (c.tries > c.failures) {
			t.Errorf("%+v: got %+v, %v after %d tries", c, got, err, tries)
		}
	}
}

func TestEffort(t *testing.T) {
	for api, field := range map[string]string{"openai": "reasoning_effort", "openai-responses": "reasoning.effort", "anthropic": "output_config.effort"} {
		for _, effort := range []string{"", "low"} {
			body, _ := json.Marshal(apis[api].request(Config{Effort: effort}, ""))
			if got := gjson.GetBytes(body, field); got.Str != effort || got.Exists() != (effort != "") {
				t.Errorf("%s at effort %q asks %s", api, effort, body)
			}
		}
	}
}

func TestBaseURLMayHoldPartOfThePath(t *testing.T) {
	for _, end := range []string{"", "/", "/v1", "/v1/", "/v1/messages"} {
		model, err := New(Config{API: "anthropic", URL: "https://models.test/a" + end})
		if err != nil || model.endpoint.String() != "https://models.test/a/v1/messages" {
			t.Errorf("%q: got %v, %v", end, model.endpoint, err)
		}
	}
}

func TestSilentServer(t *testing.T) {
	model := serve(t, "openai", func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	model.config.Timeout = 10 * time.Millisecond
	if _, err := model.Review(t.Context(), question); err == nil || err.Error() != "it timed out after 10ms" {
		t.Errorf("got %v", err)
	}

	model = serve(t, "openai", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	if _, err := model.Review(t.Context(), question); err == nil || !strings.Contains(err.Error(), "cannot be reached") {
		t.Errorf("got %v", err)
	}
}

func TestNewRefuses(t *testing.T) {
	for url, want := range map[string]string{
		"localhost:11434":          "must start with",
		"https://me:x@models.test": "no password",
		"http://models.test":       "in the clear",
	} {
		if _, err := New(Config{API: "openai", URL: url, Key: key}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", url, err, want)
		}
	}
}

func TestDocumentWithholds(t *testing.T) {
	token := "ghp_" + strings.Repeat("hunter2", 5)
	for _, q := range []order.Question{
		{Call: wire.Call{Kind: wire.Shell, Command: "login --password hunter2", Findings: []reason.Finding{{Message: "hunter2 is unknown"}}}},
		{Call: wire.Call{Kind: wire.Shell, Command: "login --password hunter2", Effects: []judge.Row{{Note: "hunter2 is unknown"}}}},
		{Call: wire.Call{Kind: wire.Shell, Command: "make", Intent: "hunter2", Input: `{"description":"hunter2"}`}},
		{Call: wire.Call{Kind: wire.Shell, Command: "make"}, Message: "Use PASSWORD=hunter2"},
		{Call: wire.Call{Kind: wire.Plugin, Input: `{"options":[{"api_key":["hunter2"]}]}`}},
		{Call: wire.Call{Kind: wire.Edit, Input: `{"content":"a\n` + token + `"}`}},
	} {
		if got, err := document(q); err != nil || strings.Contains(got, "hunter2") {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestPartOfACallIsNeverReviewed(t *testing.T) {
	for command, want := range map[string]string{
		`echo "token='"; ./wipe; echo "'"`: "would have hidden",
		strings.Repeat("x", maxCall+1):     "limit of 32 KiB",
	} {
		if _, err := document(order.Question{Call: wire.Call{Kind: wire.Shell, Command: command}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v, want %s", command, err, want)
		}
	}
}
