package rocheck_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rocheck/rocheck/reason"
)

// TestExplainExamples runs what `rocheck explain` prints. Each example becomes a
// script: a small project, the set-up that its Given names, and `rocheck check`.
func TestExplainExamples(t *testing.T) {
	dir := t.TempDir()
	for _, info := range reason.All() {
		for side, example := range map[string]reason.Example{"asks": info.Asks, "passes": info.Passes} {
			if side == "asks" && (info.Code == reason.ReadOnly || info.Code == reason.InternalError) {
				continue // the code of an allow, and the one that no input should cause
			}
			if side == "passes" && strings.HasPrefix(string(info.Code), "rule-") {
				continue // lint's codes have only what gets them
			}
			script, err := exampleScript(example, info.Code, side == "asks")
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, string(info.Code)+"-"+side+".txtar"), []byte(script), 0o600)
			}
			if err != nil {
				t.Errorf("%s %s: %v", info.Code, side, err)
			}
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:   dir,
		Setup: isolate,
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"needs": needs, "status": status},
	})
}

func TestExampleWithNoSetUpFails(t *testing.T) {
	for _, example := range []reason.Example{{}, {Command: "ls", Given: "something new"}} {
		if _, err := exampleScript(example, reason.SecretFile, true); err == nil {
			t.Errorf("%+v counts as runnable", example)
		}
	}
}

func exampleScript(example reason.Example, code reason.Code, asks bool) (string, error) {
	if files, lints := lintedFiles(example.Given); lints {
		return fmt.Sprintf("needs git git\ncd project\nexec sh -c 'rocheck lint || true'\nstdout '\\[%s\\]'\n", code) + exampleProject + files, nil
	}
	given, known := circumstances()[example.Given]
	if given.arguments == "" && example.Command != "" {
		given.arguments = "COMMAND"
	}
	if !known || given.arguments == "" {
		return "", fmt.Errorf("cannot run %+v: give it a command, and add its Given to circumstances", example)
	}
	script := "cd project\n"
	if strings.HasPrefix(example.Command, "git ") || strings.Contains(given.setUp, "exec git ") {
		script += "needs git git\nexec git init -q\nexec git add .\nexec git commit -qm Start\n"
	}
	arguments := strings.Replace(given.arguments, "COMMAND", "'"+strings.ReplaceAll(example.Command, "'", "''")+"'", 1)
	if given.guards {
		script += fmt.Sprintf("%s\nexec sh -c 'rocheck check --as-hook --json \"$0\" || true' %s\nstdout '\"outcome\"'\n", given.setUp, arguments)
		if !asks {
			return script + "! stdout '\"prompt\"'\n" + exampleProject + given.files, nil
		}
		return script + fmt.Sprintf("stdout '\"prompt\".*%s'\n", code) + exampleProject + given.files, nil
	}
	status, want := 0, `"decision":"allow"`
	switch {
	case asks && given.anyFinding:
		status, want = 1, fmt.Sprintf(`"code":%q`, code)
	case asks:
		status, want = cmp.Or(given.askStatus, 1), fmt.Sprintf(`"decision":"ask","code":%q`, code)
	}
	script += fmt.Sprintf("%s\nstatus %d rocheck check --json %s\nstdout '%s'\n", given.setUp, status, arguments, want)
	return script + exampleProject + given.files, nil
}

// lintedFiles makes the Given of one of lint's codes true.
func lintedFiles(given string) (files string, known bool) {
	const settings, policy = "-- project/.claude/settings.json --\n", "-- home/.config/rocheck/policy.toml --\n"
	if line, found := strings.CutPrefix(given, "your policy has "); found {
		return policy + line + "\n", true
	}
	rules, found := strings.CutPrefix(given, "the agent's settings allow ")
	if !found {
		return settings + `{"permissions": {},}` + "\n", given == "Claude Code's settings have a trailing comma"
	}
	rules, accepted := strings.CutSuffix(rules, ", and your policy accepts that")
	if accepted {
		files = policy + fmt.Sprintf("[[accept]]\nrule = %q\nreason = 'Reviewed.'\n", rules)
	}
	return files + settings + `{"permissions": {"allow": ["` + strings.ReplaceAll(rules, " and ", `", "`) + `"]}}` + "\n", true
}

const exampleProject = `-- project/README.md --
hello
-- project/go.mod --
module demo
-- project/data.csv --
a,b
-- project/src/main.go --
package main
-- project/docs/guide.md --
TODO
-- elsewhere/notes.txt --
TODO
`

// A circumstance makes an example's Given true.
type circumstance struct {
	setUp      string // lines of the script
	files      string // further files of its archive
	arguments  string // of check, if more than COMMAND, which stands for the example's
	askStatus  int    // of check, if not 1
	anyFinding bool   // the code only ever follows another
	guards     bool   // the code is the guard's: one example prompts, and the other is quiet
}

