package compat_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// These stand for the folders of a test, in answers and in stored files. In a corpus, /home/user stays as it is.
const (
	portableHome     = "/home/person"
	portablePrograms = "/opt/rocheck"
)

// homeLength is the length of every home's path, since offsets in answers count it. It leaves room for a socket's name.
const homeLength = 28

// A home is a scratch home folder with a project, in which the programs run.
type home struct {
	t            *testing.T
	dir, project string
	env          []string
}

func newHome(t *testing.T) *home {
	t.Helper()
	must(t, listSources())
	parent, err := filepath.EvalSymlinks("/tmp")
	must(t, err)
	dir := filepath.Join(parent, rand.Text())[:homeLength]
	must(t, os.Mkdir(dir, 0o700))
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	h := &home{t: t, dir: dir, project: filepath.Join(dir, "project")}
	h.env = []string{"HOME=" + dir, "PATH=" + programs + ":" + os.Getenv("PATH"), "SHELL=/bin/bash", "GIT_CONFIG_NOSYSTEM=1"}
	h.write("project/README.md", "A project.\n")
	h.write("project/src/main.go", "package main\n")
	h.write("project/.env", "TOKEN=1\n")
	return h
}

// with returns the same home with further variables.
func (h *home) with(variables ...string) *home {
	other := *h
	other.env = slices.Concat(h.env, variables)
	return &other
}

func (h *home) local(text string) string {
	return strings.NewReplacer(portableHome, h.dir, portablePrograms, programs).Replace(text)
}

func (h *home) portable(text string) string {
	return strings.NewReplacer(h.dir, portableHome, programs, portablePrograms).Replace(text)
}

func (h *home) write(name, contents string) {
	h.t.Helper()
	path := filepath.Join(h.dir, name)
	must(h.t, os.MkdirAll(filepath.Dir(path), 0o700))
	mode := os.FileMode(0o600)
	if strings.HasPrefix(contents, "#!") {
		mode = 0o700
	}
	must(h.t, os.WriteFile(path, []byte(h.local(contents)), mode))
}

// unpack writes the files of an archive in testdata, and returns their names.
func (h *home) unpack(path string) (names []string) {
	h.t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", path))
	must(h.t, err)
	for _, file := range archive.Files {
		h.write(file.Name, string(file.Data))
		names = append(names, file.Name)
	}
	return names
}

// A process is a program that was started in the project.
type process struct {
	*exec.Cmd
	home           *home
	stdout, stderr bytes.Buffer
}

func (h *home) command(input string, argv ...string) *process {
	p := &process{Cmd: exec.CommandContext(h.t.Context(), filepath.Join(programs, argv[0])), home: h}
	for _, arg := range argv[1:] {
		p.Args = append(p.Args, h.local(arg))
	}
	p.Dir, p.Env = h.project, h.env
	p.Stdin, p.Stdout, p.Stderr = strings.NewReader(h.local(input)), &p.stdout, &p.stderr
	return p
}

func (h *home) start(input string, argv ...string) *process {
	h.t.Helper()
	p := h.command(input, argv...)
	must(h.t, p.Start())
	return p
}

// run runs rocheck to its end.
func (h *home) run(input string, args ...string) result {
	h.t.Helper()
	return h.start(input, append([]string{"rocheck"}, args...)...).wait()
}

// do runs rocheck, which must succeed, and returns its output.
func (h *home) do(args ...string) string {
	h.t.Helper()
	r := h.run("", args...)
	if r.exit != 0 {
		h.t.Fatalf("rocheck %s: exit status %d\n%s%s", strings.Join(args, " "), r.exit, r.stdout, r.stderr)
	}
	return r.stdout
}

type result struct {
	exit           int
	stdout, stderr string
}

func (p *process) wait() result {
	p.home.t.Helper()
	if err := p.Wait(); !errors.As(err, new(*exec.ExitError)) {
		must(p.home.t, err)
	}
	return result{p.ProcessState.ExitCode(), p.home.portable(p.stdout.String()), p.stderr.String()}
}

// answer is what a program that calls rocheck can rely on.
func (r result) answer() object {
	return object{"exit": r.exit, "output": decode(r.stdout)}
}

// decode returns nil for no output, the value of JSON, or the values of JSON lines by their places.
func decode(output string) any {
	var values []any
	for decoder := json.NewDecoder(strings.NewReader(output)); ; {
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return anyText
		}
		values = append(values, value)
	}
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	return object{"count": len(values), "lines": values}
}
