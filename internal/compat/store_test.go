package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

const (
	// packed ends the name of a file that is not lines of text, which an archive cannot hold as it is.
	packed = ".gz.base64"
	// portableTrust stands for the name of the project's trust record, which depends on its path.
	portableTrust = "trust/PROJECT"
	stateFolder   = ".local/state/rocheck"
)

func (h *home) trustRecord() string {
	hash := fnv.New64a()
	fmt.Fprint(hash, h.project)
	return fmt.Sprintf("trust/%016x", hash.Sum64())
}

// storeRelease uses the released programs as a person would, and archives the home that they leave.
func storeRelease(t *testing.T, path string) {
	t.Helper()
	h := newHome(t)
	h.unpack("written.txtar")
	h.do("trust")
	h.forgetPane("forgotten")
	for _, line := range []string{"ls", "cat README.md", "cat .env", "API_TOKEN=abc123 make"} {
		h.hook(claude, claude.command(line))
	}
	h.do("off", "--pane", "paused")
	h.write("record.json", h.do("test", "--format", "json", "--policy", "/dev/null", "../cases"))
	h.do("audit", "--log", "--corpus", "../audited.jsonl")
	for _, a := range agents {
		h.do("install", "--host", a.name, "--guard")
	}
	h.do("install", "--host", "claude", "--project", "--unattended")
	d := h.startDesk()
	d.request("POST", "/api/rules", `{"when":"label issues","then":"allow"}`)
	d.request("POST", "/api/rules", `{"tool":"mcp__tracker__close","then":"allow"}`)
	h.do("off")
	h.archive(path)
}

// forgetPane switches a pane off, and fills the store until only its filter remembers that.
func (h *home) forgetPane(pane string) {
	h.t.Helper()
	h.with("ROCHECK_PANE="+pane).hook(claude, claude.command("ls"))
	h.do("off", "--pane", pane)
	for i := range 1000 {
		h.do("on", "--pane", fmt.Sprint(i))
	}
	must(h.t, os.RemoveAll(filepath.Join(h.dir, stateFolder, "panes"))) // they would only lengthen the archive
}

func (h *home) archive(path string) {
	h.t.Helper()
	archive := &txtar.Archive{Comment: []byte("A home folder as the release left it. Never edit this file.\n")}
	home := os.DirFS(h.dir)
	must(h.t, fs.WalkDir(home, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(home, name)
		name, data = strings.Replace(name, h.trustRecord(), portableTrust, 1), []byte(h.portable(string(data)))
		if len(data) > 0 && (!bytes.HasSuffix(data, []byte("\n")) || bytes.Contains(data, []byte("\n-- "))) {
			name, data = name+packed, h.pack(data)
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
		return err
	}))
	must(h.t, os.WriteFile(path, txtar.Format(archive), 0o644))
}

func (h *home) pack(data []byte) []byte {
	h.t.Helper()
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(data)
	must(h.t, err)
	must(h.t, writer.Close())
	return base64.StdEncoding.AppendEncode(nil, compressed.Bytes())
}

// restoredHome lays out a home that was archived.
func restoredHome(t *testing.T, path string) *home {
	t.Helper()
	h := newHome(t)
	archive, err := txtar.ParseFile(path)
	must(t, err)
	for _, file := range archive.Files {
		name, isPacked := strings.CutSuffix(file.Name, packed)
		if isPacked {
			reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(file.Data)))
			must(t, err)
			file.Data, err = io.ReadAll(reader)
			must(t, err)
		}
		h.write(strings.Replace(name, portableTrust, h.trustRecord(), 1), string(file.Data))
	}
	return h
}
