package world_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/internal/world/worldtest"
	"github.com/rocheck/rocheck/reason"
)

const windowsRoot = "/c/Users/user/project"

func openOnWindows(t *testing.T, w *worldtest.Windows) *world.Project {
	t.Helper()
	project, findings := world.Open(world.Config{System: w.System, Root: windowsRoot, Home: "/c/Users/user"})
	if findings != nil {
		t.Fatal(findings)
	}
	return project
}

func TestNativeName(t *testing.T) {
	project := openOnWindows(t, worldtest.NewWindows(t, ".env", "src/main.go", `out -> C:\Users\user\outside\deep`))
	for name, want := range map[string]reason.Code{
		`.\src\main.go`: "", `c:\USERS\user\project\README.md`: "", `\Users\user\project\src`: "", "/Users/user/project/src": "", `out\..\src`: "",
		`..\..\..\..\Users\user\project\src`: "", "/c/Users/user/project/README.md": reason.OutsideProject, "/dev/null": reason.OutsideProject,
		"/tmp/x": reason.OutsideProject, `..\x`: reason.OutsideProject, `.env\x\..`: reason.SecretFile, "ENV~1": reason.SecretFile,
		".env.": reason.UnresolvedPath, "C:.env": reason.UnresolvedPath, `C:..\x`: reason.UnresolvedPath, `src\CON`: reason.UnresolvedPath,
		`\\server\share\..\x`: reason.CommandNetwork, `\\?\C:\x`: reason.CommandNetwork,
	} {
		var got reason.Code
		if findings := project.CheckRead(windowsRoot, project.NativeName(windowsRoot, name), reason.Span{}); findings != nil {
			got = findings[0].Code
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestNativeSearchTriesScriptsFirst(t *testing.T) {
	w := worldtest.NewWindows(t, `C:\tools\a.exe`, `C:\tools\a.ps1`, `C:\tools\b.CMD`, `C:\tools\c.exe`, "bin/c.bat")
	project := openOnWindows(t, w)
	env := world.ShellEnvironment(w, append(w.Env(), `Path="C:\tools";C:\Users\user\project\bin`))
	for name, want := range map[string]string{"a": "/c/tools/a.ps1", "b": "/c/tools/b.cmd", "c": windowsRoot + "/bin/c.bat", "d": ""} {
		if got, inProject := project.FindNativeProgram(env, windowsRoot, name); got != want || inProject != (name == "c") {
			t.Errorf("%s: got %q, %v, want %q", name, got, inProject, want)
		}
	}
}

func TestWhatMayStandInForAName(t *testing.T) {
	project := openOnWindows(t, worldtest.NewWindows(t,
		"notes.lnk", `tool.exe -> C:\Users\user\x`, "star\uf02a", `share -> //server/share`, `C:\c\Users\user\project\README.md`))
	for _, name := range []string{"notes", "tool", "star*", "share/x", windowsRoot + "/README.md"} {
		if project.CheckRead(windowsRoot, name, reason.Span{}) == nil {
			t.Errorf("%s passes", name)
		}
	}
}
