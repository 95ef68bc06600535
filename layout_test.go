package rocheck_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rocheck/rocheck/"

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// mappedPackages returns the packages in the first column of the map, from the top.
func mappedPackages(t *testing.T) []string {
	t.Helper()
	page, err := os.ReadFile("CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	var packages []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|").FindAllStringSubmatch(string(page), -1) {
		for name := range strings.SplitSeq(row[1], "`, `") {
			packages = append(packages, module+name)
		}
	}
	return packages
}

func TestImportsPointDownTheMap(t *testing.T) {
	t.Parallel()
	mapped := mappedPackages(t)
	unseen := slices.Clone(mapped)
	for _, line := range goList(t, "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...") {
		importer, imports, _ := strings.Cut(line, " ")
		place := slices.Index(mapped, importer)
		if place < 0 {
			t.Errorf("%s is not on the map in CONTRIBUTING.md", importer)
			continue
		}
		unseen = slices.DeleteFunc(unseen, func(name string) bool { return name == importer })
		for imported := range strings.FieldsSeq(imports) {
			if slices.Contains(mapped[:place], imported) {
				t.Errorf("%s imports %s, which is above it", importer, imported)
			}
			if strings.HasPrefix(imported, "mvdan.cc/sh/") && importer != module+"internal/shell" {
				t.Errorf("%s imports the parser, which only internal/shell may", importer)
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("the map in CONTRIBUTING.md has packages that do not exist: %v", unseen)
	}
}

// The paths of these packages have slashes on Windows too, and their files may be faked.
func TestJudgingReachesFilesThroughTheWorld(t *testing.T) {
	t.Parallel()
	args := []string{"-f", `{{.ImportPath}} {{join .Imports " "}}`, "./gitsafety", "./internal/lang/..."}
	for name := range strings.FieldsSeq("judge launch filetools nettools gitwrite inspect effect gitprobe reach") {
		args = append(args, "./internal/"+name)
	}
	for _, line := range goList(t, args...) {
		imports := strings.Fields(line)
		if slices.Contains(imports, "path/filepath") || slices.Contains(imports, "os") && imports[0] != module+"internal/launch" {
			t.Errorf("%s imports os or path/filepath: use path, and the System of internal/world", imports[0])
		}
	}
}

func TestHookLinksNothingSlowToStart(t *testing.T) {
	t.Parallel()
	linked := goList(t, "-deps", "./cmd/rocheck")
	for _, heavy := range []string{"net/http", "crypto", "encoding/xml", "html/template", "text/template", "github.com/itchyny/gojq", "github.com/aymanbagabas/go-udiff"} {
		if slices.Contains(linked, heavy) {
			t.Errorf("cmd/rocheck links %s, and every hook call would pay for its start-up", heavy)
		}
	}
}

func TestHookDoesNoWorkAtStart(t *testing.T) {
	t.Parallel()
	run := exec.CommandContext(t.Context(), "go", "run", "-exec", "env GODEBUG=inittrace=1", "./cmd/rocheck", "--version")
	trace, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, trace)
	}
	var got []string
	for _, line := range regexp.MustCompile(`(?m)^init `+module+`(\S+)`).FindAllSubmatch(trace, -1) {
		got = append(got, string(line[1]))
	}
	if want := []string{"internal/headroom"}; !slices.Equal(got, want) {
		t.Errorf("the packages that run code at start-up are %v, want %v", got, want)
	}
}
