package jsonread

import (
	"bytes"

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
