// Package jsonread reads the JSON that agents write: payloads, settings and transcripts.
package jsonread

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// An Object is a JSON object whose keys match exactly, as they do for the host.
// Decoding into a struct would let "Command" stand in for "command".
type Object struct {
	name   string // for messages
	raw    json.RawMessage
	fields map[string]json.RawMessage
	err    *error // the first fault met anywhere in the document
}

// Parse reads an object, which messages call name. Its faults, and those met in
// reading its fields, are kept for [Object.Err].
func Parse(name string, raw []byte) *Object {
	return newObject(name, raw, new(error))
}

func newObject(name string, raw []byte, err *error) *Object {
	o := &Object{name: name, raw: raw, err: err}
	var syntax *json.SyntaxError
	if cause := json.Unmarshal(raw, &o.fields); errors.As(cause, &syntax) && len(raw) > 0 {
		o.Fail("%s is not valid JSON: %w", name, cause)
	} else if o.fields == nil {
		o.Fail("%s is not a JSON object", name)
	}
	return o
}

// Err returns the first fault met so far, anywhere in the document.
func (o *Object) Err() error { return *o.err }

// Raw returns the object's text.
func (o *Object) Raw() json.RawMessage { return o.raw }

// Keys returns the names of the fields, sorted.
func (o *Object) Keys() []string { return slices.Sorted(maps.Keys(o.fields)) }

// Fail records a fault, unless there is an earlier one.
func (o *Object) Fail(format string, args ...any) {
	*o.err = cmp.Or(*o.err, fmt.Errorf(format, args...))
}

// Has reports whether a field is there, and is not null.
func (o *Object) Has(key string) bool {
	value, ok := o.fields[key]
	return ok && string(value) != "null"
}

// Enabled reports whether a switch is anything but off, since hosts also accept "true" and 1.
func (o *Object) Enabled(key string) bool {
	return o.Has(key) && string(o.fields[key]) != "false"
}

// Text returns a string field, or "" if it is absent.
func (o *Object) Text(key string) string {
	var value string
	if o.Has(key) && json.Unmarshal(o.fields[key], &value) != nil {
		o.Fail("%s in %s is not a string", key, o.name)
	}
	return value
}

// Label is Text for a field that decides nothing, so that another type is no fault.
func (o *Object) Label(key string) string {
	var value string
	if o.Has(key) {
		_ = json.Unmarshal(o.fields[key], &value) // it stays empty
	}
	return value
}

// Need is Text for a field that must be there.
func (o *Object) Need(key string) string {
	if !o.Has(key) {
		o.Fail("%s has no %s", o.name, key)
	}
	return o.Text(key)
}

// Texts returns a field that is one string or a list of them.
func (o *Object) Texts(key string) []string {
	var values []string
	if o.Has(key) && json.Unmarshal(o.fields[key], &values) != nil {
		return []string{o.Text(key)}
	}
	return values
}

// NeedTexts is Texts for a field that must hold at least one string.
func (o *Object) NeedTexts(key string) []string {
	values := o.Texts(key)
	if len(values) == 0 {
		o.Fail("%s has no %s", o.name, key)
	}
	return values
}

// Children returns a field that must be a list of at least one object.
func (o *Object) Children(key string) []*Object {
	var items []json.RawMessage
	if json.Unmarshal(o.fields[key], &items) != nil || len(items) == 0 {
		o.Fail("%s has no list of %s", o.name, key)
	}
	children := make([]*Object, len(items))
	for i, item := range items {
		children[i] = newObject("an item of "+key, item, o.err)
	}
	return children
}

// Child returns an object field, which some hosts send as JSON inside a string.
func (o *Object) Child(key string) *Object {
	raw := o.fields[key]
	if bytes.HasPrefix(raw, []byte(`"`)) {
		raw = []byte(o.Text(key))
	}
	return newObject(key+" in "+o.name, raw, o.err)
}
