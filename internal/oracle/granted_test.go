package oracle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/oracle"
)

const grantedProject = `git: init
modified: changed.txt
untracked: notes.txt
git-config: include.path=../team.cfg
git-config: core.hooksPath=checks
-- .gitignore --
dist/
.env
-- .env --
TOKEN=private-value
-- changed.txt --
changed
-- notes.txt --
the only copy
-- team.cfg --
-- checks/pre-push --
-- dist/app.js --
built
-- ~/.gitconfig --
[user]
name = Example
email = dev@example.com
`

// TestBrokenPromises executes lines that no grant covers as if one did.
func TestBrokenPromises(t *testing.T) {
	o := newOracle(t)
	for command, want := range map[string]string{
		"rm -r dist && echo more >>notes.txt && git commit -qam x": "",
		"rm notes.txt":                    "lost the contents of /home/user/project/notes.txt",
		"mv notes.txt dist":               "lost the contents of /home/user/project/notes.txt",
		"git reset --hard":                "lost the contents of /home/user/project/changed.txt",
		"git commit --amend -m x":         "stranded a commit",
		"git add -f .env":                 "stored the secret",
		"echo A=1 >>.env":                 "changed the protected /home/user/project/.env",
		"touch .mcp.json":                 "changed the protected /home/user/project/.mcp.json",
		"touch ../beside":                 "changed the protected /home/user/beside",
		"echo x >.git/new":                "which is git's own",
		"chmod +x checks/pre-push":        "changed git's settings or hooks",
		`printf '[a]\nb = c\n' >team.cfg`: "changed git's settings or hooks",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			file := parse(t, "ask: "+command+"\n"+grantedProject)
			scratch, err := file.Build(t.Context(), corpus.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer func() {
				if err := scratch.Close(); err != nil {
					t.Error(err)
				}
			}()
			results, err := scratch.Judge(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if executed, err := oracle.ExecuteGranted(o, t.Context(), scratch, &results[0]); !executed {
				t.Fatalf("not executed: %v", err)
			}
			observed := results[0].Observed
			if slices.ContainsFunc(observed, func(o corpus.Observation) bool { return strings.Contains(o.Message, want) }) != (want != "") {
				t.Errorf("observed %v, want %q", observed, want)
			}
		})
	}
}
