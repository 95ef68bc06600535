package discover

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

const (
	shells       = "sh bash dash zsh ksh source ."
	interpreters = "node tsx ts-node jiti zx python python3 ruby perl php"
	// wrappers run the rest of their words, and listRunners each of their operands.
	wrappers    = "cross-env dotenv dotenvx env-cmd c8 nyc shx"
	listRunners = "concurrently cross-env-shell start-server-and-test"
	deleters    = "rimraf del-cli premove"
	// senders do nothing but hand the project's files or results to a service.
	senders = "gh-pages surge chromatic codecov coveralls goveralls"
)

// A call is one program that a script starts. What is not known of a word is a star.
type call struct {
	program string
	args    []string
	dir     string
}

// follow adds to a script what one of its programs would go on to run.
func (p *Project) follow(ctx context.Context, s *script, step *effect.Step) {
	c := call{program: path.Base(step.Argv[0].Text), dir: cmp.Or(step.Dir, s.dir)}
	for _, arg := range step.Argv[1:] {
		if arg.Unknown {
			arg.Text += "*"
		}
		c.args = append(c.args, arg.Text)
	}
	switch operands := c.operands(); {
	case strings.Contains(step.Argv[0].Text, "/"):
		s.calls = append(s.calls, p.shellScript(world.LocalPath(c.dir, step.Argv[0].Text), c.dir, false))
	case text.IsOneOf(c.program, shells) && len(operands) > 0:
		s.calls = append(s.calls, p.shellScript(world.LocalPath(c.dir, operands[0]), c.dir, true))
	}
	for _, command := range c.commands() {
		p.readCommand(ctx, s, c.dir, command)
	}
	for _, f := range formats() {
		if text.IsOneOf(c.program, f.callers) {
			s.calls = append(s.calls, p.called(f, c)...)
		}
	}
	if step.Reader {
		return
	}
	if s.harm = cmp.Or(s.harm, c.harmByName()); !step.Argv[0].Unknown && isPlain(c.program) {
		s.starts = distinct(append(s.starts, c.program))
	}
}

func (c call) operands() []string {
	return slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return strings.HasPrefix(arg, "-") || strings.Contains(arg, "=") })
}

// value returns what one of the space-separated flags is given, or "".
func (c call) value(flags string) string {
	for i, arg := range c.args {
		if name, value, attached := strings.Cut(arg, "="); attached && text.IsOneOf(name, flags) {
			return value
		} else if text.IsOneOf(arg, flags) && i+1 < len(c.args) {
			return c.args[i+1]
		}
	}
	return ""
}

// commands returns those that the helpers of JavaScript's scripts are given to run.
func (c call) commands() []string {
	var commands []string
	switch operands := c.operands(); {
	case text.IsOneOf(c.program, listRunners):
		for _, arg := range c.args {
			if runner, name, short := strings.Cut(arg, ":"); short && text.IsOneOf(runner, "npm pnpm yarn bun") {
				arg = shell.Join(runner, "run", name)
			}
			commands = append(commands, arg)
		}
	case text.IsOneOf(c.program, deleters):
		commands = append(commands, shell.Join(append([]string{"rm", "-rf"}, operands...)...))
	case !text.IsOneOf(c.program, wrappers) || len(operands) == 0:
	case slices.Contains(c.args, "--") && !strings.HasPrefix(c.program, "cross-env"):
		commands = append(commands, shell.Join(c.args[slices.Index(c.args, "--")+1:]...))
	default:
		commands = append(commands, shell.Join(c.args[slices.Index(c.args, operands[0]):]...))
	}
	return commands
}

// called returns the scripts that a runner may start. Any word that names one is taken to call it.
func (p *Project) called(f format, c call) []*script {
	dir := world.LocalPath(c.dir, cmp.Or(c.value("-C --directory --prefix --dir --cwd"), "."))
	manifests := p.nearest(f, dir)
	if file := c.value("-f --file --makefile --justfile"); file != "" && f.name != nodeFormat && exists(dir, file) {
		manifests = p.manifest(f, world.LocalPath(dir, file), dir)
	} else if strings.Contains(dir, "*") || f.name == nodeFormat && c.reachesWorkspaces() {
		manifests = p.all(f)
	}
	names := slices.DeleteFunc(c.operands(), func(name string) bool { return name == "*" })
	if f.name == nodeFormat {
		names = p.nodeScripts(c, names)
	}
	var found []*script
	for _, name := range names {
		found = append(found, named(manifests, name)...)
	}
	for _, m := range manifests {
		if found == nil {
			found = append(found, m.byName[m.first])
		}
	}
	return found
}

// harmByName guesses from the name of a program, of its subcommand or of the file that it runs.
func (c call) harmByName() string {
	words := append([]string{c.program}, c.operands()...)
	switch {
	case text.IsOneOf(c.program, senders):
		return c.program + " would send the project's files to a service"
	case harmfulWord(c.program) != "":
		return byName(c.program, harmfulWord(c.program))
	case len(words) > 1 && c.args[0] == words[1] && text.IsOneOf(words[1], harmfulWords) && !text.IsOneOf(c.program, "git mkdir cp mv rm touch"):
		return "it runs " + c.program + " " + words[1]
	case len(words) > 2 && text.IsOneOf(c.program, "go deno bun") && words[1] == "run":
		words = words[1:]
	case len(words) < 2 || !text.IsOneOf(c.program, interpreters) || c.value("-m -c -e --test") != "":
		return ""
	}
	if word := harmfulWord(path.Base(words[1])); word != "" {
		return byName(words[1], word)
	}
	return ""
}

func byName(program, word string) string {
	return fmt.Sprintf("it runs %s, whose name says %q", program, word)
}
