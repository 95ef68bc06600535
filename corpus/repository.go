package corpus

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/rocheck/rocheck/internal/proc"
)

// commit makes the project a repository with one commit and its unsaved work, then configures it.
func (s *Scratch) commit(ctx context.Context) error {
	for _, args := range [][]string{
		{"init", "--quiet", "--template=", "--initial-branch=main"},
		append([]string{"add", "--all", "--", "."}, pathspecs("exclude,literal", s.file.layout.untracked)...),
		{"-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message=Add the project"},
	} {
		if err := s.git(ctx, s.real(Root), args...); err != nil {
			return fmt.Errorf("%s: git: init: %w", s.file.Name, err)
		}
	}
	if err := s.changeFiles(ctx); err != nil {
		return err
	}
	// From outside the repository, git only writes these settings and obeys none.
	for _, e := range s.file.layout.gitConfig {
		if err := s.git(ctx, s.dir, "config", "--file", s.real(Root+"/.git/config"), "--add", "--", e.name, s.real(e.value)); err != nil {
			return s.errorAt(e.line, err)
		}
	}
	return nil
}

// git runs git with no home and no configuration, and with a fixed author and
// time so that a project always gets the same commit.
func (s *Scratch) git(ctx context.Context, dir string, args ...string) error {
	program, err := exec.LookPath("git")
	if err != nil {
		return err
	}
	env := []string{"PATH=" + machinePath(), "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=Example", role+"_EMAIL=dev@example.com", role+"_DATE=2020-01-01T00:00:00Z")
	}
	if output, err := proc.Command(ctx, dir, env, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, bytes.TrimSpace(output))
	}
	return nil
}
