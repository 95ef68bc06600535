package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/rocheck/rocheck/internal/desk"
	"github.com/rocheck/rocheck/internal/desk/rules"
)

const (
	maxBody = 64 << 10

	// maxWatch bounds a wait for a change, so that the page notices a lost connection.
	maxWatch = 10 * time.Second
)

type api struct{ desk *desk.Desk }

func (a api) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/state", a.state)
	mux.HandleFunc("GET /api/cards", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		writeCards(w, a.desk.State().Cards)
		fmt.Fprintln(w)
	})
	mux.HandleFunc("GET /api/cards/{id}", a.card)
	mux.Handle("POST /api/cards/{id}", update(a.desk.Answer))
	mux.Handle("PUT /api/sessions/{id}", update(a.desk.SetSession))
	mux.HandleFunc("GET /api/rules", a.rules)
	mux.Handle("POST /api/rules", update(func(_ string, rule rules.Rule) error { return a.desk.AddRule(rule) }))
	mux.Handle("PUT /api/rules/{id}", update(a.desk.ReplaceRule))
	mux.HandleFunc("DELETE /api/rules/{id}", func(w http.ResponseWriter, r *http.Request) {
		conclude(w, a.desk.RemoveRule(r.PathValue("id")))
	})
	mux.Handle("PUT /api/reviewer", update(a.switchReviewer))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		fail(w, http.StatusNotFound, fmt.Errorf("the API has no %s %s", r.Method, r.URL.Path))
	})
	return mux
}

func (a api) state(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("after") {
		revision, err := strconv.Atoi(r.URL.Query().Get("after"))
		if err != nil {
			fail(w, http.StatusBadRequest, errors.New("after must be the revision of an earlier state"))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), maxWatch)
		defer cancel()
		a.desk.Watch(ctx, revision)
	}
	state := a.desk.State()
	cards := state.Cards
	if state.Cards = nil; r.URL.Query().Has("brief") {
		send(w, http.StatusOK, state)
		return
	}
	rest, err := json.Marshal(state)
	if err != nil {
		fail(w, http.StatusInternalServerError, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, `{"cards":`)
	writeCards(w, cards)
	fmt.Fprintf(w, ",%s\n", rest[1:])
}

// writeCards encodes one card at a time, since all together may take more memory than the desk itself.
func writeCards(w io.Writer, cards []desk.Card) {
	fmt.Fprint(w, "[")
	for i, card := range cards {
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		_ = json.NewEncoder(w).Encode(card) // It fails only once the client has gone.
	}
	fmt.Fprint(w, "]")
}

func (a api) card(w http.ResponseWriter, r *http.Request) {
	if card, err := a.desk.Open(r.PathValue("id")); err != nil {
		conclude(w, err)
	} else {
		send(w, http.StatusOK, card)
	}
}

func (a api) rules(w http.ResponseWriter, _ *http.Request) {
	if book := a.desk.Rules(); book.Problem != "" {
		fail(w, http.StatusInternalServerError, errors.New(book.Problem))
	} else {
		send(w, http.StatusOK, book.List)
	}
}

func (a api) switchReviewer(_ string, body struct{ On *bool }) error {
	if body.On == nil {
		return errors.New(`"on" must be true or false`)
	}
	return a.desk.SwitchReviewer(*body.On)
}

// update serves a change that takes the path's ID and a JSON body.
func update[Body any](apply func(id string, body Body) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body Body
		err := decode(http.MaxBytesReader(w, r.Body, maxBody), &body)
		if err == nil {
			err = apply(r.PathValue("id"), body)
		}
		conclude(w, err)
	}
}

// decode is strict, so that a misspelt field is not taken for a choice.
func decode(r io.Reader, body any) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if !json.Valid(data) {
		return errors.New("the body is not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(body)
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "the body"), wrong.Value)
	}
	return err
}

func conclude(w http.ResponseWriter, err error) {
	switch {
	case err == nil:
		send(w, http.StatusOK, struct{}{})
	case errors.As(err, new(*http.MaxBytesError)):
		fail(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the body is larger than the limit of %d KiB", maxBody>>10))
	case errors.Is(err, desk.ErrNoCard), errors.Is(err, rules.ErrNoRule):
		fail(w, http.StatusNotFound, err)
	default:
		fail(w, http.StatusBadRequest, err)
	}
}

func fail(w http.ResponseWriter, status int, err error) {
	send(w, status, map[string]string{"error": err.Error()})
}

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only once the client has gone.
}
