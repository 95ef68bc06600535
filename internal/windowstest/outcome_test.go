package windowstest

import (
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/world/worldtest"
)

// expect checks the outcome of each command under a policy.
func expect(t *testing.T, m machine, rules policy.Policy, want map[gate.Action][]string) {
	t.Helper()
	g := gate.Gate{Env: m.Env(), Policy: &rules}
	for action, commands := range want {
		for _, command := range commands {
			call := gate.ToolCall{Kind: gate.Shell, Command: command, Dir: worldtest.Project, Root: worldtest.Project}
			got := g.Preview(m.Context(t), call)
			// Without git, rocheck cannot tell what is saved or protected, and has to be more careful.
			careful := m.lacks("git") != "" && (action == gate.Allow && rules.Scratch == nil || got.Action == gate.Force)
			if got.Action != action && !careful && !isLeftOut(t, m, command) {
				t.Errorf("%s: got %s (%s), want %s", command, got.Action, got.Reason, action)
			}
		}
	}
}

func TestGrants(t *testing.T) {
	expect(t, newProject(t), policy.Policy{Permits: judge.Permits{Grants: []judge.Grant{judge.Edits, judge.Git}}}, map[gate.Action][]string{
		gate.Allow: {
			"mkdir -p C:/Users/user/project/build && echo x >/c/Users/user/project/build/a", "echo x >>SRC/Util.go", `echo x >'docs\new.md'`,
			"rm DOCS/GUIDE.MD", "git add C:/Users/user/project/src/util.go",
		},
		gate.Silent: {
			"rm SRC/UTIL.GO", `echo x >'src\util.go'`, "echo x >src/util.go.", "echo x >src/util.go:stream", "echo x >nul", "touch CON",
			`echo x >'.GIT\hooks\pre-commit'`, "echo x >GIT~1/config", "echo x >.rocheck.toml.", "echo x >.ROCHECK.TOML", "mkdir .Claude",
			`touch 'C:\Users\user\outside\x'`, `touch '..\x'`, `touch '\x'`, "touch C:x", "touch //server/share/x", "touch /x",
			`mkdir '/c/Users/user/project/a\b'`, `cp 'src\main.go' docs`, "cp .ENV x", "git add -f .Env", "git add -f .env.",
		},
	})
}

func TestTasks(t *testing.T) {
	tasks := []judge.Task{{Text: "go test"}, {Text: "pytest"}}
	expect(t, newProject(t), policy.Policy{Permits: judge.Permits{Tasks: tasks}}, map[gate.Action][]string{
		gate.Allow: {
			"go test ./...", `cd "C:\Users\user\project" && go.exe test ./src/... 2>&1 | tail -5`, "pytest tests/test_demo.py::test_ok",
			`pytest 'tests\test_demo.py'`, "pytest C:/Users/user/project/tests",
		},
		gate.Silent: {
			"pytest C:/Users/user/outside", `pytest '..\outside'`, `pytest '\\server\share'`, "pytest .env.", `pytest '.env::$DATA'`, "pytest C:../outside",
			`pytest '--rootdir=C:\Users\user\outside'`, `pytest '--junitxml=C:\Users\user\x.xml'`, "pytest -c tox.ini.", `go test -C 'C:\Users\user\outside'`,
			`pytest '\Users\user\outside'`, "pytest ENV~1", `pytest '--other=..\outside'`, `pytest '-x..\outside'`, `pytest '-zC:\Users\user\outside'`,
		},
	})
}

func TestGuardAndDeny(t *testing.T) {
	rules := policy.Policy{
		Guard: []judge.Class{judge.Hidden, judge.Secrets, judge.Irreversible, judge.System}, Deny: []policy.Denial{{Command: "git push"}},
	}
	expect(t, newProject(t), rules, map[gate.Action][]string{
		gate.Force: {
			`rm -rf 'C:\Users\user\outside'`, "RM.EXE -r SRC", "rm -rf /c/Users/user", "rm -rf C:/", "rm -rf /", "rm -rf //server/share", "rm -rf src.",
			`cat 'C:\Users\user\.ssh\id_rsa'`, "rg X .env.", `rg X '.env::$DATA'`, "git reset --hard", `echo x >>'C:\Users\user\.bashrc'`,
			"echo x >C:/Users/user/.claude/settings.json", "echo x >~/Documents/PowerShell/profile.ps1",
		},
		gate.Refuse: {"GIT.EXE push", `git -C 'C:\Users\user\project' push`, `'C:\Program Files\Git\cmd\git.exe' push`},
		gate.Silent: {"rm -rf docs", `rm -rf 'C:\Users\user\project\docs'`, "rm /tmp/out.log", "git reset HEAD~1", "go test ./...", "echo x 2>nul"},
		gate.Allow:  {"git status"},
	})
}

