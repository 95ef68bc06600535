package sh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// redirected judges a command's redirections, and then the command. A shell runs the substitutions of a simple command
// before its redirections, so those may come in either order.
func (r *runner) redirected(node shell.Redirected, s state, in *stream.Input) (result flow) {
	judge := func() { result = r.redirectAndRun(node, s, in) }
	if simple, ok := node.Body.(shell.Simple); ok && maySubstitute(simple) {
		r.InAnyOrder(judge)
	} else {
		judge()
	}
	return result
}

// maySubstitute reports whether expanding a command's words may run other commands.
func maySubstitute(command shell.Simple) bool {
	words := slices.Clone(command.Words)
	for _, assign := range command.Assigns {
		words = append(words, assign.Value)
	}
	return slices.ContainsFunc(words, func(word shell.Word) bool {
		return slices.ContainsFunc(word.Parts, func(part shell.Part) bool {
			switch part.(type) {
			case shell.Text, shell.Home, shell.Variable, shell.List:
				return false
			}
			return true
		})
	})
}

func (r *runner) redirectAndRun(node shell.Redirected, s state, in *stream.Input) flow {
	bodyInput, mayFail, diverted, toStderr := in, false, false, false
	var outlet effect.Outlet
	for _, redirect := range node.Redirects {
		switch redirect.Kind {
		case shell.Merge:
			diverted, toStderr = true, toStderr || redirect.Crosses
		case shell.ReadText:
			text := r.scalar(redirect.Target[0], s, bodyInput)
			origin := effect.Stdin{Text: text.Text, Known: text.Class == stream.Known, Word: expansionsIn(redirect.Target[0])}
			origin.Outline = r.OutlineOf(text.Arg(redirect.Target[0].Span))
			bodyInput, mayFail = &stream.Input{Piped: true, Replaces: bodyInput, Origin: origin}, true
		case shell.ReadFile:
			var opens bool
			bodyInput, opens = r.openInput(redirect, s, bodyInput)
			mayFail = mayFail || !opens
		case shell.WriteFile:
			files := r.targets(redirect, s, bodyInput)
			switch {
			case redirect.Stderr || len(files) == 0 || files[0].Text == "/dev/stdout":
			case files[0].Text == "/dev/stderr" || files[0].Text == "/dev/tty":
				toStderr = true
			default:
				outlet, toStderr = effect.Outlet{Sink: effect.Redirected, File: files[0], Dir: s.dir}, false
			}
			null := r.discards(redirect, files, s)
			diverted, mayFail = diverted || !null || !redirect.Stderr, mayFail || !null
			if redirect.Appends && !null {
				defer r.Appending()()
			}
		}
	}
	if command, ok := node.Body.(shell.Simple); ok && onlyOpens(command, node.Redirects) {
		r.opening = command.Words[0].Span
	}
	var result flow
	body := func() {
		if toStderr {
			defer r.ToStderr()()
		}
		result = r.run(node.Body, s, bodyInput)
	}
	if outlet.Sink == 0 {
		body()
	} else {
		r.Divert(outlet, body)
	}
	if diverted {
		result.output = nil
	}
	if mayFail {
		result.output = stream.OrNothing(result.output)
		// Count the failed redirection as a success too, since bash does not apply ! to a group whose redirection fails.
		result.succeeded, result.failed = union(result.succeeded, []state{s}), union(result.failed, []state{s})
	}
	return result
}

// onlyOpens reports whether a command is an exec that leaves the standard streams of the commands after it as they are.
func onlyOpens(command shell.Simple, redirects []shell.Redirect) bool {
	if len(command.Words) != 1 || len(command.Words[0].Parts) != 1 || len(command.Assigns) > 0 {
		return false
	}
	name, _ := command.Words[0].Parts[0].(shell.Text)
	return name.Value == "exec" && !slices.ContainsFunc(redirects, func(redirect shell.Redirect) bool { return !redirect.Further })
}

// expansionsIn returns the span that covers a word's variables and substitutions. For a here-document, that lies in its body.
func expansionsIn(word shell.Word) (all reason.Span) {
	for _, part := range word.Parts {
		var at reason.Span
		switch part := part.(type) {
		case shell.Variable:
			at = part.Span
		case shell.Substitution:
			at = part.Span
		default:
			continue
		}
		all = reason.Span{Start: cmp.Or(all.Start, at.Start), End: at.End}
	}
	return all
}

