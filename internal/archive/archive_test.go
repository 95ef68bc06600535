package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"testing"
)

func zipOf(t *testing.T, headers ...zip.FileHeader) []byte {
	t.Helper()
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	var err error
	for _, header := range headers {
		_, failure := writer.CreateHeader(&header)
		err = errors.Join(err, failure)
	}
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestZipGivesUpOnWhatUnpackersReadDifferently(t *testing.T) {
	plain := zipOf(t, zip.FileHeader{Name: "a/"}, zip.FileHeader{Name: "a/b"})
	if members, known := Zip(plain, 2); !known || len(members) != 2 || !members[0].Mode.IsDir() || members[1].Name != "a/b" {
		t.Fatalf("a plain archive has the members %v, known %t", members, known)
	}
	for name, data := range map[string][]byte{
		"an empty file":    nil,
		"a cut file":       plain[:len(plain)-1],
		"a prefixed file":  append([]byte("#!/bin/sh\n"), plain...),
		"too many members": zipOf(t, zip.FileHeader{Name: "a"}, zip.FileHeader{Name: "b"}, zip.FileHeader{Name: "c"}),
		"a backslash":      zipOf(t, zip.FileHeader{Name: `a\b`}),
		"an absolute name": zipOf(t, zip.FileHeader{Name: "/a"}),
		"a second name":    zipOf(t, zip.FileHeader{Name: "a", Extra: []byte("up\x06\x00\x01....b")}),
	} {
		if members, known := Zip(data, 2); known {
			t.Errorf("%s has the members %v", name, members)
		}
	}
}
