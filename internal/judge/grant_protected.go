package judge

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// hookManagerNames are the files and folders from which hook managers take their commands.
const hookManagerNames = `.husky .huskyrc* husky.config.* .githooks githooks .git-hooks .git_hooks .cargo-husky .rusty-hook.toml
	.pre-commit-config.* prek.toml lefthook.* lefthook-local.* .lefthook* .lintstagedrc* lint-staged.config.* .nano-staged.*
	.simple-git-hooks.* simple-git-hooks.* .overcommit.yml .local-overcommit.yml hk.pkl captainhook.json grumphp.yml*`

// IsHookManagers reports whether a file or a folder with this name belongs to a hook manager.
func IsHookManagers(name string) bool {
	return isNamed(strings.ToLower(name), hookManagerNames)
}

// gitFolderNames are git's own names in its folder, under which no linked work tree is taken for one.
const gitFolderNames = "hooks info logs modules objects refs reftable worktrees lfs"

// A protection knows the files that no grant changes and no task is aimed at, secrets aside.
type protection struct {
	line     *effect.Line
	settings Settings
	paths    []string // real; they exist or could
	unknown  bool     // git could not be asked, so that any file may be one

	trees  map[string]string // by folder, the work tree that it lies in
	linked map[string]bool   // by work tree, whether it is a linked one; git has been asked about each
}

func findProtection(line *effect.Line, settings Settings) *protection {
	p := &protection{line: line, settings: settings, paths: searchPath(line), trees: map[string]string{}, linked: map[string]bool{}}
	for _, variable := range [...]string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "BASH_ENV", "ENV"} {
		p.add(line.Env.Get(variable))
	}
	p.treeOf(line.Project.Root())
	for _, e := range line.Effects {
		if e.Changes() && e.Manner != effect.Records && line.Project.InRoot(e.Target) {
			for tree := p.treeOf(e.Target); line.Project.InRoot(path.Dir(tree)); {
				tree = p.treeOf(path.Dir(tree))
			}
		}
	}
	return p
}

func (p *protection) add(file string) {
	if resolved := realPath(p.line, file); resolved != "" {
		p.paths = append(p.paths, resolved, path.Clean(file))
	}
}

// treeOf returns the work tree that a real path lies in, and learns which files its git depends on.
func (p *protection) treeOf(file string) string {
	if !isFolder(p.line, file) {
		file = path.Dir(file)
	}
	tree, found := p.trees[file]
	if found {
		return tree
	}
	if tree = p.line.Project.Root(); file != tree && p.line.Project.InRoot(file) {
		if tree = file; !exists(p.line, file+"/.git") {
			tree = p.treeOf(path.Dir(file))
		}
	}
	if _, asked := p.linked[tree]; !asked {
		p.addRepository(tree)
	}
	p.trees[file] = tree
	return tree
}

func (p *protection) addRepository(tree string) {
	repo, err := p.line.Repository(tree)
	if p.linked[tree] = err == nil && repo.Top == tree && repo.GitDir != repo.CommonDir; err != nil {
		p.unknown = true
		return
	}
	for _, file := range p.line.SettingsFiles(repo) {
		p.add(file)
	}
	if repo.GitDir == "" {
		return
	}
	if !strings.Contains(repo.CommonDir+"/", "/.git/") && !world.Within(repo.CommonDir, tree) {
		p.add(repo.CommonDir)
	}
	for _, folder := range repo.HookFolders() {
		p.addHooks(folder)
		if own, generated := strings.CutSuffix(folder, "/_"); generated { // as Husky lays them out
			p.addHooks(own)
		}
	}
}

// addHooks adds a folder of hooks, and the scripts that its links lead to.
func (p *protection) addHooks(folder string) {
	p.add(folder)
	entries, _ := p.line.Project.List(folder)
	for _, entry := range entries {
		if entry.IsLink() {
			p.add(world.Join(folder, entry.Name))
		}
	}
}

// has reports whether a clean path is protected, or lies in a folder that is.
func (p *protection) has(file string) bool {
	return p.unknown || time.Now().After(p.line.Deadline) || hasProtectedName(p.line, p.settings, file) || p.isInGitFolder(file) ||
		slices.ContainsFunc(p.paths, func(protected string) bool { return world.MayHold(protected, file) })
}

// hasProtectedName reports whether a clean path is, or lies in, the settings of rocheck, an agent or a hook manager.
func hasProtectedName(line *effect.Line, settings Settings, file string) bool {
	return settings.has(file) || slices.ContainsFunc(upward(line, file), func(above string) bool {
		name := strings.ToLower(path.Base(above))
		return name == ".gitconfig" || IsHookManagers(name) || isNamed(name, agents.OtherSettings)
	})
}

// holds reports whether the project or a protected path lies in a real folder.
func (p *protection) holds(folder string) bool {
	return holdsProjectOrHome(p.line, folder) || p.settings.below(folder) ||
		slices.ContainsFunc(p.paths, func(protected string) bool { return world.MayHold(folder, protected) })
}

// mayHold is like holds, for a folder that is about to get new contents. Those could create a
// protected path, as copying into .github could create .github/hooks.
func (p *protection) mayHold(folder string) bool {
	start := strings.ToLower(path.Base(folder)) + "/"
	return p.holds(folder) || slices.ContainsFunc(p.settings.names, func(name string) bool { return strings.HasPrefix(name, start) })
}

// isInGitFolder reports whether a clean path is a .git or a bare NAME.git, or lies in one. A linked work tree in there holds ordinary files.
func (p *protection) isInGitFolder(file string) bool {
	for _, above := range upward(p.line, file) {
		if strings.HasSuffix(strings.ToLower(above), ".git") {
			return true
		}
		_, inside, _ := strings.Cut(above, "/.git/")
		if first, _, _ := strings.Cut(inside, "/"); p.linked[above] && above != file && !isNamed(first, gitFolderNames) {
			return false
		}
	}
	return false
}
