package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type object = map[string]any

// anyText replaces a text that is for people, or that differs from run to run.
const anyText = "<text>"

// freeFields may hold any value of their type. Every other field must keep its value.
var freeFields = strings.Fields(`
	message hint fix reason title summary why never error problem text
	permissionDecisionReason systemMessage user_message agent_message
	rocheck id revision time used seen expires`)

// A golden is a file of named answers that the release gave, one to a line.
type golden struct {
	t       *testing.T
	answers object
	unasked object
}

func openGolden(t *testing.T, name string) *golden {
	t.Helper()
	path := filepath.Join("testdata", name+".json")
	g := &golden{t: t, answers: object{}}
	if recording() {
		t.Cleanup(func() { g.save(path) })
		return g
	}
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(data, &g.answers))
	g.unasked = maps.Clone(g.answers)
	t.Cleanup(func() {
		if len(g.unasked) > 0 && !t.Failed() {
			t.Errorf("%s has answers that are no longer asked for: %q", path, slices.Sorted(maps.Keys(g.unasked)))
		}
	})
	return g
}

func (g *golden) save(path string) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(g.answers)) {
		lines = append(lines, encode(name)+": "+encode(g.answers[name]))
	}
	must(g.t, os.WriteFile(path, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644))
}

// hold records an answer, or requires that it has all that the recorded one has.
func (g *golden) hold(name string, answer any) {
	g.t.Helper()
	got := withoutFreeValues(decode(encode(answer)), false)
	if recording() {
		g.answers[name] = got
	} else if loss := lost(g.recorded(name), got, ""); loss != "" {
		g.t.Errorf("%s: %s\nreleased: %s\n     now: %s", name, loss, encode(g.answers[name]), encode(got))
	}
}

// names returns a list that the release gave, such as its flags. It calls find only to record it.
func (g *golden) names(name string, find func() []string) []string {
	g.t.Helper()
	if recording() {
		g.answers[name] = find()
	}
	var names []string
	must(g.t, json.Unmarshal([]byte(encode(g.recorded(name))), &names))
	if len(names) == 0 {
		g.t.Fatalf("%s: the list is empty", name)
	}
	return names
}

func (g *golden) recorded(name string) any {
	g.t.Helper()
	answer, ok := g.answers[name]
	if !ok {
		g.t.Fatalf("the release's answer to %q is not recorded: run .ci/record", name)
	}
	delete(g.unasked, name)
	return answer
}

func encode(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

func withoutFreeValues(value any, free bool) any {
	switch value := value.(type) {
	case object:
		for field := range value {
			value[field] = withoutFreeValues(value[field], slices.Contains(freeFields, field))
		}
	case []any:
		for i := range value {
			value[i] = withoutFreeValues(value[i], free)
		}
		if free && len(value) > 0 && value[0] == anyText {
			return value[:1] // sentences may be joined or split
		}
	case string:
		if free && value != "" {
			return anyText
		}
	case float64:
		if free {
			return "<number>"
		}
	}
	return value
}

// lost names the first part of want that got lacks, or returns "". An object
// may gain fields and a list may gain elements, but the old ones keep their order.
func lost(want, got any, path string) string {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			return lostField(want, got, path)
		}
	case []any:
		if got, ok := got.([]any); ok {
			return lostElement(want, got, path)
		}
	default:
		if want == got {
			return ""
		}
	}
	return fmt.Sprintf("%s was %s, and is %s", path, encode(want), encode(got))
}

func lostField(want, got object, path string) string {
	for _, field := range slices.Sorted(maps.Keys(want)) {
		if _, ok := got[field]; !ok {
			return path + "." + field + " is gone"
		}
		if loss := lost(want[field], got[field], path+"."+field); loss != "" {
			return loss
		}
	}
	return ""
}

func lostElement(want, got []any, path string) string {
	for i, element := range want {
		place := fmt.Sprintf("%s[%d]", path, i)
		if len(got) == 0 {
			return place + " is gone"
		}
		at := slices.IndexFunc(got, func(other any) bool { return lost(element, other, "") == "" })
		if at < 0 {
			return lost(element, got[0], place)
		}
		got = got[at+1:]
	}
	return ""
}

func TestAnswersMayOnlyGrow(t *testing.T) {
	t.Parallel()
	const released = `{"code":"a","message":"Old.","list":[{"n":1},{"n":2}],"output":null}`
	for _, c := range []struct{ old, now, loss string }{
		{`"code"`, `"added":1,"code"`, ""},
		{`Old.`, `New.`, ""},
		{`{"n":2}`, `{"n":9},{"n":2,"m":3}`, ""},
		{`"a"`, `"b"`, `.code was "a", and is "b"`},
		{`"code"`, `"Code"`, ".code is gone"},
		{`Old.`, ``, `.message was "<text>", and is ""`},
		{`"Old."`, `["Old."]`, `.message was "<text>", and is ["<text>"]`},
		{`,{"n":2}`, ``, ".list[1] is gone"},
		{`{"n":1},{"n":2}`, `{"n":2},{"n":1}`, ".list[1] is gone"},
		{`"n":2`, `"n":"2"`, `.list[1].n was 2, and is "2"`},
		{`null`, `{}`, ".output was null, and is {}"},
	} {
		now := strings.Replace(released, c.old, c.now, 1)
		if loss := lost(withoutFreeValues(decode(released), false), withoutFreeValues(decode(now), false), ""); loss != c.loss {
			t.Errorf("%s: got %q, want %q", now, loss, c.loss)
		}
	}
}
