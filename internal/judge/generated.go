package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// This file knows the files that a tool makes again. Nothing inside such a folder counts.

// cacheNames are generated whether or not git ignores them.
const cacheNames = `__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .ipynb_checkpoints .pytype .pyre .coverage
	.cache .eslintcache .stylelintcache .parcel-cache .sass-cache .turbo .vite .nyc_output .zig-cache zig-cache .ccache .gocache
	.phpunit.cache .phpunit.result.cache .php-cs-fixer.cache .DS_Store Thumbs.db *.pyc *.pyo *.tsbuildinfo *.egg-info`

// outputNames are generated where git ignores them.
const outputNames = `node_modules bower_components .pnpm-store .yarn vendor deps Pods .bundle .venv venv .virtualenv .eggs site-packages
	dist dist-* build build-* _build .build target out .out .output obj bin lib esm cjs zig-out cmake-build-* CMakeFiles CMakeCache.txt
	bazel-* DerivedData .gradle .cxx .dart_tool .stack-work .terraform .serverless .aws-sam cdk.out .wrangler .vercel .netlify
	.next .nuxt .svelte-kit .astro .angular .expo .docusaurus .vitepress .nx .swc .jekyll-cache _site site storybook-static
	generated __generated__ .generated gen coverage coverage.* htmlcov lcov.info test-results playwright-report TestResults
	cache tmp .tmp temp log logs nohup.out *.log *.log.* *.tmp *.swp *.o *.obj *.a *.so *.dylib *.dll *.exe *.test *.class *.jar *.war
	*.wasm *.whl *.map *.prof *.gcda *.gcno *.dSYM *.aux *.toc *.fls *.fdb_latexmk *.synctex.gz *.beam *.hi *.elc *.orig *.rej`

// sourceNames are those of outputNames that just as often hold sources.
const sourceNames = "lib bin site vendor deps gen"

// homeCaches are the folders in a home that package managers and compilers fill again.
const homeCaches = `.cache Library/Caches Library/Developer/Xcode/DerivedData .npm .pnpm-store .local/share/pnpm/store .yarn/berry/cache
	.bun/install/cache .node-gyp .gradle/caches .gradle/daemon .m2/repository .ivy2/cache .nuget/packages .cargo/registry .cargo/git
	go/pkg/mod .pub-cache .composer/cache .ccache`

// isNamed reports whether a name is among a list, whose entries may start or end with a *.
func isNamed(name, list string) bool {
	for entry := range strings.FieldsSeq(list) {
		start, end, open := strings.Cut(entry, "*")
		if middle, both := strings.CutSuffix(end, "*"); both && strings.Contains(name, middle) ||
			entry == name || open && strings.HasPrefix(name, start) && strings.HasSuffix(name, end) {
			return true
		}
	}
	return false
}

// upward returns a real path and the folders above it, without the project's root, the home folder and what holds them.
func upward(line *effect.Line, file string) []string {
	var paths []string
	for ; len(file) > 1 && !holdsProjectOrHome(line, file); file = path.Dir(file) {
		paths = append(paths, file)
	}
	return paths
}

func holdsProjectOrHome(line *effect.Line, file string) bool {
	return world.Within(file, line.Project.Root()) || line.Project.HoldsHome(file)
}

// isCache reports whether a real path is a cache, or lies in one.
func isCache(line *effect.Line, file string) bool {
	home := realPath(line, line.Env.Home())
	return slices.ContainsFunc(upward(line, file), func(above string) bool {
		fromHome, inHome := strings.CutPrefix(above, home+"/")
		return isNamed(path.Base(above), cacheNames) || inHome && isNamed(fromHome, homeCaches) || above == line.Env.Get("XDG_CACHE_HOME")
	})
}

// isBuildOutput reports whether a real path is, or lies in, something that has a generated name and is ignored.
func isBuildOutput(line *effect.Line, file string, ignored func(string) bool) bool {
	return ignored(file) && slices.ContainsFunc(upward(line, file), func(above string) bool {
		// A pattern such as dist/* ignores the files and not their folder, but so does .env for lib/.env.
		return hasOutputName(line, above) && (ignored(above) || !isNamed(path.Base(above), sourceNames) && !line.Project.IsSecretFile(file))
	})
}

func hasOutputName(line *effect.Line, file string) bool {
	return isNamed(path.Base(file), outputNames) || isVirtualEnvironment(line, file)
}

func isVirtualEnvironment(line *effect.Line, folder string) bool {
	return line.Project.Size(folder+"/pyvenv.cfg") > 0
}

// isLockFile reports whether a file pins dependencies, or marks that a program is at work.
func isLockFile(file string) bool {
	return isNamed(path.Base(file), "*.lock *.lockb *.pid *.sock *-lock.json *-lock.yaml *.lock.json *.lock.hcl npm-shrinkwrap.json go.sum go.work.sum Package.resolved")
}
