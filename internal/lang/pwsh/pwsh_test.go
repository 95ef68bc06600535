package pwsh_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/lang/pwsh"
	"github.com/rocheck/rocheck/internal/oracle"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world/worldtest"
	"github.com/rocheck/rocheck/reason"
)

// Single verdicts on Linux are tested in corpus/cases.

func TestMain(m *testing.M) {
	pwsh.Confine = func(t *testing.T, dir string, args ...string) {
		t.Helper()
		sandbox, err := oracle.New(t.Context())
		if err == nil {
			err = sandbox.ConfinePowerShell(t.Context(), dir, args...)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	m.Run()
}

func TestOnWindows(t *testing.T) {
	machine := worldtest.NewWindows(t, "src/main.go", "docs/guide.md", ".env", "conf/server.key", `C:\Users\user\outside\notes.txt`,
		`linked/out -> C:\Users\user\outside`, `C:\Windows\System32\expand.exe`)
	for command, want := range map[string]reason.Code{
		`Get-Content .\src\main.go, c:\USERS\user\PROJECT\README.md`:      reason.ReadOnly,
		`cd "C:\Users\user\project\src\"; cat ..\README.md | sort`:        reason.ReadOnly,
		`ls src, docs -Recurse -Filter *.md | Select-String TODO`:         reason.ReadOnly,
		`ls src | % { gc $_.FullName; gc "$env:UserProfile\project\go" }`: reason.ReadOnly,
		`Git.exe -C C:\Users\user\project status --short 2>$null`:         reason.ReadOnly,

		`Get-Content ..\outside\notes.txt`:            reason.OutsideProject,
		`Get-Content \Users\user\outside\notes.txt`:   reason.OutsideProject,
		`Get-Content /c/Users/user/project/README.md`: reason.OutsideProject,
		`Get-Content ~\outside\notes.txt`:             reason.OutsideProject,
		`Get-ChildItem HKCU:\Software`:                reason.OutsideProject,
		`Get-Content C:..\outside\notes.txt`:          reason.UnresolvedPath,
		`Get-Content .env.`:                           reason.UnresolvedPath,
		`Get-Content '.env::$DATA'`:                   reason.UnresolvedPath,
		`Get-Content src\CON`:                         reason.UnresolvedPath,
		`Test-Path \\server\share\notes.txt`:          reason.CommandNetwork,
		`Get-ChildItem \\server\share\*`:              reason.CommandNetwork,
		`Get-Content .env\x\..`:                       reason.SecretFile,
		`Get-Content *\server.key.`:                   reason.UnresolvedPath,
		`Get-Content *\SERVER~1.KEY`:                  reason.UnresolvedPath,
		`Get-Content C:*`:                             reason.UnresolvedPath,
		`Get-Content *env`:                            reason.SecretFile,
		`Get-ChildItem -File | Select-String TOKEN`:   reason.SecretFile,
		`Get-ChildItem -Filter ENV* | Get-Content`:    reason.SecretFile, // by its short name
		`Get-ChildItem -Filter .env.* | Get-Content`:  reason.SecretFile,
		`gi conf | gci -Include *.md | Get-Content`:   reason.SecretFile,  // 5.1 ignores -Include here
		`Get-ChildItem linked -Recurse`:               reason.LinkOutside, // 5.1 follows it
		`git status 2>/dev/null`:                      reason.RedirectWrites,
		`grep TOKEN '.e*'`:                            reason.AmbiguousSyntax,
		`rm README.md`:                                reason.CommandWrites,
		`Get-Content README.md | sc copy.md`:          reason.CommandWrites,
		`expand README.md src\main.go`:                reason.UnknownProgram,
		`bash -c 'cat README.md'`:                     reason.CommandRuns,
		`\usr\bin\cat README.md`:                      reason.ProgramPath,
		`ls -la`:                                      reason.UnknownFlag,
	} {
		verdict := analyzer.Check(machine.Context(t), analyzer.Request{Command: command, Dir: worldtest.Project, Env: machine.Env(), Shell: "PowerShell.exe"})
		if verdict.Code != want {
			t.Errorf("%s: got %v, want %s", command, verdict.Findings, want)
		}
	}
}

func TestArgumentsOfABatchFileAreCode(t *testing.T) {
	machine := worldtest.NewWindows(t, worldtest.Git+`\cmd\npm.cmd`)
	for command, want := range map[string]bool{`npm test 'a&calc'`: true, `.\check.bat '%X%'`: true, `npm test a`: false} {
		verdict := analyzer.Check(machine.Context(t), analyzer.Request{Command: command, Dir: worldtest.Project, Env: machine.Env(), Shell: "pwsh"})
		if verdict.Has(reason.AmbiguousSyntax) != want {
			t.Errorf("%s: got %v", command, verdict.Findings)
		}
	}
}

func TestScIsNotOnlySetContent(t *testing.T) {
	machine := worldtest.NewWindows(t)
	for command, complete := range map[string]bool{"sc delete spooler": false, "Set-Content delete spooler": true} {
		report := analyzer.Analyze(machine.Context(t), analyzer.Request{Command: command, Dir: worldtest.Project, Env: machine.Env(), Shell: "pwsh"})
		if report.Complete != complete {
			t.Errorf("%s: got %+v", command, report.Effects)
		}
	}
}

func TestEffects(t *testing.T) {
	dir := testenv.Tree(t, "a.txt", "b.txt", "src/main.go")
	for command, want := range map[string]string{
		`gc a.txt | Set-Content b.txt`:                     "read a.txt, write b.txt",
		`Remove-Item src -Recurse`:                         "delete src",
		`Move-Item a.txt src`:                              "read a.txt, write src/a.txt, delete a.txt",
		`cd src; 'x' >> ..\log.txt`:                        "read src, write log.txt",
		`New-Item -Type Directory -Path src -Name new/sub`: "write src/new, write src/new/sub",
	} {
		report := analyzer.Analyze(t.Context(), analyzer.Request{Command: command, Dir: dir, Env: []string{}, Shell: "pwsh"})
		var got []string
		for _, e := range report.Effects {
			name, _ := filepath.Rel(dir, e.Target)
			got = append(got, string(e.Op)+" "+name)
		}
		if !report.Complete || strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, complete %t; want %s", command, got, report.Complete, want)
		}
	}
}

func TestLongLineAsksAndKeepsItsEffects(t *testing.T) {
	dir := testenv.Tree(t, "a.txt")
	command := "Write-Output @'\n" + strings.Repeat("a line of text\n", 1000) + "'@\nRemove-Item a.txt"
	report := analyzer.Analyze(t.Context(), analyzer.Request{Command: command, Dir: dir, Env: []string{}, Shell: "pwsh"})
	deletes := slices.ContainsFunc(report.Effects, func(e analyzer.Effect) bool { return e.Op == analyzer.OpDelete })
	if report.Code != reason.TooLong || report.Complete || !deletes {
		t.Errorf("got %+v", report)
	}
}

func TestLimits(t *testing.T) {
	dir := testenv.Tree(t, "a.txt")
	for name, command := range map[string]string{
		"brackets":  strings.Repeat("(", 3000),
		"operators": strings.Repeat("!", 3000),
		"doubling":  "$a = 'x'; " + strings.Repeat("$a = $a + $a; ", 200) + "gc $a",
		"growing":   `$a = 'x'; while ($true) { gc $a; $a = "$a/x" }`,
		"moving":    "while ($true) { cd x }",
	} {
		verdict := analyzer.Check(t.Context(), analyzer.Request{Command: command, Dir: dir, Env: []string{}, Shell: "pwsh"})
		if verdict.Code != reason.TooComplex && verdict.Code != reason.UnknownValue {
			t.Errorf("%s: got %v", name, verdict.Findings)
		}
	}
}

// FuzzPowerShell holds that no line breaks the model, that the effects leave the verdict alone, and that an allow has none but reads.
func FuzzPowerShell(f *testing.F) {
	for _, line := range []string{
		`Get-Content -Path a.txt, src\*.go -Tail 1 2>$null | Select-String "a$($PWD.Path)" && echo 'b''c'`,
		`gci src -Recurse -Filter *.go | ? { $_.Length -gt 1kb } | select Name, @{n='x';e={[int]$_.Name[0]}}`,
		"$a = @'\nx\n'@; foreach ($f in 'a', \"$a\") { if (!$f) { break } else { wc -l $f } }",
		`try { cd src; Copy-Item * .. -Force } catch { ni x -Type File; ren x y; del y -r > out }`,
		`for ($i = 0; $i -lt 2; $i++) { $env:CI = "$i"; & 'cat' -n:1 a,b (Join-Path . a.txt) } # done`,
		"function f { del a.txt | g @x }; throw @'\n;\n'@ && \"`\"\" -as [int]; gc .env",
	} {
		f.Add(line)
	}
	dir := testenv.Tree(f, "a.txt", ".env", "src/main.go")
	f.Fuzz(func(t *testing.T, line string) {
		request := analyzer.Request{Command: line, Dir: dir, Env: []string{}, Shell: "pwsh"}
		report := analyzer.Analyze(t.Context(), request)
		if verdict := analyzer.Check(t.Context(), request); report.Has(reason.InternalError) || !slices.Equal(verdict.Findings, report.Findings) {
			t.Fatalf("Check finds %v, and Analyze %v", verdict.Findings, report.Findings)
		}
		for _, finding := range report.Findings {
			if finding.Start < 0 || finding.Start > finding.End || finding.End > len(line) {
				t.Errorf("%v lies outside the line", finding)
			}
		}
		for _, e := range report.Effects {
			if report.Allowed() && (e.Op != analyzer.OpRead || e.Secret || e.Outside) {
				t.Errorf("it is allowed, and has the effect %+v", e)
			}
		}
	})
}
