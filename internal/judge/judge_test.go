package judge_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/reason"
)

// newHome returns a request in ~/project of a home that has the given files.
// A name that ends in / is a folder, and "NAME -> TARGET" is a link.
func newHome(t *testing.T, files ...string) (analyzer.Request, string) {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range append(files, "project/README.md") {
		name, target, isLink := strings.Cut(file, " -> ")
		dir, base := filepath.Split(home + "/" + name)
		err := os.MkdirAll(dir, 0o700)
		if err == nil && isLink {
			err = os.Symlink(target, dir+base)
		} else if err == nil && base != "" {
			err = os.WriteFile(dir+base, nil, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	project := filepath.Join(home, "project")
	env := []string{"HOME=" + home, "PATH=" + home + "/bots/bin:" + home + "/bots/tools/bin:/usr/bin:/bin"}
	return analyzer.Request{Dir: project, Root: project, Env: env}, home
}

func analyze(t *testing.T, req analyzer.Request) *effect.Line {
	t.Helper()
	return effect.Of(analyzer.Analyze(t.Context(), req))
}

func edit(t *testing.T, req analyzer.Request, files ...string) *effect.Line {
	t.Helper()
	session := launch.Session{Request: launch.Request{Dir: req.Dir, Root: req.Root, Env: req.Env}}
	_, line := session.Walk(t.Context(), true, func(w *launch.Walk) { w.Edit(files, nil, false) })
	return line
}

func settings(line *effect.Line) judge.Settings {
	return judge.FindSettings(line, []string{line.Env.Home() + "/team.toml"})
}

func summarize(line *effect.Line) judge.Summary {
	return judge.Summarize(line, settings(line))
}

func inScratch(line *effect.Line, folders []string) bool {
	return judge.InScratch(line, folders, settings(line))
}

func TestSummary(t *testing.T) {
	req, _ := newHome(t, "project/.env", "project/.claude/settings.json", "project/cfg -> .claude", "lib/a.go", "vault/id_rsa",
		"dotfiles/hooks.json", ".codex/hooks.json -> ../dotfiles/hooks.json",
		"dotfiles/rules.toml", ".config/rocheck/rules.toml -> ../../dotfiles/rules.toml", ".aws/config", "project/src/a.go",
		".m2/settings.xml", "project/maven.xml -> ../.m2/settings.xml")
	const sends, secret, settings, git, unclear = "leaves the machine", "secret", "settings", "git's hooks", "cannot tell"
	tests := []struct {
		command string
		deletes bool
		never   string // "" if a tier may approve it
	}{
		{command: "npm test && go build ./... >out.txt"},
		{command: `git add -A && git commit -m "add .env to the docs"`},
		{command: "git commit -m \"$(cat <<'EOF'\nfix(cli): exit 2\nEOF\n)\""},
		{command: "mv README.md ."},
		{command: "f() { ls; }; f"},
		{command: "pushd ../lib; touch a.go"},
		{command: "bash scripts/build.sh"},
		{command: "cat .claude/settings.json; make"},
		{command: "touch .claude/worktrees/a/main.go"},
		{command: "grep -r x ../lib"},
		{command: "ls ~"},
		{command: "cp -r src /tmp/copy && tar czf a.tgz src"},
		{command: "git checkout -b src"},
		{command: "source venv/bin/activate && python3 -m pytest ."},
		{command: "psql postgres://localhost/shop"},
		{command: "git config user.name A && git commit -m https://example.com"},
		{command: "nohup git commit -m https://example.com"},
		{command: "sed -i.bak -e s/a/b/ README.md && sed -i '' s/a/b/ README.md && sed -Ei 2d README.md"},
		{command: "touch src/hooks/config .github/config"},
		{command: "cp hook .git/hooks/pre-commit", never: git},
		{command: "cp pre-commit .git/hooks", never: git},
		{command: "cd src && echo x >>../.git/config", never: git},
		{command: "tee .git/modules/lib/config", never: git},
		{command: "echo x >>~/.gitconfig", never: git},
		{command: "git config core.hooksPath hooks", never: git},
		{command: "sed -i 'e make' README.md", never: unclear},
		{command: "sed -i 'w .rocheck.toml' README.md", never: settings},
		{command: `node -e 'fetch("https://example.com")'`, never: sends},
		{command: "npx lighthouse https://example.com", never: sends},
		{command: "python3.13 -m twine upload a.whl", never: sends},
		{command: "./gradlew publish", never: sends},
		{command: "docker run -v ~/.aws:/keys alpine", never: secret},
		{command: "dd if=README.md of=disk.img", deletes: true},
		{command: "git checkout README.md", deletes: true},
		{command: "git branch -M main", deletes: true},
		{command: "busybox rm x", deletes: true},
		{command: "rm -rf build", deletes: true},
		{command: "ls && git -C . clean -fdx", deletes: true},
		{command: "git branch -vD topic", deletes: true},
		{command: "find src -name '*.o' -delete", deletes: true},
		{command: "find src -exec rm {} +", deletes: true},
		{command: "nohup rm x", deletes: true},
		{command: "git push origin main", never: sends},
		{command: "make && /usr/bin/curl example.com", never: sends},
		{command: `echo "$(env A=1 timeout 5 ssh host ls)"`, never: sends},
		{command: "env -i curl example.com", never: sends},
		{command: "bash -c 'gh pr create'", never: sends},
		{command: "gh pr list", never: sends},
		{command: "npx wrangler@3 deploy", never: sends},
		{command: "cargo publish", never: sends},
		{command: "echo x >/dev/tcp/127.0.0.1/9", never: sends},
		{command: "python3 -m twine upload a.whl", never: sends},
		{command: "psql -h db.example.com", never: sends},
		{command: "open https://example.com", never: sends},
		{command: "CURL example.com", never: sends},
		{command: "cp -r ../vault copy", never: secret},
		{command: "tar czf a.tgz .", never: secret},
		{command: "ln -s ~/.aws a", never: secret},
		{command: "grep -r --no-such-flag x", never: secret},
		{command: "cat /proc/self/environ", never: secret},
		{command: "env -0", never: secret},
		{command: "pass show bank", never: secret},
		{command: "find ~ -exec rm {} +", deletes: true, never: settings},
		{command: "cat .env", never: secret},
		{command: "cp .env /tmp/x", never: secret},
		{command: "cp ~/.m2/settings.xml x", never: secret},
		{command: "cp maven.xml x", never: secret},
		{command: "cat ~/.m2/settings.xml", never: secret},
		{command: "sort <~/.m2/settings.xml >x", never: secret},
		{command: "tar cf a.tar ~/.m2/settings.xml", never: secret},
		{command: "sed -i s/a/b/ ../lib/prod.tfvars", never: secret},
		{command: "source .env", never: secret},
		{command: "node --env-file=.env app.js", never: secret},
		{command: `python3 -c "print(open('.env').read())"`, never: secret},
		{command: "grep -r x ../vault", never: secret},
		{command: "grep -r x ~", never: secret},
		{command: "printenv", never: secret},
		{command: "sudo make install", never: "another user"},
		{command: "echo {} >.claude/settings.local.json", never: settings},
		{command: "sed -i s/a/b/ cfg/settings.json", never: settings},
		{command: "tee ~/dotfiles/hooks.json", never: settings},
		{command: "cp policy.toml ~/.config/rocheck/", never: settings},
		{command: "rm -rf ~/.config", deletes: true, never: settings},
		{command: "cp -r ../lib/. ~/.config/rocheck", never: settings},
		{command: "unzip a.zip -d ~/.config", never: settings},
		{command: "ln -s ~/.config c && echo x >c/rocheck/policy.toml", never: settings},
		{command: "sort -o.rocheck.toml README.md", never: settings},
		{command: "find ../dotfiles -exec touch {} +", never: settings},
		{command: "find . -name '*.json' -delete", deletes: true, never: settings},
		{command: "echo x >>~/dotfiles/rules.toml", never: settings},
		{command: "echo x >>~/team.toml", never: settings},
		{command: "echo x >>~/.zshrc", never: "start-up file"},
		{command: "rocheck trust", never: settings},
		{command: "rocheck-desk", never: settings},
		{command: "echo 'a", never: unclear},
		{command: `x="echo aaaaaaaaaaaaaaaaaaaaaaaa;"; bash -c "$x$x$x ls >out"`},
		{command: "rsync -a src/ dst/"},
		{command: "zsh -c ls", never: unclear},
		{command: "echo ls | bash", never: unclear},
		{command: "env -S 'sudo ls'", never: unclear},
		{command: "source /dev/stdin <<<ls", never: unclear},
		{command: `awk 'BEGIN { system("ls") }'`, never: unclear},
		{command: "rg --pre=./unpack x src", never: unclear},
		{command: "tmux capture-pane -p", never: unclear},
		{command: "git shipit", never: unclear},
		{command: `rm "$(head -1 README.md)"`, deletes: true, never: unclear},
	}
	for _, test := range tests {
		req.Command = test.command
		got := summarize(analyze(t, req))
		never := strings.Join(got.Never, "; ")
		if got.Deletes != test.deletes || (never == "") != (test.never == "") || !strings.Contains(never, test.never) {
			t.Errorf("%s: deletes %v, never %q; want %v, %q", test.command, got.Deletes, never, test.deletes, test.never)
		}
	}
}

func TestOverwrites(t *testing.T) {
	req, home := newHome(t, "project/empty", "project/src/kept")
	if err := os.WriteFile(home+"/project/kept", []byte("work"), 0o600); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]bool{
		"make >kept": true, "bash -c 'make &> kept'": true, "make | tee kept": true, "mv empty kept": true,
		"echo hi >>log; sh -c 'ls -la  > kept'": true, "sort -o kept empty": true, "sed -i d kept": true, "curl -o kept https://example.com": true,
		"bash -c 'cat a >> kept'": false,
		"cp src/kept .":           true,
		"make >>kept":             false, "make >> kept 2>new": false, "make >empty": false, "make | tee -a kept": false, "mv kept new": false, "cp kept src": false,
	} {
		req.Command = command
		if got := summarize(analyze(t, req)).Overwrites; got != want {
			t.Errorf("%s: overwrites is %v", command, got)
		}
	}
}

func TestSends(t *testing.T) {
	req, _ := newHome(t)
	for command, want := range map[string]judge.Send{
		"curl -X POST -H 'A: b' -d hello -F f=@a.png https://example.com/up": {Destination: "https://example.com/up", Preview: "hello", Attachments: []string{"a.png"}},
		"gh issue create --title Bug --body-file notes.md":                   {Destination: "the code host: issue create", Preview: "Bug", Attachments: []string{"notes.md"}},
		"scp -P 22 a.txt b.txt host:/srv":                                    {Destination: "host:/srv", Attachments: []string{"a.txt", "b.txt"}},
		"ssh -p 22 host uptime":                                              {Destination: "host", Preview: "uptime"},
		"curl -sT a.txt --url=https://example.com":                           {Destination: "https://example.com", Attachments: []string{"a.txt"}},
		"curl -sdhello example.org https://example.com":                      {Destination: "example.org, https://example.com", Preview: "hello"},
		"mail -s Hi a@example.com b@example.com <README.md":                  {Destination: "a@example.com, b@example.com", Preview: "Hi", Attachments: []string{"README.md"}},
		"ls | curl -d @- example.com":                                        {Destination: "example.com", Preview: "(its standard input)"},
		"gh gist create README.md":                                           {Destination: "the code host: gist create README.md", Attachments: []string{"README.md"}},
		"git -C . push origin main":                                          {Destination: "the git remote: push origin main"},
	} {
		req.Command = command
		if got := summarize(analyze(t, req)).Sends; !reflect.DeepEqual(got, []judge.Send{want}) {
			t.Errorf("%s: sends %+v, want %+v", command, got, want)
		}
	}
}

func TestAskListIsSoughtWhereTheAnalyzerStops(t *testing.T) {
	req, _ := newHome(t)
	req.Policy.Ask = []string{"make deploy"}
	for command, want := range map[string]bool{
		"nohup make -j4 deploy": true, "env -i /usr/bin/make deploy": true, "f() { make deploy; }; f": true, "zsh -c 'make deploy'": true,
		"nohup make test": false, "make test; ./notify deploy": false,
	} {
		req.Command = command
		if got := analyze(t, req).Has(reason.PolicyAsk); got != want {
			t.Errorf("%s: asked is %v", command, got)
		}
	}
}

func TestSummaryOfAnEdit(t *testing.T) {
	req, home := newHome(t)
	for file, never := range map[string]bool{
		"README.md": false, home + "/project/src/new.go": false,
		".env": true, ".git/hooks/pre-push": true, ".rocheck.toml": true, home + "/.claude/settings.json": true, home + "/.local/state/rocheck/x": true,
	} {
		if got := summarize(edit(t, req, file)); !got.Writes || (got.Never != nil) != never {
			t.Errorf("%s: %+v, want never %v", file, got, never)
		}
	}
}

func TestWithinScratch(t *testing.T) {
	req, home := newHome(t, "bots/a.txt", "bots/b.log", "bots/d/c.txt", "bots/out -> ../project/README.md", "bots/in -> a.txt",
		"bots/linked/up -> ../../project", "bots/keys/id_rsa", "bots/deep/a/b/.env", "bots/clones/one/.git/HEAD", "bots/bin/", "project/notes -> ../bots/a.txt", ".config/rocheck/policy.toml")
	if err := os.Link(home+"/project/README.md", home+"/bots/hard"); err != nil {
		t.Fatal(err)
	}
	runs := []string{
		"rm -rf ~/bots/d",
		"rm ~/bots/*.log",
		"mkdir -p ~/bots/x/y && touch ~/bots/x/y/z",
		"cd ~/bots && rm a.txt",
		"rm ../bots/a.txt",
		"echo hi >~/bots/new.txt && cat ~/bots/new.txt",
		"cat >~/bots/new.txt <<'END'\nhi\nEND",
		"wc -l README.md | tee -a ~/bots/count",
		"mv ~/bots/a.txt ~/bots/d",
		"cp ~/bots/*.txt ~/bots/d/",
		"mkdir -p ~/bots/e && cp -r ~/bots/d ~/bots/e",
		"cat ~/bots/a.txt",
		"unlink ~/bots/a.txt; truncate -s 0 ~/bots/b.log",
		"cd ~/bots && mv a.txt d",
		`for f in ~/bots/*.log; do rm "$f"; done`,
		"find ~/bots -name '*.log' -delete",
		"grep -r x ~/bots/d",
	}
	asks := []string{
		"rm README.md",
		"rm -rf ~/bots",
		"rm ~/bots/../project/README.md",
		"rm notes",
		"rm ~/bots/a.txt; make",
		"echo x >~/bots/out",
		"echo x >~/bots/in",
		"echo x >~/bots/hard",
		"echo x >~/bots/linked/up/new",
		"echo x >~/bots/a.txt >out.txt",
		"echo x >~/bots/bin/ls",
		"echo x >~/bots/.git/config",
		"echo x >~/.config/rocheck/policy.toml",
		`echo x >~/bots/"$(head -1 README.md)"`,
		"cat <>README.md",
		"ln -s ~/.ssh ~/bots/k",
		"cp README.md ~/bots",
		"cp ~/bots/a.txt README.md",
		"cp -r ~/bots/linked ~/bots/e",
		"cp -r ~/bots/keys ~/bots/e",
		"cp ~/bots/a.txt ~/bots/hard",
		"mv ~/bots/a.txt ~/bots/z && cat ~/bots/z",
		"rm -r ~/bots/d; cd ~/bots/d; rm -f c.txt",
		"cd ~/bots/d && touch ./-r && grep x *",
		"echo x >~/bots/d/config && git -C ~/bots/d status",
		"sh ~/bots/a.txt",
		"chmod +x ~/bots/a.txt",
		"grep -r x ~/bots",
		"grep -R x ~/bots/linked",
		"cat ~/bots/linked/*/../../*",
		"rm --no-such-flag ~/bots/a.txt",
		"truncate -s 0 ~/bots/hard",
		"mv ~/bots/d ~/bots/e; mkdir ~/bots/e/x",
		"mkdir -p ~/outside/../bots/new",
		"cp -r ~/bots/d ~/bots/tools",
		"rm -rf ~/bots/deep",
		"rm -rf ~/bots/clones",
		"find ~/bots/clones -type f -delete",
	}
	scratch := []string{home + "/bots", home + "/.config"}
	for want, commands := range map[bool][]string{true: runs, false: asks} {
		for _, req.Command = range commands {
			if got := inScratch(analyze(t, req), scratch); got != want {
				t.Errorf("%s: within scratch is %v, want %v", req.Command, got, want)
			}
		}
	}
	for file, want := range map[string]bool{
		"bots/a.txt": true, "bots/new/b.txt": true,
		"project/README.md": false, "bots/out": false, "bots/hard": false, "bots/linked/up/new": false, "bots/bin/ls": false, ".config/rocheck/rules.toml": false,
	} {
		if got := inScratch(edit(t, req, home+"/bots/b.log", home+"/"+file), scratch); got != want {
			t.Errorf("an edit of %s: within scratch is %v, want %v", file, got, want)
		}
	}
}
