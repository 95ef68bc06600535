package effect

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// Repository returns what git finds from a real folder, which may be no repository at all.
func (l *Line) Repository(dir string) (*gitprobe.Repository, error) {
	if l.Git.Answers == nil || slices.ContainsFunc(l.Env, gitprobe.IsUnsafeVariable) {
		return nil, errors.New("git cannot be queried")
	}
	ctx, cancel := context.WithDeadline(context.Background(), l.Deadline)
	defer cancel()
	return l.Git.Answers.Open(ctx, gitprobe.Site{Git: l.Git.Find(), Dir: dir}, func(*gitprobe.Repository) {})
}

// SettingsFiles returns the files that git takes its settings from. It includes those that git would read on
// another branch, or if they existed.
func (l *Line) SettingsFiles(repo *gitprobe.Repository) []string {
	ctx, cancel := context.WithDeadline(context.Background(), l.Deadline)
	defer cancel()
	return repo.SettingsFiles(ctx, l.Env.Home(), l.Project.InRoot)
}

// MayIgnore reports whether git may ignore a new file or folder at a real path, or what is in it.
func (l *Line) MayIgnore(file string) bool {
	repo, err := l.Repository(world.FindRootOn(l.Project.System(), file))
	if err != nil || repo.Top == "" {
		return true
	}
	ctx, cancel := context.WithDeadline(context.Background(), l.Deadline)
	defer cancel()
	name := strings.TrimPrefix(file, repo.Top+"/")
	ignored, err := repo.Ignored(ctx, []string{name, name + "/file"})
	return err != nil || len(ignored) > 0
}

// RelyOnConfiguration says that the step relies on the files that configure git in a real folder staying as they are
// now. Changes that git makes itself, such as recording a branch's upstream, do not count, since they name no program.
func (s *Step) RelyOnConfiguration(dir string) {
	s.always(func() {
		if !s.anyChange(func(change Effect) bool { return change.Manner != Records }, s.line.changes.all) {
			return
		}
		repo, err := s.line.Repository(dir)
		if err != nil {
			return // the code that judges the call reports the error
		}
		for _, file := range s.line.SettingsFiles(repo) {
			place := search{step: s}.word(allowlist.Arg{Text: file}, false)
			if (place.Changed || place.Path == "") && (repo.CommonDir == "" || !world.Within(repo.CommonDir, place.Path)) {
				s.Doubt(s.Span(), "another command of the line may change %s first", file)
			}
		}
	})
}