func TestFoldersAndSecretsOfAPolicy(t *testing.T) {
	rules := policy.Policy{
		Scratch: []string{worldtest.Temp},
		Rules:   analyzer.Policy{ReadRoots: []string{worldtest.Home + `\outside`}, Secrets: []string{"docs/*.md", "C:/Users/user/project/data.csv"}},
	}
	expect(t, newProject(t), rules, map[gate.Action][]string{
		gate.Allow:  {"cat ../OUTSIDE/notes.txt", "echo x >/tmp/new", "cat ~/AppData/Local/Temp/out.log"},
		gate.Silent: {`cat 'DOCS\Guide.md'`, "cat data.csv", "cat ../project-old/README.md", "echo x >/tmp/../x", "echo x >/tmp/a:b"},
	})
}

func TestProgramsThatTheProjectSupplies(t *testing.T) {
	m := newProject(t)
	m.Add(t, "bin/cat.exe", "bin/pdftotext.exe", `C:\Users\user\tools\jq.exe`)
	for command, want := range map[string]bool{"cat go.mod": false, "git show": false, "jq . '*env'": false, "jq . package.json": true, "git status": true} {
		req := request(m, command)
		req.Env = append(req.Env, "Path="+environ.Env(req.Env).Get("Path")+`;C:\Users\user\tools;c:\users\USER\project\bin`)
		if got := analyzer.Check(m.Context(t), req); got.Allowed() != want && !isLeftOut(t, m, command) {
			t.Errorf("%s: got %v %v", command, got.Decision, got.Findings)
		}
	}
}

func TestSettingsOfGit(t *testing.T) {
	m := newProject(t)
	if m.lacks("git") != "" {
		t.Skip("there is no git")
	}
	asks := func(why string, env ...string) {
		t.Helper()
		req := request(m, "git status")
		if req.Env = append(req.Env, env...); analyzer.Check(m.Context(t), req).Allowed() {
			t.Errorf("git status is allowed %s", why)
		}
	}
	asks("with a variable in lower case", `git_dir=C:\Users\user\outside`)
	m.Add(t, "tools/post-index-change.exe")
	for _, folder := range []string{`C:\Users\user\project\tools`, "TOOLS", "tools.", `\Users\user\project\tools`} {
		m.git(t, "config", "core.hooksPath", folder)
		asks("with a hook in " + folder)
	}
	m.git(t, "config", "--unset", "core.hooksPath")
	m.git(t, "config", "diff.astextplain.textconv", "astextplain")
	asks("with a converter of the repository's own")
}

func TestRoots(t *testing.T) {
	m := newProject(t)
	for root, want := range map[string]bool{
		`c:\users\user\PROJECT\`: true, "C:/Users/user/project": true,
		`C:\`: false, `C:\USERS\User`: false, `\Users\user\project`: false, `\\localhost\C$\Users\user\project`: false, "C:": false,
	} {
		req := request(m, "cat go.mod")
		if req.Root = root; analyzer.Check(m.Context(t), req).Allowed() != want {
			t.Errorf("in the root %s, allowed is not %v", root, want)
		}
	}
}

func TestGuardOutsideAnyProject(t *testing.T) {
	m := newProject(t)
	g := gate.Gate{Env: m.Env(), Policy: &policy.Policy{Guard: []judge.Class{judge.Irreversible}}}
	call := gate.ToolCall{Kind: gate.Shell, Command: "rm -r OUTSIDE", Dir: worldtest.Home, Root: worldtest.Home}
	if got := g.Preview(m.Context(t), call); got.Action != gate.Force {
		t.Errorf("got %s (%s)", got.Action, got.Reason)
	}
}

func TestWorkingFolderBehindAJunction(t *testing.T) {
	m := newProject(t)
	if m.lacks("links") != "" {
		t.Skip("Wine has no junctions")
	}
	m.Add(t, `C:\Users\user\short -> C:\Users\user\project\src`)
	for command, want := range map[string]bool{"cat main.go": true, "ls": true, "cat ../go.mod": false} {
		req := request(m, command)
		if req.Dir = `C:\Users\user\short`; analyzer.Check(m.Context(t), req).Allowed() != want {
			t.Errorf("%s: allowed is not %v", command, want)
		}
	}
}
