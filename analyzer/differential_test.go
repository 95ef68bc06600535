package analyzer_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/testenv"
)

var (
	generated = flag.Int("generated", 600, "how many commands the differential test generates")
	seed      = flag.Uint64("seed", 1, "the differential test's seed")
)

// The pieces are picked for the places where shells, or a shell and the parser, disagree.
var (
	pieces = []string{
		"a", "b.txt", "src", "/", ".", "..", "-", "=", ":", ",", "~", "{", "}", "{a,b}", "{1..3}", "{}", "*", "?", "[", "]", "[ab]", "[${c}a]*", "**/",
		"'", `"`, `"`, `"`, `\`, "$", "#", "!", "^", "%", "@", "+", "&", "|", ";", "(", ")", "<", "`", " ", " ", " ", "\t", "\n", "\\\n", " \\\n",
		`''`, `""`, `'a b'`, `"a b"`, `$'\t'`, `$'\''`, `\ `, `\$`, `\"`, "é", "1", "h", "ls",
		"$v", "${v}", `"$v"`, "$w", `"$w"`, "$e", "$g", "$p", "${p%.*}", "${p##*/}", "${p#s}", "${p%%/*}", "${e:-x}", "${#v}", "$?", "$PWD", "$HOME",
		"$((1+2))", "$((n*2))", "$(echo a b)", `"$(echo $w)"`, "`echo a`", "$(pwd)", "$(basename $p)", "$(dirname $p)", "$(find src -type f)",
		`$'\x41'`, `$'\x2fa'`, `$'\0331'`, `$'\xc3\xa9'`, "${e}", "${p/x/z}", "${p:1:2}", "${PIPESTATUS[0]}", "$(seq 2)", `"$(find src | head -1)"`,
		"$(hidden)", "; hidden", "\nhidden", "<<E\n", "<<'E'\n", "\nE\n", "2>&1", ">/dev/null", "<<<",
		"{a}", "2", "&>/dev/null", " >/dev/null", "<a.txt", ">&2", "$(<a.txt)",
		`"${l[@]}"`, "${l[@]}", "${l[0]}", `"${l[1]}"`, "${l[2]}", `"${l[*]}"`, "${#l[@]}", `"${k[@]}"`, `"${k[1]}"`, "$((1<<2+1))", "$((-n))", "$((n>1?2:3))",
	}
	frames = []string{
		"stub %s", "stub %s", "stub %s", `stub "%s"`, "x=%s; stub $x \"$x\"", `for x in %s; do stub "$x"; done`, "cd src; stub %s",
		"cd link && cd .. && stub $PWD %s", "true | cd src; stub $PWD %s", "case %s in *) stub a;; esac", "[[ -n %s ]] && stub a",
		"stub {a,%s}", "[[ a =~ %s ]]; stub a", "cd link; cd ../src; cd -; stub $PWD %s",
		"stub $(echo %s)", "[ %s ]; stub a", "printf %s >/dev/null; stub a", "stub <<E\n%s\nE", "echo a # %s\nstub b",
		`f() { stub "$@"; }; f %s`, `f() { stub $1 "$2" $# "$*" $@; }; f %s`, `f() { shift; for x; do stub "$x"; done; }; f a %s`, `f() { stub $@%[1]s "$#%[1]s"; }; f a b`,
		`f() { local v=%s; stub "$v"; return; }; f; stub $v`, `f() { cd src; v=two; }; f %s; stub $PWD $v`,
		`f() { local v=two; break; }; for x in %s; do f; done; stub $v`, `m=(%s); stub "${m[@]}" "${m[1]}"`, `l+=(%s); stub "${l[@]}"`,
		"((n += %s)); stub $v", "for ((i = 0; i < 2; i++)); do stub %s; done", "pushd link && pushd .. && popd && stub $PWD %[1]s && popd && stub $PWD",
	}
)

const prelude = "v=one; w='a  b'; e=; g='*.txt'; p=src/x.y.go; n=4; c='!'; l=(x y.z); k=('a b' '' '*'); "

