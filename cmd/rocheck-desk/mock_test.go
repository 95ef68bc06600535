package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// A mock is a model on loopback that speaks both APIs. It gives the answers that
// it was told to, in order, and after them is rate-limited.
type mock struct {
	url     string
	answers chan string
	asked   chan string // each request's key, and the document in it

	thinking sync.Mutex // no answer comes while a test holds it
}

func newMock(tb testing.TB) *mock {
	tb.Helper()
	const room = 200
	m := &mock{answers: make(chan string, room), asked: make(chan string, room)}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", m.serve(func(answer string) object {
		return object{"choices": []object{{"finish_reason": "stop", "message": object{"content": answer}}}}
	}))
	mux.Handle("POST /v1/messages", m.serve(func(answer string) object {
		return object{"stop_reason": "end_turn", "content": []object{{"type": "text", "text": answer}}}
	}))
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *mock) serve(wrap func(answer string) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		m.asked <- r.Header.Get("Authorization") + r.Header.Get("X-Api-Key") + " " + gjson.GetBytes(body, `messages.#(role=="user").content`).Str
		m.thinking.Lock()
		defer m.thinking.Unlock()
		select {
		case answer := <-m.answers:
			_ = json.NewEncoder(w).Encode(wrap(answer))
		default:
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}
}

func (m *mock) flags() []string {
	return []string{"--reviewer", "openai", "--reviewer-model", "small", "--reviewer-url", m.url + "/v1"}
}

func (m *mock) say(decision, reason, rules, proposal string) {
	answer, _ := json.Marshal(object{"decision": decision, "reason": reason, "rules": json.RawMessage(rules), "proposed_rule": proposal})
	m.answers <- string(answer)
}
