package nettools_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/nettools"
)

func TestMessages(t *testing.T) {
	req := effecttest.Project(t)
	for command, want := range map[string]*effect.Message{
		"curl -X POST -H 'A: b' -d hello -F f=@a.png https://example.com/up": {To: "https://example.com/up", Text: "hello", Files: []string{"a.png"}},
		"curl -sT a.txt --url=https://example.com":                           {To: "https://example.com", Files: []string{"a.txt"}},
		"curl -sdhello example.org https://example.com":                      {To: "example.org, https://example.com", Text: "hello"},
		"curl -X DELETE example.com/1":                                       {To: "example.com/1"},
		"ls | curl -d @- example.com":                                        {To: "example.com", Text: "(its standard input)"},
		"curl --json @- example.com <<<'{}'":                                 {To: "example.com", Text: "{}"},
		"wget --post-file a.txt example.com":                                 {To: "example.com", Files: []string{"a.txt"}},
		"scp -P 22 a.txt b.txt host:/srv":                                    {To: "host:/srv", Files: []string{"a.txt", "b.txt"}},
		"ssh -p 22 host ls -l":                                               {To: "host", Text: "ls -l"},
		"nc -w 1 example.com 80 <README.md":                                  {To: "example.com", Files: []string{"README.md"}},
		"mail -s Hi a@example.com b@example.com <README.md":                  {To: "a@example.com, b@example.com", Text: "Hi", Files: []string{"README.md"}},
		"gh issue create --title Bug --body-file notes.md":                   {To: "the code host: issue create", Text: "Bug", Files: []string{"notes.md"}},
		"gh gist create README.md":                                           {To: "the code host: gist create README.md", Files: []string{"README.md"}},
		"gh api repos/a/b/issues -f title=A -F body=@notes.md":               {To: "the code host: api repos/a/b/issues", Text: "title=A", Files: []string{"notes.md"}},
		"gh api -X DELETE repos/a/b":                                         {To: "the code host: api repos/a/b"},
		"gh secret set KEY <README.md":                                       {To: "the code host: secret set KEY", Files: []string{"README.md"}},
		"glab mr create -t Fix":                                              {To: "the code host: mr create", Text: "Fix"},
		"cargo publish":                                                      {To: "the package registry: publish"},
		"http POST https://example.com/a":                                    {To: "https://example.com/a"},

		"curl -X GET -H 'A: b' example.com": nil, "curl -G -d q=1 example.com": nil, "wget example.com": nil,
		"scp host:a.txt .": nil, "rsync -an . host:": nil, "gh pr list": nil, "gh secret list": nil, "gh run download 1": nil, "ping -c 1 example.com": nil,
	} {
		req.Command = command
		var got *effect.Message
		for _, e := range effect.Of(analyzer.Analyze(t.Context(), req)).Effects {
			if e.Message != nil {
				got = e.Message
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: sends %+v, want %+v", command, got, want)
		}
	}
}

func TestPublishNamesThePackage(t *testing.T) {
	req := effecttest.Project(t)
	for name, content := range map[string]string{
		"package.json": `{"name":"@me/shop","publishConfig":{"registry":"https://npm.example.com"}}`,
		"Cargo.toml":   "[package]\nname = 'till'",
	} {
		if err := os.WriteFile(filepath.Join(req.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		"npm publish --access public":        "the package registry https://npm.example.com: the package @me/shop",
		"cargo publish --allow-dirty":        "the package registry: the package till",
		"npm publish other.tgz":              "the package registry: publish other.tgz",
		"cargo publish -p other":             "the package registry: publish other",
		"echo {} >package.json; npm publish": "the package registry: publish",
	} {
		req.Command = command
		effects := effect.Of(analyzer.Analyze(t.Context(), req)).Effects
		if !slices.ContainsFunc(effects, func(e effect.Effect) bool { return e.Message != nil && e.Message.To == want }) {
			t.Errorf("%s does not send to %s", command, want)
		}
	}
}

func TestIsLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "LOCALHOST.": true, "app.localhost": true, "127.0.0.1": true, "127.8.0.1": true, "::1": true, "0.0.0.0": true,
		"": false, "localhost.example.com": false, "127.0.0.1.example.com": false, "notlocalhost": false, "10.0.0.1": false,
	} {
		if got := nettools.IsLoopback(host); got != want {
			t.Errorf("%q: got %v", host, got)
		}
	}
}