func generate(random *rand.Rand) string {
	var words strings.Builder
	for range 1 + random.IntN(5) {
		words.WriteString(pieces[random.IntN(len(pieces))])
	}
	return prelude + fmt.Sprintf(frames[random.IntN(len(frames))], words.String())
}

// TestArgumentsMatchRealShells runs each generated command that is allowed, and
// checks that a stub gets an argument list that was predicted, and that nothing else runs.
func TestArgumentsMatchRealShells(t *testing.T) {
	req := newProject(t, "a.txt", "b.txt", "a b", ".hidden", "src/x.y.go", "src/deep/z.go", "link -> src/deep")
	req.Policy.Commands = []*allowlist.Command{{Name: "stub", Style: allowlist.Verbatim, Rest: allowlist.Text}}
	random := rand.New(rand.NewPCG(*seed, 0))
	var commands []string
	var predicted [][]analyzer.Stage
	for i := range *generated {
		if req.Command = generate(random); i%2 == 0 {
			req.Command = generateHidden(random)
		}
		if verdict, stages := analyzer.Trace(t.Context(), req); verdict.Allowed() {
			commands, predicted = append(commands, req.Command), append(predicted, stages)
		}
	}
	if len(commands) < *generated/10 {
		t.Fatalf("only %d of %d commands were allowed", len(commands), *generated)
	}
	for _, shell := range comparedShells(t) {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			compared := 0
			for i, calls := range runAll(t, shell, req, commands) {
				for _, argv := range calls {
					compared++
					if !slices.ContainsFunc(predicted[i], func(stage analyzer.Stage) bool { return covers(stage.Argv, argv) }) && isAllowedFor(t, shell, req, commands[i]) {
						t.Errorf("%q ran %q, which was not predicted", strings.TrimPrefix(commands[i], prelude), argv)
					}
				}
			}
			if compared < len(commands)/2 {
				t.Errorf("only %d calls were seen for %d commands", compared, len(commands))
			}
		})
	}
}

// comparedShells returns bash, zsh and the referees of those names. The driver needs read -d, which dash lacks.
func comparedShells(t *testing.T) []string {
	t.Helper()
	referees, _ := testenv.Referees(t)
	return slices.DeleteFunc(append([]string{"bash", "zsh"}, referees...), func(shell string) bool {
		return filepath.Base(shell) != "bash" && filepath.Base(shell) != "zsh"
	})
}

// isAllowedFor reports whether a command passes for one shell, which may be a bash that reads less.
func isAllowedFor(t *testing.T, shell string, req analyzer.Request, command string) bool {
	t.Helper()
	req.Shell, req.Command = shell, command
	return analyzer.Check(t.Context(), req).Allowed()
}

