package jsonread

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

// MaxSettings is the size of the largest settings file that is read.
const MaxSettings = 4 << 20

// SettingsText returns the JSON text of a settings file. An empty one holds no settings.
func SettingsText(data []byte) ([]byte, error) {
	data, err := text.Decode(data)
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}\n")
	}
	return data, err
}

// Settings reads a file that holds one object. One that is missing or cannot be
// read has no fields, and only the latter is a fault.
func Settings(file string) *Object {
	data, err := files.Read(file, MaxSettings)
	if err == nil {
		data, err = SettingsText(data)
	}
	switch {
	case err == nil:
		return Parse(file, data)
	case files.Missing(err):
		err = nil
	}
	return &Object{name: file, err: &err}
}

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
