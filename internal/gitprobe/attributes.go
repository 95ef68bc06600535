package gitprobe

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

const maxAttributes = 1 << 20

// AttributeFiles returns the files that may give attributes to a tracked file. They need not exist.
// It reports false if git may take attributes from elsewhere.
func (r *Repository) AttributeFiles(ctx context.Context) (paths []string, known bool) {
	env, top := environ.Env(r.env), r.Tracked("")
	configured := r.Config.Get("core.attributesfile").Value
	if rest, ok := strings.CutPrefix(configured, "~/"); ok {
		configured = env.Home() + "/" + rest
	}
	if r.Config.Get("attr.tree").Value != "" || strings.IndexAny(configured, "~%:") == 0 || r.MayFetch(ctx) {
		return nil, false
	}
	x, err := r.ReadIndex(ctx)
	if err != nil {
		return nil, false
	}
	for _, name := range x.Attributes {
		if info, err := r.Disk.Lstat(r.Tracked(name)); err != nil || !info.Mode().IsRegular() {
			return nil, false // git falls back on the copy in the index
		}
	}
	paths = []string{
		path.Join(r.CommonDir, "info", "attributes"),
		path.Join(env.Home(), ".config", "git", "attributes"),
		"/etc/gitattributes",
		path.Join(r.Git, "..", "..", "etc", "gitattributes"),
		path.Join(r.Git, "..", "..", "..", "etc", "gitattributes"), // Git for Windows has a git.exe in mingw64/bin
		path.Join(r.Disk.Resolve("/", r.Git), "..", "..", "etc", "gitattributes"),
	}
	// A build with folders of its own, such as Apple's, keeps its attributes beside its settings.
	for _, s := range r.Config {
		if file, inFile := strings.CutPrefix(s.Origin, "file:"); inFile && text.IsOneOf(s.Scope, "system unknown") {
			paths = append(paths, path.Join(path.Dir(file), "gitattributes"))
		}
	}
	if dir := env.Get("XDG_CONFIG_HOME"); dir != "" {
		paths = append(paths, world.Locate(top, path.Join(dir, "git", "attributes")))
	}
	if configured != "" {
		paths = append(paths, r.Disk.Resolve(top, configured))
	}
	for folder := range x.Folders {
		paths = append(paths, r.Tracked(folder+AttributesFile))
	}
	return paths, true
}

// ReadAttributes returns the contents of those of the files that exist, and whether all of them could be read.
func (r *Repository) ReadAttributes(paths []string) (texts []string, whole bool) {
	whole = true
	for _, file := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		content, err := r.Disk.ReadFile(file, maxAttributes)
		whole = whole && (err == nil || files.Missing(err) || file == "/dev/null")
		if len(content) > 0 {
			texts = append(texts, string(content))
		}
	}
	return texts, whole
}

// MayMention reports, without starting git, whether a word may occur in the attributes of a tracked file, or of one of
// the further files. Their names are relative to the top of the work tree.
func (r *Repository) MayMention(ctx context.Context, word string, further []string) bool {
	paths, known := r.AttributeFiles(ctx)
	for _, name := range further {
		for folder := path.Dir(name); folder != "." && folder != "/"; folder = path.Dir(folder) {
			paths = append(paths, r.Tracked(folder+"/"+AttributesFile))
		}
	}
	texts, whole := r.ReadAttributes(paths)
	return !known || !whole || slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, word) })
}
