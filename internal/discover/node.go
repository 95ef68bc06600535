package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/text"
)

func parsePackage(p *Project, m *manifest, content string) error {
	doc, err := parseJSON(content)
	m.runner = p.packageManager(m.dir) + " run"
	for name, body := range doc.Get("scripts").ForEach {
		s := m.script(name.Str)
		s.commands = append(s.commands, texts(body)...)
		s.hidden = strings.Contains(body.Str, "no test specified") || text.IsOneOf(name.Str, installScripts+" "+packScripts+" prepublishOnly")
	}
	for name, task := range doc.Get("wireit").ForEach {
		s := m.script(name.Str)
		s.commands, s.needs = append(s.commands, texts(task.Get("command"))...), texts(task.Get("dependencies"))
	}
	m.wrap("pre", "post")
	return err
}

// The scripts that a package manager runs by itself.
const (
	installScripts = "preinstall install postinstall prepublish prepare"
	packScripts    = "prepack prepare postpack"
)

// packageManager goes by the nearest package that names one, or has a lock file.
func (p *Project) packageManager(dir string) string {
	locks := [...][2]string{
		{"pnpm-lock.yaml", "pnpm"}, {"pnpm-workspace.yaml", "pnpm"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"},
		{"yarn.lock", "yarn"}, {"package-lock.json", "npm"},
	}
	for _, dir := range p.upward(dir) {
		if name, _, _ := strings.Cut(p.readJSON(dir, "package.json").Get("packageManager").Str, "@"); text.IsOneOf(name, "npm pnpm yarn bun") {
			return name
		}
		for _, lock := range locks {
			if exists(dir, lock[0]) {
				return lock[1]
			}
		}
	}
	return "npm"
}

func (c call) reachesWorkspaces() bool {
	const words = "-r --recursive -w -ws --workspace --workspaces --workspace-root -F --filter workspace workspaces recursive"
	return text.IsOneOf(c.program, "turbo nx lerna") || slices.ContainsFunc(c.args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return text.IsOneOf(name, words)
	})
}

// nodeScripts adds the scripts that a call runs without naming them as they stand.
func (p *Project) nodeScripts(c call, names []string) []string {
	switch first := cmp.Or(append(slices.Clip(names), "")...); {
	case c.program == "node":
		return strings.Fields(c.value("--run"))
	case c.program == "turbo":
		return withDependencies(names, p.readJSON(p.root, "turbo.json").Get("[tasks,pipeline].@join"))
	case c.program == "nx":
		for _, name := range append(slices.Clip(names), c.value("-t --target --targets")) {
			_, target, _ := strings.Cut(name, ":")
			names = slices.Concat(names, strings.Split(name, ","), []string{target})
		}
		return withDependencies(names, p.readJSON(p.root, "nx.json").Get("targetDefaults"))
	case text.IsOneOf(first, "install i ci add"), first == "" && c.program == "yarn":
		return strings.Fields(installScripts)
	case first == "pack":
		return strings.Fields(packScripts)
	case first == "t":
		return []string{"test"}
	}
	for i, name := range names { // npm-run-all takes a script with its arguments as one word
		names[i], _, _ = strings.Cut(name, " ")
	}
	return names
}

// withDependencies adds the tasks that a monorepo's runner starts first, in whichever package.
func withDependencies(names []string, tasks gjson.Result) []string {
	bare := func(task string) string { return task[strings.LastIndexAny(task, "^#")+1:] }
	for i := 0; i < len(names); i++ {
		names[i] = bare(names[i])
		for name, task := range tasks.ForEach {
			for _, needed := range texts(task.Get("dependsOn")) {
				if bare(name.Str) == names[i] && !slices.Contains(names, bare(needed)) {
					names = append(names, bare(needed))
				}
			}
		}
	}
	return names
}

// nodeTasks returns the checkers that a package depends on, which agents also start directly.
func (p *Project) nodeTasks(f folder) []Task {
	if f.first("package.json") == "" {
		return nil
	}
	tools := [...]struct{ dependency, command, does string }{
		{"typescript", "tsc", checksTypes}, {"vitest", "vitest", runsTests}, {"jest", "jest", runsTests}, {"mocha", "mocha", runsTests},
		{"eslint", "eslint", lints}, {"prettier", "prettier", formatsCode}, {"@biomejs/biome", "biome", lints},
	}
	doc, manager, file := p.readJSON(f.path, "package.json"), p.packageManager(f.path), p.shown(filepath.Join(f.path, "package.json"))
	// Agents reach for npx whatever the project's manager.
	launchers := map[string][]string{"npm": {"npx"}, "pnpm": {"pnpm", "pnpm exec", "npx"}, "yarn": {"yarn", "npx"}, "bun": {"bunx", "npx"}}[manager]
	var tasks []Task
	if manager == "bun" {
		tasks = append(tasks, Task{Command: "bun test", File: file, Runs: runsTests, Routine: true})
	}
	for _, tool := range tools {
		if name := gjson.Escape(tool.dependency); doc.Get("devDependencies."+name).Exists() || doc.Get("dependencies."+name).Exists() {
			for _, launcher := range launchers {
				// After the manager's bare name, a script of the same name would run in its place.
				if launcher != manager || named(p.all(packageFormat()), tool.command) == nil {
					tasks = append(tasks, Task{Command: launcher + " " + tool.command, File: file, Runs: tool.does, Routine: true})
				}
			}
		}
	}
	return tasks
}

func parseDeno(_ *Project, m *manifest, content string) error {
	doc, err := parseJSON(content)
	m.runner = "deno task"
	for name, task := range doc.Get("tasks").ForEach {
		s := m.script(name.Str)
		if s.commands = texts(task); task.IsObject() {
			s.commands, s.needs = texts(task.Get("command")), texts(task.Get("dependencies"))
		}
	}
	return err
}

func parseComposer(_ *Project, m *manifest, content string) error {
	doc, err := parseJSON(content)
	m.runner = "composer"
	for name, body := range doc.Get("scripts").ForEach {
		s := m.script(name.Str)
		s.hidden = strings.HasPrefix(s.name, "pre-") || strings.HasPrefix(s.name, "post-")
		for _, line := range texts(body) {
			command, refers := strings.CutPrefix(line, "@")
			if first, _, _ := strings.Cut(command, " "); refers && !text.IsOneOf(first, "php composer putenv") {
				s.needs = append(s.needs, first)
			} else {
				s.commands = append(s.commands, command)
			}
		}
	}
	return err
}
