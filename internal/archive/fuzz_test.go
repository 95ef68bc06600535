package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"path/filepath"
	"testing"
)

// An archive whose members are known has no more than the limit, and none that leaves the folder.
func FuzzMembers(f *testing.F) {
	var tarred, zipped bytes.Buffer
	tarWriter, zipWriter := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	_, err := zipWriter.Create("a/b")
	if err = errors.Join(err, tarWriter.WriteHeader(&tar.Header{Name: "a/b"}), tarWriter.Close(), zipWriter.Close()); err != nil {
		f.Fatal(err)
	}
	f.Add(tarred.Bytes())
	f.Add(zipped.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 3
		for _, read := range []func([]byte, int) ([]Member, bool){Tar, Zip} {
			members, known := read(data, limit)
			if known && len(members) > limit {
				t.Errorf("%d members", len(members))
			}
			for _, member := range members {
				if known && !filepath.IsLocal(member.Name) {
					t.Errorf("the member %q leaves the folder", member.Name)
				}
			}
		}
	})
}
