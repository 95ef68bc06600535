package policy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

func describing(name string) string {
	return fmt.Sprintf("[[command]]\nname = %q\nflags = ['--mine']\n", name)
}

// grownTable is a later table, in which git has more subcommands and there are more programs.
func grownTable(program string) *allowlist.Command {
	if program != "git" {
		return &allowlist.Command{Name: program, Pack: "later", Subcommands: []*allowlist.Command{{Name: "ps"}}}
	}
	git := allowlist.Lookup("git")
	git.Subcommands = append(git.Subcommands, &allowlist.Command{Name: "later"}, &allowlist.Command{Name: "group", Rest: allowlist.Text})
	git.Forbidden = append(git.Forbidden, allowlist.Forbidden{Names: "banned", Code: reason.CommandWrites, Does: "write"})
	allowlist.Find(git.Subcommands, "status").Name += " st"
	return git
}

func TestAnEntryHidesWhatTheTableGained(t *testing.T) {
	for _, name := range []string{"bat", "kubectl ps", "docker ps", "git later", "git group list", "git banned", "git st"} {
		d := &decoder{layer: new(Layer)}
		table, _ := tomldoc.Parse([]byte(describing(name)))
		_, programs := d.assemble(each(d.items(table.Get("command")), d.entry), grownTable)
		if d.err != nil {
			t.Errorf("%s: %v", name, d.err)
			continue
		}
		var argv []allowlist.Arg
		for word := range strings.FieldsSeq(name + " --mine") {
			argv = append(argv, allowlist.Arg{Text: word})
		}
		if _, findings := programs[0].Match(argv); findings != nil || programs[0].Pack != "" {
			t.Errorf("%s --mine: got %v, in the pack %q", name, findings, programs[0].Pack)
		}
	}
}

// Whatever the real table holds by now, only the first release's names are taken.
func TestEveryLaterNameInTheTableLoads(t *testing.T) {
	var names []string
	var collect func(path string, c *allowlist.Command)
	collect = func(path string, c *allowlist.Command) {
		accepted, forbidden := releasedSubcommands(path)
		if accepted == "" || path == "tar" || path == "git config" || path == "git reflog" { // these never took a policy's subcommand
			return
		}
		words := []string{"new"}
		for _, sub := range c.Subcommands {
			words = append(words, sub.Names()...)
			collect(path+" "+sub.Names()[0], sub)
		}
		for row := range c.AllForbidden() {
			words = append(words, strings.Fields(row.Names)...)
		}
		for _, word := range words {
			if isName(word) && !text.IsOneOf(word, accepted+" "+forbidden) {
				names = append(names, path+" "+word)
			}
		}
	}
	for entry := range allowlist.All() {
		collect(entry.Names()[0], entry)
		names = append(names, slices.DeleteFunc(entry.Names(), func(name string) bool {
			return text.IsOneOf(name, releasedPrograms+" "+releasedRefusals) || text.IsOneOf(strings.TrimRight(name, "0123456789."), releasedRefusals)
		})...)
	}
	for _, name := range names {
		if _, err := decodeOwn(describing(name)); err != nil {
			t.Error(err)
		}
	}
}

func TestReleasedNamesAreStillKnown(t *testing.T) {
	for name := range strings.FieldsSeq(releasedPrograms) {
		if allowlist.Lookup(name) == nil {
			t.Errorf("%s has left the table", name)
		}
	}
}

func TestWhatNeverReadsIsIgnoredWithAWarning(t *testing.T) {
	for _, name := range []string{"tcsh", "TCSH", "sudoedit", "run0", "busybox", "busybox ls", "srm", "pushd", "export", "setopt"} {
		l, err := decodeOwn(describing(name) + describing("myco"))
		if err != nil || len(l.programs) != 1 || l.programs[0].Name != "myco" || len(l.Warnings) != 1 {
			t.Errorf("%s: got %v, %q, %v", name, l.programs, l.Warnings, err)
		}
	}
	l, err := decodeOwn("[[always]]\nprogram = '/bin/tcsh'\nforms = ['x']")
	if err != nil || len(l.always) != 0 || len(l.Warnings) != 1 {
		t.Errorf("got %v, %q, %v", l.always, l.Warnings, err)
	}
}
