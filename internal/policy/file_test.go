package policy

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

func decodeOwn(content string) (*Layer, error) {
	l := &Layer{Origin: User, Path: "p.toml"}
	l.decode([]byte(content), Sources{Env: environ.Env{"HOME=/no/home"}, Root: "/no/home/project"})
	return l, l.Fault
}

func TestFaultsNameTheLineAndTheFix(t *testing.T) {
	const myco = "[[command]]\nname = 'myco'\n"
	tests := []struct{ content, want string }{
		{"\npacks = [\n'gh'\n'tmp']", "4: this is not valid TOML"},
		{"packs = ['gh'", "1: this is not valid TOML: array is incomplete; check the quotes"},
		{"packs = [“gh”]", "1: this is not valid TOML: unexpected character U+201C '“'"},
		{"ask = ['a']\nask = []", "2: ask is already set on line 1; merge the two into one"},
		{"ask = ['a']\nAsk = []", `2: unknown key "Ask"; did you mean "ask"?`},
		{"read_roots = []", `1: unknown key "read_roots"; did you mean "read-roots"?`},
		{"secret = []", `1: unknown key "secret"; did you mean "secrets"? (or it may need a newer rocheck)`},
		{"default = 'allow'", `1: unknown key "default"; there are packs, secrets,`},
		{"\"\\u001b[2J\" = 1", `1: unknown key "\x1b[2J"`},
		{"packs = [\n'gh',\n'sysstem']", `3: unknown pack "sysstem"; did you mean "system"?`},
		{"packs = 'gh'", `1: packs takes a list: write packs = ["gh"]`},
		{"packs = [1]", "1: packs takes text"},
		{"log = 'true'", "1: log takes true or false"},
		{"ask = [' ']", "1: ask has an empty text"},
		{"ask = ['git log:*']", `1: "git log:*" is not plain words`},
		{"ask = [" + strings.Repeat("'a',", tomldoc.MostValues) + "]", "1: the file has more than the limit"},
		{"ask = ['" + strings.Repeat("a", longestText+1) + "']", "1: ask has a text longer than the limit"},
		{"ask = " + strings.Repeat("[", largestFile), "1: this is not valid TOML"},
		{"secrets = ['!.env']", "1: \"!.env\" would make an exception"},
		{"secrets = ['[a']", `1: "[a" is not a valid pattern`},
		{"read-tools = ['mcp__db__*']", "1: \"mcp__db__*\" is not the exact name"},

		{"read-roots = ['/']", "1: / would open up the whole home folder"},
		{"read-roots = ['~']", "1: ~ would open up"},
		{"read-roots = ['..']", "1: .. would open up"},
		{"read-roots = ['~/src/../..']", "1: ~/src/../.. would open up"},
		{"read-roots = ['$HOME/src']", "1: $HOME/src is not expanded"},
		{"read-roots = ['~bob/src']", "1: ~bob/src is not expanded"},
		{"read-roots = ['~/src/*']", "1: read-roots takes folders, not patterns"},
		{"scratch = ['build']", "1: the scratch folder build must start with"},
		{"scratch = ['~/.config']", "1: ~/.config would let an agent change /no/home/.config/rocheck"},
		{"scratch = ['~/.local/state/rocheck/trust']", "1: ~/.local/state/rocheck/trust would let an agent change"},

		{"[command]\nname = 'myco'", "1: command takes a list; the heading"},
		{"command = ['myco']", "1: command takes a table"},
		{"[[command]]\nflags = []", "1: this table of command needs the key name"},
		{myco + "ask = ['myco']", "3: ask has become a key of the table on line 1"},
		{myco + myco, "4: myco already has an entry"},
		{"[[command]]\nname = './myco'", "2: name takes a bare program"},
		{"[[command]]\nname = 'myco --version'", "2: name takes a bare program"},
		{myco + "style = 'leeding'", `3: unknown style "leeding"; did you mean "leading"?`},
		{myco + "operands = ['fille...']", `3: unknown kind "fille"; did you mean "file"?`},
		{myco + "operands = ['script']", `3: unknown kind "script"`},
		{myco + "operands = ['program', 'text']", `3: "program" takes all the remaining words`},
		{myco + "flags = ['-json']", `3: "-json" would be read as several flags`},
		{myco + "flags = ['--file FILE']", `3: "--file FILE" is not the spellings of a flag`},
		{myco + "flags = ['--env=prod']", `3: "--env=prod" is not the name of a flag`},
		{myco + "flags = ['--file <file> -x']", `3: "--file <file> -x" must end with its one value`},
		{myco + "flags = ['--run <program>']", `3: unknown kind "program"`},
		{myco + "flags = ['-f']\nforbidden = [{names = '-f', effect = 'writes'}]", "4: -f is already listed on line 3"},
		{myco + "forbidden = [{names = '-f'}]", "3: this table of forbidden needs the key effect"},
		{myco + "forbidden = [{names = '-f push', effect = 'writes'}]", `3: "-f push" mixes flags and subcommands`},
		{myco + "forbidden = [{names = 'push', effect = 'writes'}]\n[[command]]\nname = 'myco push'", "5: myco push is forbidden"},
		{myco + "operands = ['text']\n[[command]]\nname = 'myco status'", "5: myco takes operands, so it cannot have subcommands"},
		{myco + "examples.alow = []", `3: unknown key "alow"; did you mean "allow"?`},

		{"[[command]]\nname = 'sort'\nflags = ['-o <text>']", "2: sort is built in"},
		{"[[command]]\nname = 'sort x'", "2: sort is built in"},
		{"[[command]]\nname = 'CAT'", "2: CAT is built in"},
		{"[[command]]\nname = 'git'", "2: git is built in"},
		{"[[command]]\nname = 'git diff'\nflags = ['--output <text>']", "2: git diff already has an entry"},
		{"[[command]]\nname = 'git diff x'", "2: git diff is built in, and has no subcommands"},
		{"[[command]]\nname = 'git reflog x'", "2: git reflog takes operands"},
		{"[[command]]\nname = 'git push'", "2: git push is forbidden"},
		{"[[command]]\nname = 'git town'\noperands = ['tree']", `3: unknown kind "tree"`},
		{myco + "operands = ['revision']", `3: unknown kind "revision"`},
		{"[[command]]\nname = 'go version'", "2: no policy can let go pass"},
		{"[[command]]\nname = 'python3.13'", "2: no policy can let python3.13 pass"},
		{"[[command]]\nname = 'docker'", "2: no policy can let docker pass"},

		{"[[always]]\nprogram = '/usr/bin/git'\nforms = ['status']", "2: git is built in"},
		{"[[always]]\nprogram = '/usr/bin/make'\nforms = ['test']", "2: no policy can let make pass"},
		{"[[always]]\nprogram = 'mail'\nforms = ['inbox']", "2: program takes the whole path"},
		{"[[always]]\nprogram = '/opt/inbox'", "1: [[always]] needs its forms"},
		{"[[always]]\nprogram = '/opt/inbox'\nforms = ['read <name>']", `3: the form "read <name>" must be plain words`},
		{"[[always]]\nprogram = '/opt/inbox'\nforms = ['read; rm x']", `3: the form "read; rm x" must be plain words`},
	}
	for _, test := range tests {
		if _, err := decodeOwn(test.content); err == nil || !strings.HasPrefix(err.Error(), "p.toml:"+test.want) {
			t.Errorf("%.100q:\n got %.200v\nwant p.toml:%s", test.content, err, test.want)
		}
	}
}

