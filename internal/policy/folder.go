package policy

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// expandHome returns the text of v, with home in place of a leading ~.
func (d *decoder) expandHome(v *tomldoc.Value, home string) string {
	path, problem := d.withHome(v.Text, home)
	if problem != "" {
		d.fail(v.Line, "%s %s", v.Text, problem)
	}
	return path
}

// withHome puts home in place of a leading ~, or says why path would lead nowhere.
func (d *decoder) withHome(path, home string) (_, problem string) {
	rest, tilde := strings.CutPrefix(path, "~")
	switch {
	case strings.HasPrefix(path, "$"), tilde && rest != "" && rest[0] != '/':
		return path, "is not expanded: start it with ~/ or /"
	case !tilde || d.sources.alone():
		return path, ""
	case !filepath.IsAbs(d.sources.Env.Home()):
		return path, "needs a home folder, and HOME is not set to one"
	}
	return strings.TrimSuffix(home, "/") + rest, ""
}

// folder returns the real path of a folder that is to be opened up.
func (d *decoder) folder(v *tomldoc.Value) string {
	home := d.sources.Env.Home()
	dir := filepath.Clean(d.expandHome(v, home))
	if !d.sources.alone() {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(world.RealPath(cmp.Or(d.layer.Dir, d.sources.Root)), dir)
		}
		dir = world.RealPath(dir)
	}
	switch {
	case strings.ContainsAny(v.Text, "*?"):
		d.fail(v.Line, "%s takes folders, not patterns such as %s", v.Key, v.Text)
	case dir == "/", dir == "~", home != "" && world.MayHold(dir, world.RealPath(home)):
		d.fail(v.Line, "%s would open up the whole home folder: name the folders that are needed", v.Text)
	}
	return dir
}

// scratch returns a folder in which an agent may write unasked.
func (d *decoder) scratch(v *tomldoc.Value) string {
	if !filepath.IsAbs(v.Text) && !strings.HasPrefix(v.Text, "~") {
		d.fail(v.Line, "the scratch folder %s must start with ~/ or /", v.Text)
	}
	dir := d.folder(v)
	for _, own := range append(environ.ManagedDirs(), d.layer.Path, d.sources.Env.ConfigDir(), d.sources.Env.StateDir()) {
		if target := world.RealPath(own); own != "" && (world.MayHold(dir, target) || world.MayHold(target, dir)) {
			d.fail(v.Line, "%s would let an agent change %s, and so its own limits", v.Text, own)
		}
	}
	return dir
}
