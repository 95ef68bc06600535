package reach_test

import (
	"math/rand/v2"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

// A referee is a real tool, with the pieces that its random command lines are made of.
type referee struct {
	entry    string // in the table
	runs     string // the program and its leading arguments
	pkg      string
	operands []string
	flags    []string
}

func referees() []referee {
	grepOperands := []string{"-l X .", "-l X src", "-l X src/ a.go", "-rl X .", "-rl X src", "-Rl X ."}
	grepFlags := []string{
		"-r", "-n", "-2", "-d recurse", "--include=*.go", "--include=*.md", "--include=.*", "--include=*src*", "--include=src/*",
		"--include=**/*.md", "--include=[a-b]*", "--exclude=*.go", "--exclude=b*", "--exclude=src/b.go", "--exclude=*",
		"--exclude=!a.go", "--exclude=.?id*", "--exclude-dir=sub", "--exclude-dir=s*", "--exclude-dir=src/", "--exclude-dir=!sub",
	}
	findOperands := []string{".", "src", "src/", "lib", "-L .", "-L -P .", "-H lib", "a.go src/sub"}
	findFlags := []string{
		"-name *.go", "-name src", "-name .*", "-iname B*", "-path ./src*", "-path */sub/*", "-ipath SRC/*", "-type f", "-type d", "-type l",
		"! -name a*", "! -type d", "-o -name *.md", "-o -print", "-name sub -prune", "-name src -prune -o -type f", "-type d -prune -o -print",
		"-size -9", "! -mtime +9", "-print", "( -name lib -o -name sub )", "-maxdepth 1", "-mindepth 2", "-depth",
	}
	return []referee{
		{"grep", "grep", "grep", grepOperands, grepFlags},
		{"grep", "ugrep -G --hidden", "ugrep", grepOperands, grepFlags},
		{"grep", "busybox grep", "busybox", grepOperands, []string{"-r", "-R", "-n"}},
		{"find", "find", "findutils", findOperands, append(findFlags, "-true , -name a.go")},
		{"find", "bfs", "bfs", findOperands, append(findFlags, "-true , -name a.go")},
		{"find", "busybox find", "busybox", findOperands, findFlags},
		{"rg", "rg", "ripgrep", []string{"-l X .", "-l X src a.go", "--files"}, []string{"-L", "-uu", "-g *.go", "-g !sub", "-t md", "--max-depth 1"}},
		{"ls", "ls", "coreutils", []string{"", "src", "lib", "a.go"}, []string{"-a", "-A", "-d", "-t", "-L"}},
	}
}

func (r referee) arguments(random *rand.Rand) string {
	var flags []string
	for range random.IntN(5) {
		flags = append(flags, r.flags[random.IntN(len(r.flags))])
	}
	operands := r.operands[random.IntN(len(r.operands))]
	if r.entry == "find" {
		return operands + " " + strings.Join(flags, " ")
	}
	return strings.Join(flags, " ") + " " + operands
}

// Every file matches the search, so what grep -l prints is what it opened.
func TestPrintedCoversWhatToolsPrint(t *testing.T) {
	dir := testenv.Tree(t, "a.go", "B.md", ".hidden", "src/b.go", "src/.hidden", "src/sub/a.md", "src/sub/c.go", "lib -> src/sub", "src/link.md -> ../a.go")
	for _, r := range referees() {
		t.Run(r.runs, func(t *testing.T) {
			t.Parallel()
			leading := strings.Fields(r.runs)
			site := siteAt(t, world.Config{Root: dir}, testenv.Tool(t, leading[0], r.pkg))
			random, compared := rand.New(rand.NewPCG(1, 2)), 0
			for range min(200, 10*len(r.flags)) {
				arguments := r.arguments(random)
				listing, known := reach.Printed(t.Context(), site, call(t, r.entry+" "+arguments))
				if !known {
					t.Fatalf("%s: its output is not known", arguments)
				}
				cmd := exec.CommandContext(t.Context(), site.Program, append(leading[1:], strings.Fields(arguments)...)...)
				cmd.Dir, cmd.Env = dir, []string{}
				output, _ := cmd.Output() // a line that the tool refuses prints nothing
				for name := range strings.FieldsSeq(string(output)) {
					compared++
					if !slices.ContainsFunc(listing.Names, func(ours string) bool { return path.Clean(ours) == path.Clean(name) }) {
						t.Errorf("%s: it prints %s, which is not in %q", arguments, name, listing.Names)
					}
				}
			}
			if compared == 0 {
				t.Error("it never printed a name")
			}
		})
	}
}
