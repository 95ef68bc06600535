package launch

import (
	"cmp"
	"path"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// packFolders returns the folders that the tmp and deps packs make readable. Those of deps hold only downloads. Each
// tool keeps its credentials beside them, not inside.
func packFolders(env environ.Env) []world.Offer {
	var offers []world.Offer
	add := func(pack allowlist.Pack, parts ...string) {
		if dir := path.Join(parts...); path.IsAbs(dir) && parts[0] != "" {
			offers = append(offers, world.Offer{Dir: dir, Pack: string(pack)})
		}
	}
	add(allowlist.PackTmp, "/tmp")
	add(allowlist.PackTmp, "/var/tmp")
	add(allowlist.PackTmp, env.Get("TMPDIR"))

	setting := func(variable, belowHome string) string {
		return cmp.Or(env.Get(variable), path.Join(env.Home(), belowHome))
	}
	goPath := world.SplitList(setting("GOPATH", "go"))[0]
	add(allowlist.PackDeps, cmp.Or(env.Get("GOMODCACHE"), path.Join(goPath, "pkg", "mod")))
	add(allowlist.PackDeps, setting("CARGO_HOME", ".cargo"), "registry")
	add(allowlist.PackDeps, setting("CARGO_HOME", ".cargo"), "git", "checkouts")
	add(allowlist.PackDeps, setting("npm_config_cache", ".npm"), "_cacache")
	add(allowlist.PackDeps, setting("npm_config_cache", ".npm"), "_npx")
	return offers
}
