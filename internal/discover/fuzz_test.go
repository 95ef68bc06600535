package discover

import (
	"context"
	"path/filepath"
	"testing"
	"time"
)

// Each text is read as every kind of build file. A task is listed once, with its command and its file.
func FuzzBuildFiles(f *testing.F) {
	f.Add("X := $(shell pwd)\ninclude *.mk\ntest: build\n\t@go test $(X)\nbuild:\n\t$(MAKE) test\n")
	f.Add("set shell := ['sh']\nx := 'a'\ntest *args: build\n  cargo test {{x}}\nalias t := test\n")
	f.Add(`{"scripts": {"test": "npm run b && rm -rf x", "b": "tsc"}, "tasks": {"lint": "deno lint"}}`)
	f.Add("[tool.poe.tasks]\ntest = 'pytest'\nall = ['test']\n[tool.pdm.scripts]\nlint = {cmd = 'ruff check'}\n")
	f.Add("include /*/*/*/*/*/*/*/*/*.mk\n")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"Makefile", "justfile", "package.json", "deno.json", "composer.json", "pyproject.toml", "scripts/test.sh"} {
			write(t, filepath.Join(root, name), content)
		}
		// Each of the files may take the analyzer's whole time limit, and the fuzzer takes ten seconds for a hang.
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		seen := map[string]bool{}
		for _, task := range Open(root, environment(t), func(string) {}).Tasks(ctx) {
			if task.Command == "" || task.File == "" || seen[task.Command] {
				t.Errorf("got the task %+v", task)
			}
			seen[task.Command] = true
		}
	})
}
