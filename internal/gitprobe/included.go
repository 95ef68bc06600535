package gitprobe

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// SettingsFiles returns the absolute paths of the files that hold the configuration, and of those that it includes
// or takes ignore rules and attributes from. They need not exist. A conditional include is searched for further
// files only if opens accepts it.
func (r *Repository) SettingsFiles(ctx context.Context, home string, opens func(file string) bool) []string {
	const mostSettings = 10_000 // files may include each other
	expand := func(dir, name string) string {
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			return world.Join(home, rest)
		}
		return world.Locate(dir, name)
	}
	var files []string
	add := func(file string) bool {
		added := file != "" && !slices.Contains(files, file)
		if added {
			files = append(files, file)
		}
		return added
	}
	settings := slices.Clip(r.Config)
	for i := 0; i < len(settings) && i < mostSettings; i++ {
		s := settings[i]
		origin, inFile := strings.CutPrefix(s.Origin, "file:")
		if origin = world.Locate(r.Base(), origin); inFile {
			add(origin)
		}
		switch folder, _ := path.Split(origin); {
		case s.Value == "":
		case text.IsOneOf(s.Key, "core.excludesfile core.attributesfile"):
			add(expand(r.Base(), s.Value))
		case s.Key == "include.path":
			add(expand(folder, s.Value))
		case s.Pattern() == "includeif.*.path":
			if file := expand(folder, s.Value); add(file) && opens(r.Disk.Resolve("/", file)) {
				further, _ := ReadConfig(ctx, r.Prober, "--file", file, "--includes") // a missing file includes nothing
				settings = append(settings, further...)
			}
		}
	}
	return files
}
