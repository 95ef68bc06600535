package filetools_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

func TestCompress(t *testing.T) {
	expect(t, map[string]string{
		"gzip a":             "read a, move a.gz, delete a",
		"gzip a -9k":         "read a, copy a.gz",
		"gzip -S .z a":       "read a, move a.z, delete a",
		"gzip -r src/sub":    "list src/sub, read src/sub/x, move src/sub/x.gz, delete src/sub/x",
		"gzip src":           "list src",
		"gunzip x.tgz":       "read x.tgz, move x.tar, delete x.tgz",
		"gzip a; gunzip a":   "read a, move a.gz, delete a, read a.gz, move a, delete a.gz",
		"gzip -dc x.tar.gz":  "read x.tar.gz, unknown",
		"bzip2 -t -d a":      "read a, move a.out, delete a",
		"xz -T0 -d x.txz":    "read x.txz, move x.tar, delete x.txz",
		"zstd -19 a":         "read a, copy a.zst",
		"zstd --rm a -o new": "replace new, read a, delete a",
	})
}

func TestPack(t *testing.T) {
	expect(t, map[string]string{
		"tar cfz x.tgz src":              "read src, replace x.tgz",
		"tar cfC x.tar src main.go":      "read src/main.go, replace x.tar",
		"tar -cf x.tar a -C src sub":     "read a, read src/sub, replace x.tar",
		"tar -chf - linked":              "read linked, read .env!",
		"tar -rf x.tar --remove-files a": "read a, delete a, append x.tar",
		"tar -ch --remove-files manual":  "read docs, delete manual, delete docs",
		"tar -cf host:x a":               "network *, read a, replace host:x",
		"zip -r x src -x .env '*.go'":    "list src, read src/sub, replace x.zip",
		"zip x.jar src a":                "list src, read a, replace x.jar",
		"zip -r x linked":                "read linked, read .env!, replace x.zip",
		"zip -rmy x linked":              "read linked, delete linked, replace x.zip",
		"zip -d x.zip .env":              "replace x.zip",
	})
}

// writeArchives makes NAME.tar, NAME.tgz and NAME.zip. A member is written as in testenv.Tree.
func writeArchives(t *testing.T, name string, members ...string) {
	t.Helper()
	var tarred, compressed, zipped bytes.Buffer
	tarWriter, zipWriter := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	var errs []error
	for _, member := range members {
		header := tar.Header{Name: member, Mode: 0o755}
		if link, target, isLink := strings.Cut(member, " -> "); isLink {
			header = tar.Header{Name: link, Linkname: target, Typeflag: tar.TypeSymlink}
		}
		entry := zip.FileHeader{Name: header.Name}
		entry.SetMode(header.FileInfo().Mode())
		_, err := zipWriter.CreateHeader(&entry)
		errs = append(errs, err, tarWriter.WriteHeader(&header))
	}
	errs = append(errs, tarWriter.Close(), zipWriter.Close())
	gzipWriter := gzip.NewWriter(&compressed)
	_, err := gzipWriter.Write(tarred.Bytes())
	errs = append(errs, err, gzipWriter.Close(), os.WriteFile(name+".tgz", compressed.Bytes(), 0o600))
	if err := errors.Join(append(errs, os.WriteFile(name+".tar", tarred.Bytes(), 0o600), os.WriteFile(name+".zip", zipped.Bytes(), 0o600))...); err != nil {
		t.Fatal(err)
	}
}

func TestUnpack(t *testing.T) {
	req := effecttest.Project(t, "src/main.go", "out/", "linked/src -> ../src", "other.tgz")
	writeArchives(t, filepath.Join(req.Dir, "x"), "src/new/a", "b", "l -> b")
	writeArchives(t, filepath.Join(req.Dir, "keys"), ".env")
	writeArchives(t, filepath.Join(req.Dir, "up"), "../a")
	writeArchives(t, filepath.Join(req.Dir, "through"), "l -> ..", "l/a")
	writeArchives(t, filepath.Join(req.Dir, "deep"), strings.Repeat("a/", 65)+"b")
	effecttest.Expect(t, req, map[string]string{
		"tar xf deep.tar -C out":              "read deep.tar, unpack out",
		"tar xf x.tar":                        "read x.tar, mkdir src/new, replace src/new/a, replace b, link l",
		"tar -x -C out b < x.tar":             "read x.tar, replace out/b",
		"tar xf x.tar -C linked src":          "read x.tar, mkdir src/new, replace src/new/a",
		"tar xf x.tar --strip-components=2":   "read x.tar, replace a",
		"tar xf x.tar b -C out l":             "read x.tar, replace out/b, link out/l, replace b",
		"tar xzf x.tgz -C out b":              "read x.tgz, replace out/b",
		"cat x.tar | tar x b":                 "read x.tar, replace b",
		"gunzip <x.tgz | tar x -C out b":      "read x.tgz, unpack out, replace out/b?",
		"cat x.tgz | gunzip | tar x -C out b": "read x.tgz, unpack out, replace out/b?",
		"gzip -dc x.tgz | tar x -C out b":     "read x.tgz, unknown, unpack out, replace out/b?",
		"tar xzf up.tgz -C out":               "read up.tgz, unpack out",
		"tar xOf keys.tar":                    "read keys.tar, read *!",
		"tar xzf other.tgz -C out":            "read other.tgz, unpack out",
		"tar xzf other.tgz -C linked":         "read other.tgz, unpack linked, unknown",
		"tar xf up.tar -C out":                "read up.tar, unpack out",
		"tar xPf up.tar -C out":               "read up.tar, unknown, unpack out",
		"tar xf through.tar -C out":           "read through.tar, unknown, unpack out",
		"unzip x.zip":                         "read x.zip, mkdir src/new, replace src/new/a, replace b, link l",
		"unzip -qj x 'src/new/a' -d new":      "read x, read x.zip, mkdir new, replace new/a",
		"unzip x.zip b -l":                    "read x.zip, replace b",
		"unzip x.zip b -x l":                  "read x.zip, replace b",
		"unzip -p x.zip b":                    "read x.zip",
		"unzip up.zip -d out":                 "read up.zip, unpack out",
	})
}
