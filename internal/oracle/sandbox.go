package oracle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	batchSize   = 200             // cases to one sandbox, which costs more to start than most commands
	timeLimit   = 5 * time.Second // after which a command is stopped, and judged by what it did so far
	fileLimit   = 16 << 20        // bytes in any file written, traces and output included
	recordsPath = "/run/rocheck"  // where traces and output go, inside the sandbox
)

// systemDirs is all of the machine that the sandbox shows, but for the folders
// of programs. It leaves out the homes, and /run and /var with their sockets.
const systemDirs = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix/store /sys"

// sandbox runs a command with no network, no capability and nothing writable but
// its own /tmp and what mounts adds.
func (o *Oracle) sandbox(ctx context.Context, programDirs, mounts []string, command ...string) error {
	args := []string{
		"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--tmpfs", "/tmp",
	}
	for _, dir := range visibleDirs(programDirs) {
		args = append(args, "--ro-bind-try", dir, dir)
	}
	args = slices.Concat(args, mounts, []string{"--remount-ro", "/", "--"}, command)
	if output, err := proc.Command(ctx, "/", nil, o.tools["bwrap"], args...).CombinedOutput(); err != nil {
		return fmt.Errorf("the sandbox failed: %w: %s", err, bytes.TrimSpace(output))
	}
	return nil
}

func visibleDirs(programDirs []string) []string {
	dirs := strings.Fields(systemDirs)
	for _, dir := range slices.Concat(filepath.SplitList(os.Getenv("PATH")), programDirs) {
		dir = filepath.Clean(dir)
		shown := slices.ContainsFunc(dirs, func(other string) bool { return within(other, dir) })
		// A folder right below / holds far more than programs.
		if filepath.IsAbs(dir) && filepath.Dir(dir) != "/" && !shown {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func within(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, dir+"/")
}

func (o *Oracle) tryOut(ctx context.Context) error {
	return o.sandbox(ctx, nil, nil, slices.Concat(o.strace("/dev/null"), []string{o.tools["bash"], "-c", ":"})...)
}

// runScript runs a script of bash in a sandbox, and hands over the records that it leaves in recordsPath.
func (o *Oracle) runScript(ctx context.Context, script string, programDirs, mounts []string, read func(records *os.Root) error) (err error) {
	dir, err := os.MkdirTemp("", "rocheck-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	records, err := os.OpenRoot(dir) // the sandbox writes here, so no link in it is to be followed out
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, records.Close()) }()
	if err := records.WriteFile("script", fmt.Appendf(nil, "ulimit -c 0 -f %d\n%sexit 0\n", fileLimit>>10, script), 0o600); err != nil {
		return err
	}
	mounts = slices.Concat(mounts, []string{"--bind", dir, recordsPath})
	if err := o.sandbox(ctx, programDirs, mounts, o.tools["bash"], recordsPath+"/script"); err != nil {
		return err
	}
	return read(records)
}

// execute runs each allowed trial in every shell, all in one sandbox, and records what they did.
func (o *Oracle) execute(ctx context.Context, scratch *corpus.Scratch, trials []*trial, programDirs []string) error {
	var script strings.Builder
	limit := timeLimit
	for i, t := range trials {
		for _, shell := range o.shellsFor(t) {
			script.WriteString(o.traced(t, shell, recordName(i, shell)))
			limit += t.timeLimit()
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 2*limit)
	defer cancel()
	return o.runScript(ctx, script.String(), programDirs, []string{"--bind", scratch.Home(), scratch.Home()}, func(records *os.Root) error {
		for i, t := range trials {
			for _, shell := range o.shellsFor(t) {
				calls, output, err := o.readRun(t, records, recordName(i, shell))
				if err != nil {
					return fmt.Errorf("line %d did not run in %s: %w", t.result.Line, shell, err)
				}
				t.record(scratch, shell, t.referee.judge(calls, output))
			}
		}
		return nil
	})
}

func recordName(trial int, shell string) string {
	return fmt.Sprintf("%d.%s", trial, shell)
}

// traced returns the line of a script that runs a trial. Its output goes to a file,
// since tools such as grep read less when it goes to /dev/null.
func (o *Oracle) traced(t *trial, shell, name string) string {
	record := recordsPath + "/" + name
	start, env := []string{o.tools[shell], "-c", "--"}, t.env
	if shell == powerShell {
		start, env = []string{o.tools[shell], "-NoProfile", "-NonInteractive", "-Command"}, slices.Concat(powerShellEnvironment(), env)
	}
	argv := slices.Concat(
		[]string{o.tools["timeout"], "-s", "KILL", fmt.Sprint(t.timeLimit().Seconds()), o.tools["env"], "-i", "--"},
		[]string{"PWD=" + t.request.Dir}, env, // without PWD, zsh lists every folder above to find it
		o.strace(record+".trace"), start, []string{t.request.Command},
	)
	return fmt.Sprintf("cd %s && %s >%s.output 2>&1\n", quote(t.request.Dir), quote(argv...), record)
}

func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = text.ShellQuote(word)
	}
	return strings.Join(quoted, " ")
}

// readRun returns what a traced command has left in the records.
func (o *Oracle) readRun(t *trial, records *os.Root, name string) (calls []call, output string, err error) {
	trace, err := readRecord(records, name+".trace")
	if err != nil {
		return nil, "", err
	}
	if output, err = readRecord(records, name+".output"); err != nil {
		return nil, "", err
	}
	if calls = parseTrace(trace); len(calls) == 0 || !calls[0].executes() {
		return nil, "", fmt.Errorf("strace saw no shell start: %s", strings.TrimSpace(output))
	}
	if calls[0].argument() == o.tools[powerShell] {
		calls = o.withoutRuntime(t, calls)
	}
	return calls, output, nil
}

// readRecord refuses a FIFO that a command may have left in a record's place.
func readRecord(records *os.Root, name string) (string, error) {
	if info, err := records.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return "", &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	data, err := records.ReadFile(name)
	return string(data), err
}
