package discover

import (
	"context"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/shell"
)

// mostAnalyses bounds the time that a project's scripts can take.
const mostAnalyses = 20_000

// harm returns the first harm that the scripts, or any that they call, would do.
func (p *Project) harm(ctx context.Context, scripts ...*script) string {
	seen := map[*script]bool{}
	for queue := slices.Clone(scripts); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s == nil || s.harmless || seen[s] {
			continue
		}
		seen[s] = true
		switch p.readScript(ctx, s); {
		case s.harm == "":
			queue = append(queue, s.calls...)
		case s == scripts[0]:
			return s.harm
		case s.in == nil:
			return fmt.Sprintf("in %s, %s", s.file, s.harm)
		default:
			return fmt.Sprintf("in %s of %s, %s", s.name, s.file, s.harm)
		}
	}
	for s := range seen {
		s.harmless = true
	}
	return ""
}

// readScript finds what a script does by itself, and which others it calls.
func (p *Project) readScript(ctx context.Context, s *script) {
	if s.read {
		return
	}
	s.read = true
	if s.in != nil {
		s.calls = append(s.calls, s.in.always)
		for _, name := range s.needs {
			s.calls = append(s.calls, named([]*manifest{s.in}, name)...)
		}
	}
	for _, command := range s.commands {
		if !p.readCommand(ctx, s, s.dir, command) {
			p.readStatements(ctx, s, command)
		}
	}
	if word := harmfulWord(s.name); s.harm == "" && word != "" && (s.in == nil || !exists(s.dir, s.name)) { // make's targets may be files
		s.harm = fmt.Sprintf("its name says %q", word)
	}
}

// readStatements takes the commands of a text one by one, where the analyzer could not follow it as a whole.
func (p *Project) readStatements(ctx context.Context, s *script, source string) {
	statements, _ := shell.Scan(source, p.env.Home())
	for _, statement := range statements {
		if len(statement.Words) > 0 {
			p.readCommand(ctx, s, s.dir, shell.Join(statement.Words...))
		}
	}
}

// readCommand adds what a command does to a script, and reports whether all of it was followed.
func (p *Project) readCommand(ctx context.Context, s *script, dir, command string) (whole bool) {
	if s.harm != "" {
		return true
	}
	if p.analyses++; p.analyses > mostAnalyses || ctx.Err() != nil {
		s.harm = "it was not read, as the project has too many scripts"
		return true
	}
	if len(command) > shell.MaxLength {
		return false
	}
	line := effect.Of(analyzer.Analyze(ctx, analyzer.Request{Command: command, Dir: dir, Root: p.root, Env: p.env}))
	s.harm = judge.Harm(line)
	for _, step := range line.Steps {
		if len(step.Argv) > 0 && step.Kind == effect.Program && !step.Remote {
			p.follow(ctx, s, step)
		}
	}
	return line.Project != nil && !slices.ContainsFunc(line.Effects, effect.Effect.Unfollowed)
}
