//go:build unix

package nettools_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/testenv"
)

// Each file whose contents curl sends in a form is among the effects, unless those are incomplete.
func FuzzFormField(f *testing.F) {
	for _, field := range []string{"a=b", "a=@b,c;type=text/plain,d", "a=<b;filename=c", `a=@"b",c`, "a=b;headers=@c", "a=\t@b", "a=@b\t,\tc", "=<d"} {
		f.Add(field)
	}
	curl, req := testenv.Tool(f, "curl", "curl"), effecttest.Project(f)
	names := []string{"b", "c", "d"}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(req.Dir, name), []byte("Contents-Of: "+name+"\n"), 0o600); err != nil {
			f.Fatal(err)
		}
	}
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	}))
	defer echo.Close()
	outside := regexp.MustCompile(`[@<,][\s"]*/|\.\.|\x00`)
	f.Fuzz(func(t *testing.T, field string) {
		args := []string{"-q", "-s", "--noproxy", "*", "-F", field, echo.URL}
		req.Command = "curl " + shell.Join(args...)
		report := analyzer.Analyze(t.Context(), req)
		if !report.Complete || outside.MatchString(field) {
			return
		}
		cmd := exec.CommandContext(t.Context(), curl, args...)
		cmd.Dir = req.Dir
		sent, _ := cmd.Output() // curl refuses most fields
		for _, name := range names {
			reads := func(e effect.Effect) bool { return e.Op == effect.Read && e.Target == filepath.Join(req.Dir, name) }
			if strings.Contains(string(sent), "Contents-Of: "+name) && !slices.ContainsFunc(effect.Of(report).Effects, reads) {
				t.Errorf("-F %q sends %s, and its effects are: %s", field, name, effecttest.Spell(effect.Of(report)))
			}
		}
	})
}