func TestSpellingsOfOnePolicyAgree(t *testing.T) {
	const clean = `ask = ["git log"]
[[command]]
name = "myco lint"
flags = ["-f --file <file>"]
forbidden = [{ names = "--fix", effect = "writes" }]
`
	want, err := decodeOwn(clean)
	if err != nil {
		t.Fatal(err)
	}
	start, _, _ := strings.Cut(clean, "forbidden")
	for name, content := range map[string]string{
		"as Windows saves it": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"as --help spells it": strings.Replace(clean, "-f --file <file>", "-f, --file=<file>", 1),
		"with more spaces":    strings.ReplaceAll(clean, " l", "  l"),
		"with headings":       start + "[[command.forbidden]]\nnames = '--fix'\neffect = 'writes'",
	} {
		got, err := decodeOwn(content)
		if err != nil || !reflect.DeepEqual(got.programs, want.programs) || !reflect.DeepEqual(got.ask, want.ask) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestExtendingLeavesTheTableAlone(t *testing.T) {
	f, err := decodeOwn("[[command]]\nname = 'git stash count'")
	if err != nil {
		t.Fatal(err)
	}
	added := func(git *allowlist.Command) bool {
		return allowlist.Find(allowlist.Find(git.Subcommands, "stash").Subcommands, "count") != nil
	}
	if inPolicy, inTable := added(f.programs[0]), added(allowlist.Lookup("git")); !inPolicy || inTable {
		t.Errorf("in the policy: %v, in the built-in table: %v", inPolicy, inTable)
	}
}

func TestExamplesKnowTheirLines(t *testing.T) {
	f, err := decodeOwn("[[command]]\nname = 'myco'\n[command.examples]\nallow = ['myco']\nask = [\n'myco -x',\n\n'myco y']")
	const want = "[{p.toml 4 myco allow} {p.toml 6 myco -x ask} {p.toml 8 myco y ask}]"
	if got := fmt.Sprint(f.examples); err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

// Decoding never panics, and takes nothing for TOML that the library's own decoder refuses.
func FuzzDecode(f *testing.F) {
	f.Add("packs = ['gh']\nlog = true\n[[always]]\nprogram = '/opt/a'\nforms = ['b <id>']")
	f.Add("[[command]]\nname = 'a b'\nflags = ['-c[=<text>]']\noperands = ['file...']\nexamples.ask = ['a']")
	f.Add("command = [{name = 'w', operands = ['program'], forbidden = [{names = ',', effect = 'runs'}]}]")
	f.Add("[[command]]\nname = 'a'\nexamples = {}\n[command.examples]")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := decodeOwn(content); err != nil || !utf8.ValidString(content) {
			return
		}
		var generic map[string]any
		if err := toml.Unmarshal([]byte(strings.TrimPrefix(content, "\ufeff")), &generic); err != nil {
			t.Errorf("accepted, though the library says: %v", err)
		}
	})
}
