//go:build unix

package policy

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

// inProject loads content as a project's policy, and returns it with a way to judge by it.
func inProject(t *testing.T, content string) (*Policy, func(command string) analyzer.Verdict) {
	t.Helper()
	home := testenv.Tree(t, "project/README.md", "project/deploy/tokens/prod.cfg", "project/app/[id]/a.txt")
	sources := Sources{Env: environ.Env{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, Root: home + "/project"}
	write(t, sources.Root+"/"+ProjectFile, content, 0o600)
	p, _ := Load(sources)
	return p, func(command string) analyzer.Verdict {
		return p.Check(t.Context(), analyzer.Request{Command: command, Dir: sources.Root, Root: sources.Root, Env: sources.Env})
	}
}

func TestHabitualSpellingsOfASecretMatch(t *testing.T) {
	for _, entry := range []string{
		`'deploy/tokens'`, `'/deploy/tokens'`, `'/deploy/tokens/'`, `'./deploy/tokens/**'`, `'/deploy'`, `'deploy//tokens'`,
		`' deploy/tokens '`, "'deploy/tokens\u00a0'", `"deploy/tokens\r\n"`, `'deploy/tokens # production'`,
		`'deploy\tokens'`, `"deploy\tokens"`, `'.\deploy\tokens\*.cfg'`, `'deploy\\tokens'`, `'\deploy\tokens'`,
		`'*.x, deploy/tokens'`, `'*.x,*.cfg'`, `'*.x;tokens'`, `'*.x|*.cfg'`, `'*.x *.cfg'`, `"*.x\n*.cfg"`, `'*.{x, cfg}'`,
		`'Read(./deploy/tokens/**)'`, `'Read(/deploy/**)'`, `'Edit(*.x), Read(~/project/deploy)'`, `'"deploy/tokens"'`, `'deploy/**.cfg'`,
	} {
		p, judge := inProject(t, "secrets = ["+entry+"]")
		if got := judge("cat deploy/tokens/prod.cfg"); got.Code != reason.SecretFile || p.Warnings != nil {
			t.Errorf("%s: got %v, %q", entry, got, p.Warnings)
		}
		if got := judge("cat README.md"); !got.Allowed() {
			t.Errorf("%s: another file gets %v", entry, got)
		}
	}
	if _, judge := inProject(t, "secrets = ['app/[id]']"); judge("cat 'app/[id]/a.txt'").Allowed() {
		t.Error("brackets are not also taken as they stand")
	}
}

func TestHabitualSpellingsOfAnAskEntryMatch(t *testing.T) {
	for _, entry := range []string{
		`' wc  -l '`, `'git log, wc'`, `'ls,wc'`, `"ls\nwc"`, `'wc -c, -l, wc -l'`, `'wc:'`, `'wc ...'`, `'wc [FILE]'`,
		`'WC'`, `'wc # slow'`, `'/usr/bin/wc'`, `'wc,'`,
	} {
		_, judge := inProject(t, "ask = ["+entry+"]")
		if got := judge("wc -l README.md"); got.Code != reason.PolicyAsk || !judge("cat README.md").Allowed() {
			t.Errorf("%s: got %v", entry, got)
		}
	}
	for entry, command := range map[string]string{"git-log": "git log", "git log, show": "git show"} {
		if _, judge := inProject(t, "ask = ['"+entry+"']"); !judge(command).Has(reason.PolicyAsk) {
			t.Errorf("%s does not match %s", entry, command)
		}
	}
	if _, judge := inProject(t, "ask = ['cut -f 1,2']"); !judge("cut -f 1 README.md").Allowed() {
		t.Error("the comma in a flag's value made a list")
	}
}

func TestOtherSpellingsGetAWarning(t *testing.T) {
	for _, content := range []string{
		`secrets = ['.*\.pem$']`, `secrets = ['^deploy/']`, `secrets = ['*.(pem|key)']`, `secrets = ['log[[:digit:]]']`,
		`secrets = ['deploy/${ENV}/keys']`, `secrets = ['%USERPROFILE%\keys']`, `secrets = ['C:\keys']`, `secrets = ['glob:*.x']`,
		`secrets = ['Bash(cat x)']`, `secrets = ['Read($HOME/x)']`, `secrets = ['*.x, !a.x']`, `secrets = ['./']`,
		`ask = ['git {log,show}']`, `ask = ['CI=1 make']`, `ask = ['WebFetch']`, `ask = ['Bash: git log']`, `ask = ['cat ~/notes']`,
		`ask = ['!git log']`, `ask = ['mcp__db__query']`,
	} {
		p, judge := inProject(t, content)
		if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], ProjectFile+":1: ") || !judge("ls").Allowed() {
			t.Errorf("%s: got %q, %v", content, p.Warnings, judge("ls"))
		}
	}
}

func TestAFaultKeepsTheRestrictionsOfItsFile(t *testing.T) {
	const secret, ask = "secrets = ['*.cfg']\n", "ask = ['wc']\n"
	for _, content := range []string{
		"newkey = 1\n" + secret + ask,
		secret + "packs = ['later']\n" + ask,
		"packs = ['gh'\n" + secret + ask,
		"secrets = ['', 1, '[a', '!b', '$HOME/c', '*.cfg']\nask = ['a *', 'wc']",
		"secrets = '*.cfg'\nask = 'wc'",
		"secrets = ['*.x']\nask = []\n" + secret + ask,
		"secrets = [\n'*.x'\n'*.cfg'\n]\n" + ask,
		"[[command]]\nname = 'myco'\nexamples.ask = ['cat']\n" + secret + ask,
		"log = true\n" + secret + ask,
	} {
		p, judge := inProject(t, content)
		got := judge("wc deploy/tokens/prod.cfg")
		if !got.Has(reason.SecretFile) || !got.Has(reason.PolicyAsk) || p.Log {
			t.Errorf("%q: got %v, and the log is %v", content, got, p.Log)
		}
		if got := judge("cat README.md"); got.Allowed() || got.Code != reason.PolicyBroken || len(got.Findings) != 1 {
			t.Errorf("%q: a read gets %v", content, got)
		}
	}
}

func TestListsInStringsCannotMultiplyThePatterns(t *testing.T) {
	var items []string
	for i := range 500 {
		items = append(items, fmt.Sprint("k", i))
	}
	p, _ := inProject(t, "secrets = ["+strings.Repeat("'"+strings.Join(items, ",")+"',", 100)+"]")
	if got := len(p.Rules.Secrets); got < tomldoc.MostValues || got > 2*tomldoc.MostValues || len(p.Warnings) != mostWarnings {
		t.Errorf("there are %d patterns and %d warnings", got, len(p.Warnings))
	}
}
