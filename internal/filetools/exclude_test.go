package filetools_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

// TestExcludedFilesAreNotRead holds the files that the effects say are read to the members of the real archive.
func TestExcludedFilesAreNotRead(t *testing.T) {
	for _, tool := range []string{"tar", "zip", "unzip"} {
		testenv.Tool(t, tool, tool)
	}
	files := []string{".env", "a.key", "src/.env", "src/a.go", "src/lib/b.key", "lib/c.go"}
	const members = " | tar tf -"
	for command, list := range map[string]string{
		"tar cf - --exclude .env .":                     members,
		"tar cf - --exclude ./.env --exclude '*.key' .": members,
		"tar cf - --exclude lib src":                    members,
		"tar cf - --exclude 'src/lib' ./":               members,
		"tar cf - --exclude 'lib/*' .":                  members,
		"tar cf - -C src --exclude .env .":              members,
		"zip -qr ../1.zip . -x .env lib":                "; unzip -Z1 ../1.zip",
		"zip -qr ../2.zip . -x '*.env' 'lib/*'":         "; unzip -Z1 ../2.zip",
		"zip -qr ../3.zip src -x '*/lib/*' a.go":        "; unzip -Z1 ../3.zip",
	} {
		req := effecttest.Project(t, files...)
		req.Command = command
		line := effect.Of(analyzer.Analyze(t.Context(), req))
		run := exec.CommandContext(t.Context(), "sh", "-c", command+list)
		run.Dir = req.Dir
		out, err := run.Output()
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		base := "."
		if strings.Contains(command, "-C src") {
			base = "src"
		}
		for _, file := range files {
			packed := slices.ContainsFunc(strings.Fields(string(out)), func(member string) bool { return path.Join(base, member) == file })
			read := slices.ContainsFunc(line.Effects, func(e effect.Effect) bool {
				return (e.Manner == effect.Opens || e.Manner == effect.Gathers) && world.Within(e.Target, req.Dir+"/"+file)
			})
			if packed != read {
				t.Errorf("%s: %s is packed: %t, and read: %t", command, file, packed, read)
			}
		}
	}
}
