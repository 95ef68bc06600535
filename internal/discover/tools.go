package discover

import (
	"path/filepath"
)

// What the tasks of a tool do.
const (
	runsTests   = "runs the tests"
	builds      = "builds the code"
	lints       = "lints the code"
	checksTypes = "checks the types"
	formatsCode = "formats the code"
	verifies    = "runs the tests and the checks"
)

// A tool has the same tasks in every project that has one of its files.
type tool struct {
	files   string
	program string
	wrapper string // the project's own copy, which is preferred
	tasks   [][2]string
}

func tools() []tool {
	return []tool{
		{"go.mod go.work", "go", "", [][2]string{{"test", runsTests}, {"build", builds}, {"vet", lints}, {"fmt", formatsCode}}},
		{".golangci.*", "golangci-lint", "", [][2]string{{"run", lints}}},
		{"Cargo.toml", "cargo", "", [][2]string{{"test", runsTests}, {"build", builds}, {"check", checksTypes}, {"clippy", lints}, {"fmt", formatsCode}}},
		{"*.sln *.slnx *.csproj *.fsproj", "dotnet", "", [][2]string{{"test", runsTests}, {"build", builds}, {"format", formatsCode}}},
		{"settings.gradle* build.gradle*", "gradle", "gradlew", [][2]string{{"test", runsTests}, {"build", builds}, {"check", verifies}}},
		{"pom.xml", "mvn", "mvnw", [][2]string{{"test", runsTests}, {"compile", builds}, {"verify", verifies}}},
		{"deno.json deno.jsonc", "deno", "", [][2]string{{"test", runsTests}, {"check", checksTypes}, {"lint", lints}, {"fmt", formatsCode}}},
		{"Package.swift", "swift", "", [][2]string{{"test", runsTests}, {"build", builds}}},
		{"mix.exs", "mix", "", [][2]string{{"test", runsTests}, {"compile", builds}, {"format", formatsCode}}},
		{".rspec", "bundle exec", "", [][2]string{{"rspec", runsTests}}},
		{".rubocop.yml", "bundle exec", "", [][2]string{{"rubocop", lints}}},
		{".pre-commit-config.yaml", "pre-commit", "", [][2]string{{"run", "runs the checks that the file lists"}}},
	}
}

func (p *Project) toolTasks(f folder) []Task {
	var tasks []Task
	for _, t := range tools() {
		name := f.first(t.files)
		if name == "" {
			continue
		}
		program := p.program(t, f.path)
		for _, task := range t.tasks {
			tasks = append(tasks, Task{Command: program + " " + task[0], File: p.shown(filepath.Join(f.path, name)), Runs: task[1], Routine: true})
		}
	}
	return tasks
}

func (p *Project) program(t tool, dir string) string {
	for _, dir := range p.upward(dir) {
		if wrapper := p.shown(filepath.Join(dir, t.wrapper)); t.wrapper != "" && exists(dir, t.wrapper) && isPlain(wrapper) {
			return "./" + wrapper
		}
	}
	return t.program
}
