package windowstest

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/doctor"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/world/worldtest"
)

// TestMain lets a copy of the test's program be rocheck.
func TestMain(m *testing.M) {
	if self, _ := os.Executable(); filepath.Base(self) == "rocheck.exe" {
		os.Exit(cli.Main(context.Background(), cli.Process(), os.Args[1:]))
	}
	os.Exit(m.Run())
}

// A program is rocheck.exe on a machine.
type program struct {
	file string
	env  []string
}

func newProgram(t *testing.T, m machine, folder string) program {
	t.Helper()
	self, _ := os.Executable() // reading it fails too
	content, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	p := program{file: filepath.Join(worldtest.Home, folder, "rocheck.exe"), env: m.Env()}
	m.Write(t, p.file, string(content))
	return p
}

// run returns what the program printed in the project, and whether it succeeded.
func (p program) run(t *testing.T, input string, args ...string) (string, bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.file, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = worldtest.Project, p.env, strings.NewReader(input)
	var complaint strings.Builder
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	t.Logf("rocheck %v: %v\n%s%s", args, err, output, &complaint)
	return string(output), err == nil
}

func TestInstallAndDoctor(t *testing.T) {
	for _, folder := range []string{"bin", "my tools"} {
		t.Run(folder, func(t *testing.T) {
			m := newProject(t)
			p := newProgram(t, m, folder)
			installed := map[string]*host.Host{}
			for _, agent := range host.All() {
				_, ok := p.run(t, "", "install", "--host", agent.Name)
				if refused := folder != "bin" && agent.HookShell(p.env) == host.Cmd; ok == refused {
					t.Errorf("install for %s: success is %v", agent.Name, ok)
				} else if ok {
					installed[agent.Title] = agent
				}
			}
			output, _ := p.run(t, "", "doctor", "--json")
			var report doctor.Report
			if err := json.Unmarshal([]byte(output), &report); err != nil {
				t.Fatal(err)
			}
			for title, agent := range installed {
				// Wine's powershell.exe starts nothing, and doctor has to notice. OpenCode's shell is not known unless it is set.
				want := doctor.OK
				if shell := agent.HookShell(p.env); shell == host.PowerShell && m.lacks("pwsh") != "" || agent.Name == "opencode" {
					want = doctor.Problem
				} else if shell == host.Cmd {
					want = doctor.Note
				}
				if got := statusOfHook(report, title); got != want {
					t.Errorf("doctor on the hook of %s: got %q, want %q", title, got, want)
				}
				if output, _ := p.run(t, "", "uninstall", "--host", agent.Name); !strings.Contains(output, "removed") {
					t.Errorf("uninstall finds no hook of %s", title)
				}
			}
		})
	}
}

func statusOfHook(report doctor.Report, title string) doctor.Status {
	for _, check := range report.Checks {
		if strings.HasPrefix(check.Message, title+": the hook in ") {
			return check.Status
		}
	}
	return ""
}

func TestHookWithPolicies(t *testing.T) {
	m := newProject(t)
	p := newProgram(t, m, "bin")
	m.Write(t, `..\.config\rocheck\policy.toml`, `secrets = ['C:\Users\user\project\data.csv', '~/project/go.mod']`)
	m.Write(t, ".rocheck.toml", "read-roots = ['../outside']\nsecrets = ['docs/*.md']\n")
	m.Write(t, `tests\.rocheck.toml`, "secrets = ['*.py']\n")
	m.Write(t, `.claude\settings.json`, `{"permissions": {"deny": ["Read(/src/util.go)"]}}`)
	p.env = append(p.env, "CLAUDE_PROJECT_DIR=/c/Users/user/project")
	expect := func(want bool, dir, tool, key string, values ...string) {
		t.Helper()
		for _, value := range values {
			payload, _ := json.Marshal(map[string]any{ // strings always encode
				"hook_event_name": "PreToolUse", "cwd": dir, "tool_name": tool, "tool_input": map[string]string{key: value},
			})
			if reply, _ := p.run(t, string(payload), "hook"); strings.Contains(reply, `"allow"`) != want {
				t.Errorf("%s %s: allowed is not %v", tool, value, want)
			}
		}
	}
	root := strings.ToLower(worldtest.Project)
	expect(true, root, "Bash", "command", "cat README.md")
	expect(false, root, "Bash", "command", "cat data.csv", "cat go.mod", "cat DOCS/guide.md", "cat src/util.go", "cat ../outside/notes.txt")
	expect(false, root+`\tests`, "Bash", "command", "cat test_demo.py")
	expect(true, root, "Read", "file_path", worldtest.Project+`\src\main.go`)
	expect(false, root, "Read", "file_path", "/c/Users/user/outside/notes.txt", `\Users\user\outside\notes.txt`, `~\outside\notes.txt`, "C:.env", ".env.")
	expect(false, root, "Glob", "pattern", "/c/Users/user/outside/*", "{C:/Users,x}/*")
	if _, ok := p.run(t, "", "trust"); !ok {
		t.Fatal("trust failed")
	}
	expect(true, worldtest.Project, "Bash", "command", "cat ../outside/notes.txt")
	p.run(t, "", "off")
	expect(false, root, "Bash", "command", "cat README.md")
}
