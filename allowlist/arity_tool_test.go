package allowlist

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/internal/text"
)

// An observation is what a real tool was seen to do with a flag. The table has no part in it.
type observation string

const (
	isSwitch  observation = "leaves the next word alone"
	takesWord observation = "takes the next word"
	isAbsent  observation = "is refused" // it belongs to another implementation
	isUnclear observation = "does neither clearly"
)

// canary is a flag that no tool has. A tool objects to it, unless it took it for a value.
const canary = "--%canary"

var (
	missingValue = regexp.MustCompile(`(?i)(requires|needs) an? (argument|value)|missing (argument|value)|value is required|` +
		`takes \w+ parameter|must follow|invalid argument .-\w+' to|no (process ID|UIDs|file descriptor) specified|no directory given|expects a |missing -\w option`)
	refusedFlag = regexp.MustCompile(`(?i)(unknown|unrecognized|invalid|illegal|bad) (option|switch|predicate)|` +
		`(unrecognized|unexpected|unsupported) (argument|flag)|wasn't expected|equal sign is needed|does not contain a section`) // an older git takes `config get` for a key
	// Rust's clap objects to the canary even where a value is due.
	refusesDashedValues = regexp.MustCompile(`wasn't expected|unexpected argument`)
	helpLine            = regexp.MustCompile(`(?m)^\s+(?:(-\w), )?(--[\w-]+)( \S)?`)
)

// A tool is an installed program, with its subcommands, in a folder of its own.
type tool struct {
	t        *testing.T
	dir      string
	argv     []string
	operands []string // valid ones, that are only read
	leading  []string // the same, if a flag may follow them
	replies  map[string]reply
}

// A reply is what one run printed, and whether it succeeded.
type reply struct {
	said string
	ok   bool
}

func newTool(t *testing.T, program string, subcommands []string, entry *Command) *tool {
	t.Helper()
	p := &tool{t: t, dir: t.TempDir(), argv: []string{program}, replies: map[string]reply{}}
	if err := os.WriteFile(filepath.Join(p.dir, "data"), []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if filepath.Base(program) == "git" {
		p.run("init", "--template=")
		p.run("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start")
	}
	p.argv, p.operands = append(p.argv, subcommands...), validOperands(entry)
	if entry.Style == Permuted {
		p.leading = p.operands
	}
	return p
}

// validOperands gives a reader of files one file, after its pattern or script.
// Other programs get none, since an operand makes date or hostname set something.
func validOperands(entry *Command) []string {
	var operands []string
	for _, kind := range append(slices.Clone(entry.Operands), entry.Rest) {
		switch {
		case kind == File, kind == Tree:
			return append(operands, "data")
		case entry.Names()[0] == "sed":
			operands = append(operands, "p")
		default:
			operands = append(operands, "1")
		}
	}
	return nil
}

// observe puts the flag last, where it would miss its value, and then before the canary and the operands.
// A bare failure or a usage message is no sign that a value is taken.
func (p *tool) observe(flag string) observation {
	if text.IsOneOf(filepath.Base(p.argv[0]), "gh docker kubectl") {
		return p.readHelp(flag)
	}
	objection, withFlag := p.beforeOperands(canary), p.beforeOperands(flag, canary)
	firstLine, _, _ := strings.Cut(objection.said, "\n")
	if withFlag == objection && strings.Contains(firstLine, canary) && !refusesDashedValues.MatchString(firstLine) {
		return isSwitch
	}
	last := p.run(append(slices.Clone(p.leading), flag)...)
	switch {
	case refusedFlag.MatchString(firstLine) && !withFlag.ok && strings.Contains(withFlag.said, canary) && !refusedFlag.MatchString(withFlag.said):
		return takesWord // it objects to the canary, but as a value
	case last.ok:
		return isSwitch
	case missingValue.MatchString(last.said) && last != p.run(p.leading...) && (last != withFlag || last != p.beforeOperands(flag, "1")):
		return takesWord
	case refusedFlag.MatchString(last.said):
		return isAbsent
	case withFlag.ok && !objection.ok:
		return takesWord
	}
	return isUnclear
}

func (p *tool) beforeOperands(flags ...string) reply {
	return p.run(slices.Concat(flags, p.operands)...)
}

// readHelp stands in for running a client, which would contact its server.
func (p *tool) readHelp(flag string) observation {
	// kubectl shows a default in place of a type: --watch=false is a switch, and --tail=-1 is not.
	help := strings.NewReplacer("=false:", "", "=true:", "", "=", " ").Replace(p.run("--help").said)
	for _, line := range helpLine.FindAllStringSubmatch(help, -1) {
		switch {
		case line[1] != flag && line[2] != flag:
		case line[3] != "":
			return takesWord
		default:
			return isSwitch
		}
	}
	return isAbsent
}

// run remembers its replies.
func (p *tool) run(args ...string) reply {
	key := strings.Join(args, " ")
	if known, ok := p.replies[key]; ok {
		return known
	}
	ctx, cancel := context.WithTimeout(p.t.Context(), 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.argv[0], slices.Concat(p.argv[1:], args)...)
	cmd.Dir = p.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + p.dir, "LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1", "GH_NO_UPDATE_NOTIFIER=1", "DO_NOT_TRACK=1",
	}
	var said limitedOutput
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("1\n"), &said, &said // tail -f ends on a pipe
	err := cmd.Run()
	if ctx.Err() != nil || cmd.ProcessState == nil {
		p.t.Errorf("%s: %v", cmd, err)
	}
	p.replies[key] = reply{string(said), err == nil}
	return p.replies[key]
}

// limitedOutput stops a tool that would print for ever, such as shuf -r.
type limitedOutput []byte

func (o *limitedOutput) Write(data []byte) (int, error) {
	if len(*o) > 16<<10 {
		return 0, io.ErrShortWrite
	}
	*o = append(*o, data...)
	return len(data), nil
}
