package jsonread

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// ParseWithComments parses JSON that may have comments and trailing commas, and keeps them.
func ParseWithComments(data []byte) (hujson.Value, error) {
	const maxContainers = 50_000 // bounds the parser's recursion
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxContainers {
		return hujson.Value{}, fmt.Errorf("more than the limit of %d lists and objects", maxContainers)
	}
	root, err := hujson.Parse(data)
	if err != nil {
		return root, fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return root, nil
}

// Member returns an object's field, or nil. Of two with one name the last counts, as it does for the agents.
func Member(v *hujson.Value, name string) *hujson.Value {
	all := Members(v)
	for i := range slices.Backward(all) {
		if StringOf(&all[i].Name) == name {
			return &all[i].Value
		}
	}
	return nil
}

// Members returns the fields of an object. Nil and any other value have none.
func Members(v *hujson.Value) []hujson.ObjectMember {
	if v == nil || v.Value.Kind() != '{' {
		return nil
	}
	return v.Value.(*hujson.Object).Members
}

// Elements returns the items of a list. Nil and any other value have none.
func Elements(v *hujson.Value) []hujson.Value {
	if v == nil || v.Value.Kind() != '[' {
		return nil
	}
	return v.Value.(*hujson.Array).Elements
}

// StringOf returns a string, and "" for nil and any other value.
func StringOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}