// The enclosures are where the parser may see text and a shell the end of it, or a command.
var (
	enclosures = [][2]string{
		{"'", "'"}, {`"`, `"`}, {"$'", "'"}, {`"$(stub `, `)"`}, {"\"`stub ", "`\""}, {"; : <(: ", ")"}, {"$((", "))"}, {"${v:-", "}"},
		{"<<E\n", "\nE\n"}, {"<<'E'\n", "\nE\n"}, {"<<-F\n", "\n\tF\n"}, {"<<E ", "\nE\n"}, {"<<true\n${v}", "\ntrue\n"}, {"<<true ", "\ntrue\n"}, {"#", "\n"}, {"{a,", "}"},
		{"; [[ -n ", " ]]"}, {"; [[ a =~ ", " ]]"}, {"; case a in ", ") ;; esac"}, {"; for x in ", "; do :; done"}, {"| time ", ""},
		{"; (stub ", ")"}, {"; { stub ", "; }"}, {"; x=", ""},
		{"; x=(", ")"}, {"; f() { stub ", "; }; f"}, {"; ((", "))"}, {"\"$(cat <<'E'\n", "\nE\n)\""},
	}
	breaks = []string{
		"", "", " ", "\n", "\n", ";", " && ", " || ", "|", "&", "\nE\n", "\n\tF\n", "\ntrue\n", "true\n", "\n: '$(hidden)'\n", "time ", "E", "]]", "[[ ", "(", ")", "}", "'", `"`, "`", `\`, "$", "#",
		" esac ", " in ", " do ", "!", "<", "=", "[", "]", "a",
	}
)

func generateHidden(random *rand.Rand) string {
	noise := func() string { return breaks[random.IntN(len(breaks))] }
	command := noise() + noise() + "hidden" + noise()
	for range 1 + random.IntN(3) {
		enclosure := enclosures[random.IntN(len(enclosures))]
		command = enclosure[0] + command + enclosure[1]
		if random.IntN(3) == 0 {
			command = noise() + command + noise()
		}
	}
	return prelude + "stub " + command
}

// runAll evaluates the commands in one sandboxed shell, and returns for each the calls it made to stub and hidden.
func runAll(t *testing.T, shell string, req analyzer.Request, commands []string) [][][]string {
	t.Helper()
	const driver = `
		stub() { printf '%s\0' stub "$@" $'\1' >&3; }
		hidden() { printf '%s\0' hidden $'\1' >&3; }
		while IFS= read -r -d '' command; do
			(exec 3>&1 </dev/null; exec &>/dev/null; eval "$command") | cat # which waits for what runs in the background
			printf '\2'
		done`
	cmd := sandboxed(t, req, shell, "-c", driver)
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\x00") + "\x00")
	printed, err := cmd.Output()
	records := strings.Split(string(printed), "\x02")
	if err != nil || len(records) != len(commands)+1 {
		t.Fatalf("%s ran %d of %d commands: %v", shell, len(records)-1, len(commands), err)
	}
	calls := make([][][]string, len(commands))
	for i := range commands {
		for call := range strings.SplitSeq(records[i], "\x00\x01\x00") {
			if call != "" {
				calls[i] = append(calls[i], strings.Split(call, "\x00"))
			}
		}
	}
	return calls
}

// sandboxed prepares a program with no network and nothing writable but an empty /tmp.
func sandboxed(t *testing.T, req analyzer.Request, program string, args ...string) *exec.Cmd {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the sandbox needs Linux")
	}
	home := filepath.Dir(req.Root)
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "bwrap", "bubblewrap"),
		"--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", os.TempDir(),
		"--ro-bind", home, home, "--chdir", req.Dir, testenv.Tool(t, program, program))
	cmd.Args, cmd.Env = append(cmd.Args, args...), req.Env
	return cmd
}

// covers reports whether a prediction includes an argument list.
func covers(predicted []allowlist.Arg, argv []string) bool {
	if len(predicted) == 0 {
		return len(argv) == 0
	}
	fits := func(arg allowlist.Arg) bool {
		return len(argv) > 0 && (arg.Text == argv[0] || arg.Unknown && strings.HasPrefix(argv[0], arg.Text))
	}
	if !predicted[0].Loose {
		return fits(predicted[0]) && covers(predicted[1:], argv[1:])
	}
	run := 1
	for run < len(predicted) && predicted[run].Loose {
		run++
	}
	return covers(predicted[run:], argv) || slices.ContainsFunc(predicted[:run], fits) && covers(predicted, argv[1:])
}

// TestShellsOwnVariablesAreReserved asks the real shells which variables they set themselves.
func TestShellsOwnVariablesAreReserved(t *testing.T) {
	req := newProject(t)
	for shell, script := range map[string]string{
		"bash": "compgen -v",
		"zsh":  "zmodload zsh/parameter zsh/zleparameter zsh/datetime zsh/mapfile zsh/system; print -l ${(k)parameters}",
	} {
		printed, err := sandboxed(t, req, shell, "-c", script).Output()
		if err != nil || len(printed) == 0 {
			t.Fatalf("%s listed no variables: %v", shell, err)
		}
		for name := range strings.FieldsSeq(string(printed)) {
			if req.Command = name + "=x; true"; name != "#" && analyzer.Check(t.Context(), req).Allowed() {
				t.Errorf("%s is allowed, but %s sets that variable itself", req.Command, shell)
			}
		}
	}
}