// openInput judges an input redirection, and reports whether it is sure to succeed.
func (r *runner) openInput(redirect shell.Redirect, s state, in *stream.Input) (opened *stream.Input, sure bool) {
	opened = &stream.Input{Piped: true, Replaces: in}
	if process, ok := redirect.Target[0].Parts[0].(shell.ProcessInput); ok {
		r.Detach()
		opened.Origin.Word = redirect.Span
		// If there already is an input, zsh joins this one to it, so the content is unknown.
		if printed := r.substitute(process.Body, redirect.Span, s, in).output; in.Replaces == nil {
			opened.Content = printed
		}
		return opened, false
	}
	files := r.targets(redirect, s, in)
	for _, file := range files {
		if file.Text == "/dev/stdin" {
			in.MarkRead()
		}
		if len(files) == 1 {
			opened.Origin = effect.Stdin{File: file, Dir: s.dir}
		}
		r.InStep(effect.Input, file, s.dir, func() {
			if !r.checkLocal(file) || !r.CheckPath(file, s.dir, effect.Opens) {
				return
			}
			target, _ := r.Project.Resolve(s.dir, file.Text)
			if target.Mode.IsDir() {
				r.Report(reason.BadArgument.At(file.Span, "%s is a folder, which a program could search as /dev/stdin", file.Text))
			}
			opened.Piped = opened.Piped && target.Mode.IsRegular() && r.Project.Contains(target.Path)
			if sure = len(files) == 1 && !file.Loose && opened.Piped && r.Project.System().CanOpen(world.Locate(s.dir, file.Text)); sure {
				r.Rely(file)
			}
		})
	}
	return opened, sure
}

// targets returns the files that a redirection may name. sh does not split the word, or expand it as a glob.
func (r *runner) targets(redirect shell.Redirect, s state, in *stream.Input) []allowlist.Arg {
	if word := redirect.Target[0]; r.dialect == shell.POSIX {
		return []allowlist.Arg{r.scalar(word, s, in).Arg(word.Span)}
	}
	files := slices.Concat(r.readings(redirect.Target, s, in)...)
	r.DoubtUnlisted(files)
	return files
}

// discards judges an output redirection, and reports whether it is sure to go to /dev/null. It is not if the target
// expands to several words, since the redirection then fails and the command does not run.
func (r *runner) discards(redirect shell.Redirect, files []allowlist.Arg, s state) bool {
	if len(files) == 0 {
		r.Report(reason.BadArgument.At(redirect.Span, "this redirection names no file"))
	}
	for _, file := range files {
		if !file.Unknown && (file.Text == "/dev/null" || file.Text == "/dev/stdout" || file.Text == "/dev/stderr") {
			r.WriteStream(file, s.dir, redirect.Appends)
			continue
		}
		r.InStep(effect.Output, file, s.dir, func() {
			if r.checkLocal(file) {
				r.Refuse(reason.RedirectWrites.At(redirect.Span, "the redirection writes to %s", shown(file)).
					WithHint("drop it to print the output, or send it to /dev/null"))
				if redirect.Further {
					r.DoubtUnopenable(file)
				}
				r.Write(file, redirect.Appends)
			}
		})
	}
	return len(files) == 1 && files[0].Text == "/dev/null"
}

// checkLocal reports whether a redirection's target is a file, not bash's name for a socket.
func (r *runner) checkLocal(file allowlist.Arg) bool {
	for _, prefix := range [...]string{"/dev/tcp/", "/dev/udp/"} {
		if address, isSocket := strings.CutPrefix(file.Text, prefix); isSocket {
			host, _, _ := strings.Cut(address, "/")
			r.Connect(host, file)
			return r.Refuse(reason.CommandNetwork.At(file.Span, "bash would connect to %s", shown(file)))
		}
	}
	return true
}

// shown is how a message names a word.
func shown(arg allowlist.Arg) string {
	if arg.Unknown {
		return arg.Text + "..."
	}
	return arg.Text
}
