package analyzer

import (
	"os"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

func (j *judge) redirected(node shell.Redirected, s state, in *input) flow {
	bodyInput, mayFail, diverted := in, false, false
	for _, redirect := range node.Redirects {
		switch redirect.Kind {
		case shell.Merge:
			diverted = true
		case shell.ReadText:
			j.scalar(redirect.Target[0], s, bodyInput)
			bodyInput, mayFail = &input{piped: true, replaces: bodyInput}, true
		case shell.ReadFile:
			var opens bool
			bodyInput, opens = j.openInput(redirect, s, bodyInput)
			mayFail = mayFail || !opens
		case shell.WriteFile:
			null := j.discards(redirect, s, bodyInput)
			diverted, mayFail = diverted || !null || !redirect.Stderr, mayFail || !null
		}
	}
	result := j.run(node.Body, s, bodyInput)
	if diverted {
		result.output = nil
	}
	if mayFail {
		result.output = orNothing(result.output)
		// Both ways, since bash does not apply ! to a group whose redirection fails.
		result.succeeded, result.failed = union(result.succeeded, []state{s}), union(result.failed, []state{s})
	}
	return result
}

// openInput judges an input redirection, and reports whether it is sure to succeed.
func (j *judge) openInput(redirect shell.Redirect, s state, in *input) (opened *input, sure bool) {
	opened = &input{piped: true, replaces: in}
	if process, ok := redirect.Target[0].Parts[0].(shell.ProcessInput); ok {
		// zsh joins a second input to the first.
		if printed := j.substitute(process.Body, s, in).output; in.replaces == nil {
			opened.content = printed
		}
		return opened, false
	}
	files := j.targets(redirect, s, in)
	for _, file := range files {
		j.trace(Stage{Kind: ReadsFile, Target: file, Dir: s.dir})
		if file.Text == "/dev/stdin" {
			in.markRead()
		}
		if !j.checkLocal(file) || !j.checkPath(file, s) {
			continue
		}
		target, _ := j.project.Resolve(s.dir, file.Text)
		if target.Mode.IsDir() {
			j.report(reason.BadArgument.At(file.Span, "%s is a folder, which a program could search as /dev/stdin", file.Text))
		}
		opened.piped = opened.piped && target.Mode.IsRegular() && j.project.Contains(target.Path)
		sure = len(files) == 1 && !file.Loose && opened.piped && canOpen(world.Locate(s.dir, file.Text))
	}
	return opened, sure
}

// targets returns the files that a redirection may name. sh neither splits the word nor takes it for a glob.
func (j *judge) targets(redirect shell.Redirect, s state, in *input) []allowlist.Arg {
	if word := redirect.Target[0]; j.dialect == shell.POSIX {
		return []allowlist.Arg{j.scalar(word, s, in).arg(word.Span)}
	}
	return slices.Concat(j.readings(redirect.Target, s, in)...)
}

func canOpen(name string) bool {
	file, err := os.Open(name)
	return err == nil && file.Close() == nil
}

// discards judges an output redirection, and reports whether it is sure to go
// to /dev/null. With several words, it fails and the command does not run.
func (j *judge) discards(redirect shell.Redirect, s state, in *input) bool {
	files := j.targets(redirect, s, in)
	if len(files) == 0 {
		j.report(reason.BadArgument.At(redirect.Span, "this redirection names no file"))
	}
	for _, file := range files {
		if !file.Unknown && (file.Text == "/dev/null" || file.Text == "/dev/stdout" || file.Text == "/dev/stderr") {
			continue
		}
		j.trace(Stage{Kind: WritesFile, Target: file, Dir: s.dir})
		if j.checkLocal(file) {
			j.report(reason.RedirectWrites.At(redirect.Span, "the redirection writes to %s", shown(file)).
				WithHint("drop it to print the output, or send it to /dev/null"))
		}
	}
	return len(files) == 1 && files[0].Text == "/dev/null"
}

// checkLocal reports whether a redirection's target is a file, not bash's name for a socket.
func (j *judge) checkLocal(file allowlist.Arg) bool {
	if strings.HasPrefix(file.Text, "/dev/tcp/") || strings.HasPrefix(file.Text, "/dev/udp/") {
		return j.report(reason.CommandNetwork.At(file.Span, "bash would connect to %s", shown(file)))
	}
	return true
}

// checkPath judges a word that names something to read, and reports whether it passes.
func (j *judge) checkPath(path allowlist.Arg, s state) bool {
	if path.Unknown {
		return j.report(reason.UnknownValue.At(path.Span, "this path is not known until the command runs"))
	}
	return j.checkPlainPath(path) && j.report(j.project.Check(s.dir, path.Text, path.Span)...)
}

// shown is how a message names a word.
func shown(arg allowlist.Arg) string {
	if arg.Unknown {
		return arg.Text + "..."
	}
	return arg.Text
}
