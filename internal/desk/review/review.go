// Package review asks a model for its opinion of a call, over OpenAI's chat or Responses
// API or Anthropic's Messages API. Anything but a well-formed answer is an error.
package review

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/desk/order"
)

const maxResponse = 1 << 20

// Config says which model to ask.
type Config struct {
	API     string // a key of apis
	Model   string
	URL     string // the base, as that vendor's own clients take it; "" for the vendor's service
	Key     string
	Effort  string        // how hard a reasoning model thinks, in the vendor's word; "" for its default
	Timeout time.Duration // for each answer, a second try included
}

// A Model is an [order.Reviewer]. It is safe for concurrent use.
type Model struct {
	config   Config
	api      api
	endpoint *url.URL
	client   http.Client
}

// New checks a configuration. It contacts nobody.
func New(config Config) (*Model, error) {
	chosen, known := apis[config.API]
	if !known {
		return nil, fmt.Errorf("unknown API %q: use openai, which Ollama and llama.cpp speak too, openai-responses or anthropic", config.API)
	}
	base, err := url.Parse(cmp.Or(config.URL, chosen.base))
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || base.User != nil:
		return nil, errors.New("the reviewer's URL must start with http:// or https://, and hold no password")
	case config.Key != "" && base.Scheme == "http" && base.Hostname() != "localhost" && !net.ParseIP(base.Hostname()).IsLoopback():
		return nil, fmt.Errorf("the key would travel to %s in the clear: use https", base.Host)
	}
	// A redirect would take the key and the call to a server that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Model{config: config, api: chosen, endpoint: chosen.endpoint(base), client: http.Client{CheckRedirect: stay}}, nil
}

// String names the model and its server.
func (m *Model) String() string {
	return m.config.Model + " at " + m.endpoint.Host
}

// Review asks the model for its opinion.
func (m *Model) Review(ctx context.Context, q order.Question) (order.Opinion, error) {
	asked, err := document(q)
	if err != nil {
		return order.Opinion{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, m.config.Timeout)
	defer cancel()
	response, err := m.postWithRetry(ctx, m.api.request(m.config, asked))
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it timed out after %v", m.config.Timeout)
	}
	if err != nil {
		return order.Opinion{}, err
	}
	answer, err := m.api.answer(response)
	if err != nil {
		return order.Opinion{}, err
	}
	return readAnswer(answer, q.Rules)
}

// postWithRetry tries once more after a rate limit or a server's error, if there is time.
func (m *Model) postWithRetry(ctx context.Context, body object) (gjson.Result, error) {
	response, err := m.post(ctx, body)
	failed, reported := errors.AsType[*serverError](err)
	if deadline, _ := ctx.Deadline(); !reported || !failed.passing || failed.wait >= time.Until(deadline) {
		return response, err
	}
	select {
	case <-time.After(failed.wait):
		return m.post(ctx, body)
	case <-ctx.Done():
		return response, err
	}
}

func (m *Model) post(ctx context.Context, body object) (none gjson.Result, err error) {
	data, err := json.Marshal(body)
	if err != nil {
		return none, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, m.endpoint.String(), bytes.NewReader(data))
	if err != nil {
		return none, err
	}
	req.Header.Set("Content-Type", "application/json")
	m.api.header(req.Header, m.config.Key)
	resp, err := m.client.Do(req)
	if err != nil {
		return none, fmt.Errorf("it cannot be reached (%w)", errors.Unwrap(err)) // less the URL, whose query may be a secret
	}
	defer resp.Body.Close()
	if data, err = io.ReadAll(io.LimitReader(resp.Body, maxResponse)); err != nil {
		return none, fmt.Errorf("its answer broke off (%w)", err)
	}
	if err := m.failure(resp, data); err != nil {
		return none, err
	}
	if !json.Valid(data) {
		return none, fmt.Errorf("%w: it is not JSON of at most %d MiB", errMalformed, maxResponse>>20)
	}
	return gjson.ParseBytes(data), nil
}
