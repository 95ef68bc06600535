//go:build unix

package nettools_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

// TestAgainstRealPrograms requires that the files which change are those that the effects name, no more and no fewer.
func TestAgainstRealPrograms(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "fetched") }))
	defer server.Close()
	const wget = "wget -q --max-redirect=0 --no-hsts "
	for _, command := range []string{
		"curl -so README.md URL",
		"curl -sO 'URL/d/a%20b.txt?v=1#top'",
		"curl -s -o one -O URL/a URL/b URL/c",
		"curl -s URL/a --url URL/b -O -o two",
		"curl -s --remote-name-all -o - URL/a URL/b",
		"curl -s --output-dir new/deep --create-dirs -O URL/a",
		"curl -s --output-dir docs -o /abs -D head -c jar URL/a",
		"curl -s --output-dir docs -O URL/a --next -s -O URL/b",
		"curl -sg -O 'URL/[1-2]'",
		"curl -s -T README.md file://$PWD/copy",
		wget + "URL",
		wget + "'URL/d/a%20b?v=1#top'",
		wget + "URL/README.md URL/README.md",
		wget + "-N URL/README.md",
		wget + "-nc URL/README.md URL/new",
		wget + "-P new/deep -o log URL/a",
		wget + "-P docs -O one URL/a",
		wget + "--spider URL/a",
		"rsync -a src docs",
		"rsync -a src/ docs",
		"rsync -a src/. docs/",
		"rsync -a src new",
		"rsync -a src/ new",
		"rsync src README.md docs",
		"rsync README.md new",
		"rsync README.md new/",
		"rsync -a --mkpath README.md new/deep/",
		"rsync -a --delete src/ docs/",
		"rsync -a --delete --exclude '*.md' --exclude /sub/ src/ docs/",
		"rsync -a --exclude sub/b.txt src/ docs/",
		"rsync -a src/sub/ docs/link2",
		"rsync -ab src/ docs/",
		"rsync -ab --suffix=.old --delete src/ docs/",
		"rsync -a --remove-source-files src/ docs/",
		"rsync -an --delete src/ docs/",
		"rsync -a src/a.txt docs/link",
		"mkdir new && rsync -a src README.md new",
	} {
		t.Run(command, func(t *testing.T) {
			for _, name := range []string{"curl", "wget", "rsync"} {
				testenv.Tool(t, name, name)
			}
			req := effecttest.Project(t, "src/a.txt", "src/sub/b.txt", "docs/a.txt", "docs/kept.md", "docs/sub/b.txt", "docs/sub/c.txt", "docs/link -> kept.md", "docs/link2 -> sub")
			req.Command = strings.ReplaceAll(command, "URL", server.URL)
			compare(t, req)
		})
	}
}

// TestSentFilesAgainstRealPrograms requires that a file is read exactly where its contents reach the server.
func TestSentFilesAgainstRealPrograms(t *testing.T) {
	const marker = "Marker"
	requests := make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true)
		requests <- request
	}))
	defer server.Close()
	for _, command := range []string{
		"curl -d @f", "curl -d a=@f", "curl --data-raw @f", "curl --data-binary @f", "curl --json @f", "curl -d @- <f", "curl -T f", "curl -H @f",
		"curl --data-urlencode a@f", "curl --data-urlencode @f", "curl --data-urlencode a=@f", "curl --data-urlencode a@f=b",
		"curl -F a=@f", "curl -F 'a=<f'", "curl -F a=f", "curl -F 'a=@README.md,f;type=text/plain'", "curl --form-string a=@f",
		"wget --post-file f", "wget --post-data @f", "wget --method PUT --body-file f",
	} {
		name, _, _ := strings.Cut(command, " ")
		testenv.Tool(t, name, name)
		req := effecttest.Project(t)
		if err := os.WriteFile(req.Root+"/f", []byte("Name: "+marker), 0o600); err != nil {
			t.Fatal(err)
		}
		req.Command = command + " " + server.URL
		line := effect.Of(analyzer.Analyze(t.Context(), req))
		changesOf(t, req)
		read := slices.ContainsFunc(line.Effects, func(e effect.Effect) bool { return e.Op == effect.Read && e.Target == req.Root+"/f" })
		if sent := strings.Contains(string(<-requests), marker); sent != read {
			t.Errorf("%s: sent is %t, but the effects are %s", command, sent, effecttest.Spell(line))
		}
	}
}

func compare(t *testing.T, req analyzer.Request) {
	t.Helper()
	line := effect.Of(analyzer.Analyze(t.Context(), req))
	if !line.Complete() {
		t.Errorf("incomplete: %s", effecttest.Spell(line))
	}
	changed := changesOf(t, req)
	for path, op := range changed {
		if !slices.ContainsFunc(line.Effects, func(e effect.Effect) bool { return e.Op == op && world.Within(e.Target, path) }) {
			t.Errorf("%s of %s is not among: %s", op, path, effecttest.Spell(line))
		}
	}
	for _, e := range line.Effects {
		if _, happened := changed[e.Target]; e.Changes() && !happened {
			t.Errorf("%s is untouched, despite: %s", e.Target, effecttest.Spell(line))
		}
	}
}

// changesOf runs a command, and returns what it did to each path in the home folder.
func changesOf(t *testing.T, req analyzer.Request) map[string]effect.Op {
	t.Helper()
	home := filepath.Dir(req.Root)
	// Each file gets a time of its own, so that rsync takes none for up to date.
	age := time.Hour
	for path, info := range snapshot(t, home) {
		if age += time.Hour; info.Mode().IsRegular() {
			if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
				t.Fatal(err)
			}
		}
	}
	before := snapshot(t, home)
	run := exec.CommandContext(t.Context(), "sh", "-c", req.Command)
	run.Dir, run.Env = req.Dir, req.Env
	if output, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	changed := map[string]effect.Op{}
	for path := range before {
		changed[path] = effect.Delete
	}
	for path, now := range snapshot(t, home) {
		changed[path] = effect.Write
		if was := before[path]; was != nil && was.Mode() == now.Mode() && (now.IsDir() || was.ModTime().Equal(now.ModTime())) {
			delete(changed, path)
		}
	}
	return changed
}

func snapshot(t *testing.T, dir string) map[string]fs.FileInfo {
	t.Helper()
	found := map[string]fs.FileInfo{}
	if err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		found[path] = info
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return found
}
