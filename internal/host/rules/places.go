package rules

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
)

// SharedPatterns returns the files of rules that a project commits, as patterns of [path.Match] from its root.
func SharedPatterns() []string {
	return []string{
		".claude/settings.json", ".codex/rules/*.rules", ".cursor/cli.json", ".cursor/permissions.json", ".gemini/settings.json",
		"opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc",
	}
}

// IsLocal reports whether a file of a project's is a single person's, and so not committed.
func IsLocal(name string) bool {
	return filepath.Base(name) == path.Base(localFile)
}

// localFile is the one file of rules in a project that is a single person's.
const localFile = ".claude/settings.local.json"

// IsProjectFile reports whether a path with slashes names a file of rules for a project, or for a folder in one.
func IsProjectFile(name string) bool {
	return projectOf(name) != ""
}

// projectOf returns the folder that a path with slashes holds the rules of, or "".
func projectOf(name string) string {
	parts := strings.Split(name, "/")
	for _, pattern := range slices.Backward(append(SharedPatterns(), localFile)) {
		first := max(0, len(parts)-1-strings.Count(pattern, "/"))
		if matched, _ := path.Match(pattern, path.Join(parts[first:]...)); matched {
			return path.Clean(strings.Join(parts[:first], "/"))
		}
	}
	return ""
}

// ProjectFiles returns the files of rules that the project at root has.
func ProjectFiles(root string) []string {
	return existing(root, append(SharedPatterns(), localFile)...)
}

// UserFiles returns the files of rules that the user has.
func UserFiles(env environ.Env) []string {
	return slices.Concat(
		existing(agents.Claude.Dir(env), "settings.json"),
		existing(agents.Codex.Dir(env), "rules/*.rules"),
		existing(agents.Cursor.Dir(env), "cli-config.json", "permissions.json"),
		existing(agents.Gemini.Dir(env), "settings.json", "policies/*.toml"),
		existing(agents.OpenCode.Dir(env), "config.json", "opencode.json", "opencode.jsonc"),
	)
}

func existing(dir string, patterns ...string) []string {
	if !filepath.IsAbs(dir) {
		return nil
	}
	var found []string
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		for _, name := range names {
			found = append(found, filepath.Join(dir, name))
		}
	}
	return found
}
