package oracle

import (
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// The system calls that are watched, by what they do.
const (
	execCalls  = "execve execveat"
	forkCalls  = "clone clone3 fork vfork"
	openCalls  = "open openat openat2"
	listCalls  = "getdents getdents64"
	netCalls   = "connect bind sendto sendmsg sendmmsg"
	writeCalls = "creat truncate mkdir mkdirat mknod mknodat rmdir unlink unlinkat rename renameat renameat2 " +
		"link linkat symlink symlinkat chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat " +
		"utime utimes utimensat futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
)

// strace returns the words that trace a command into a file.
func (o *Oracle) strace(file string) []string {
	watched := strings.Fields(strings.Join([]string{execCalls, forkCalls, openCalls, listCalls, netCalls, writeCalls}, " "))
	return []string{
		o.tools["strace"], "-f", "--seccomp-bpf", "-qq", "-o", file, "-s", "4096",
		"-y",  // the real path of each descriptor
		"-xx", // all text in hexadecimal, so that no file name can pass for syntax
		"-e", "trace=?" + strings.Join(watched, ",?"), "-e", "signal=none",
		"-e", "status=successful,failed,unfinished", // a filter makes each call one whole line
		"-e", "inject=connect:error=ENETUNREACH", // not even a socket file is reached
	}
}

// A call is one line of a trace.
type call struct {
	pid      int
	name     string
	syntax   string   // the arguments, less all text: flags and structures
	texts    []string // the string arguments
	dir      string   // the path of the first descriptor among the arguments
	returned int      // negative if the call failed or never returned
	opened   string   // the path of the returned descriptor
	readOnly bool     // it failed because the sandbox shows the file system read-only
}

func parseTrace(trace string) []call {
	var calls []call
	for line := range strings.Lines(trace) {
		if c, ok := parseCall(strings.TrimSpace(line)); ok {
			calls = append(calls, c)
		}
	}
	return calls
}

// parseCall reads a line such as: 12 openat(AT_FDCWD<\x2f>, "\x61", O_RDONLY) = 3<\x2f\x61>
func parseCall(line string) (call, bool) {
	pid, line, _ := strings.Cut(line, " ")
	name, line, isCall := strings.Cut(strings.TrimSpace(line), "(")
	c := call{name: name, returned: -1}
	var err error
	if c.pid, err = strconv.Atoi(pid); err != nil || !isCall {
		return call{}, false
	}
	arguments, result, _ := strings.Cut(line, " = ")
	for i, part := range strings.Split(arguments, `"`) {
		if i%2 == 0 {
			c.syntax += part
		} else {
			c.texts = append(c.texts, unhex(part))
		}
	}
	c.dir, c.opened = descriptorPath(c.syntax), descriptorPath(result)
	c.readOnly = strings.Contains(result, "EROFS")
	number, _, _ := strings.Cut(result, "<")
	number, _, _ = strings.Cut(number, " ")
	if returned, err := strconv.Atoi(number); err == nil {
		c.returned = returned
	}
	return c, true
}

func descriptorPath(text string) string {
	_, text, _ = strings.Cut(text, "<")
	text, _, _ = strings.Cut(text, ">")
	return unhex(text)
}

// unhex returns "" for what is not text, such as strace's name for a pipe.
func unhex(escaped string) string {
	decoded, err := hex.DecodeString(strings.ReplaceAll(escaped, `\x`, ""))
	if err != nil {
		return ""
	}
	return string(decoded)
}

func (c call) is(names string) bool {
	return text.IsOneOf(c.name, names)
}

func (c call) has(flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return strings.Contains(c.syntax, flag) })
}

func (c call) executes() bool {
	return c.is(execCalls) && c.returned == 0 && len(c.texts) > 0
}

func (c call) writes() bool {
	return c.is(writeCalls) || c.is(openCalls) && c.has("O_WRONLY", "O_RDWR", "O_CREAT", "O_TRUNC")
}

// argument returns the first string argument, as the program gave it.
func (c call) argument() string {
	if len(c.texts) == 0 {
		return ""
	}
	return c.texts[0]
}

// path returns what the call names, absolute if the trace tells from where.
func (c call) path() string {
	if path.IsAbs(c.argument()) {
		return path.Clean(c.argument())
	}
	return path.Join(c.dir, c.argument())
}