func circumstances() map[string]circumstance {
	policy := func(line string) string { return "-- home/.config/rocheck/policy.toml --\n" + line + "\n" }
	guard := func(class string) circumstance {
		return circumstance{files: policy(`guard = ["` + class + `"]`), guards: true}
	}
	setting := func(pair string) circumstance { return circumstance{setUp: "exec git config " + pair} }
	batch := func(line, files string) circumstance {
		return circumstance{setUp: "stdin ../line", files: "-- line --\n" + line + "\n" + files, arguments: "--batch", askStatus: 2}
	}
	return map[string]circumstance{
		"":                            {},
		`packs = ["gh"]`:              {files: policy(`packs = ["gh"]`)},
		`ask = ["git log"]`:           {files: policy(`ask = ["git log"]`)},
		"--shell fish":                {arguments: "--shell fish COMMAND"},
		"--shell zsh":                 {arguments: "--shell zsh COMMAND"},
		"--profile strict":            {arguments: "--profile strict COMMAND"},
		"4,097 bytes in all":          {arguments: "'" + ("cat" + strings.Repeat(" go.mod", 600))[:4097] + "'"},
		"CDPATH is set":               {setUp: "env CDPATH=$WORK/elsewhere"},
		`the line {"cmd": "ls"}`:      batch(`{"cmd": "ls"}`, ""),
		`the line {"command": "ls"}`:  batch(`{"command": "ls"}`, ""),
		"the root is the home folder": {setUp: "env HOME=$WORK/project"},
		"the project holds a .env":    {files: "-- project/.env --\nTOKEN=1\n"},
		"loop is a link to itself":    {setUp: "symlink loop -> loop"},

		`[[deny]] has command = "git log --patch"`: {files: policy("[[deny]]\ncommand = 'git log --patch'")},

		`guard = ["irreversible"]`: guard("irreversible"),
		`guard = ["secrets"]`:      guard("secrets"),
		`guard = ["system"]`:       guard("system"),
		`guard = ["sends"]`:        guard("sends"),

		`guard = ["irreversible"], and README.md has an edit`: {setUp: "cp data.csv README.md", files: guard("irreversible").files, guards: true},
		`guard = ["secrets"], and the project holds a .env`:   {files: guard("secrets").files + "-- project/.env --\nTOKEN=1\n", guards: true},

		"docs/shared is a link to a folder outside": {setUp: "symlink docs/shared -> ../../elsewhere"},
		"four links in the root lead back to it":    {setUp: "symlink a -> .\nsymlink b -> .\nsymlink c -> .\nsymlink d -> ."},
		"PATH starts with the project's bin folder, which holds a wc": {
			setUp: "chmod 755 bin/wc\nenv PATH=$WORK/project/bin:$PATH", files: "-- project/bin/wc --\n",
		},
		"any line of a batch, while .rocheck.toml has an unknown key": batch(`{"command": "ls"}`, "-- project/.rocheck.toml --\nfuture-key = true\n"),
		"a command asks, and .rocheck.toml is new or has changed": {
			files: "-- project/.rocheck.toml --\npacks = [\"gh\"]\n", arguments: "'gh pr list'", anyFinding: true,
		},

		"diff.external is set":          setting("diff.external ./differ"),
		"trace2.eventTarget is set":     setting("--global trace2.eventTarget $WORK/trace"),
		"remote.origin.promisor is set": setting("remote.origin.promisor true"),
		"log.showSignature is true":     setting("log.showSignature true"),
		"ce01362 is the id of a file":   {setUp: "exec git rev-parse HEAD:README.md\nstdout ^ce01362"},
		"the last commit adds .env":     {setUp: "cp data.csv .env\nexec git add .env\nexec git commit -qm Add"},
		".git/config is broken":         {setUp: "exec git status\ncp ../broken .git/config", files: "-- broken --\n[core\n"},

		`diff.external is set, and packs = ["git-precise"]`: {setUp: "exec git config diff.external ./differ", files: policy(`packs = ["git-precise"]`)},
		"the address of origin holds a password":            setting("remote.origin.url https://me:hunter2@example.com/r.git"),
		"a post-index-change hook is installed": {
			setUp: "mkdir .git/hooks\ncp data.csv .git/hooks/post-index-change\nchmod 755 .git/hooks/post-index-change",
		},
		"the repository has a submodule": {
			setUp: "exec git clone -q . ../lib\nexec git -c protocol.file.allow=always submodule add -q $WORK/lib\nexec git commit -qm Add",
		},
		"docs/.git is a file that points at a repository outside": {setUp: "exec git init -q --separate-git-dir $WORK/other docs"},
	}
}
