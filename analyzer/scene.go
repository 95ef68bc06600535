package analyzer

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A scene is what commands are judged against: a request, and all that has been
// learnt of its project. Several commands may share one, in turn.
type scene struct {
	Request

	opened   bool
	problems []reason.Finding // why nothing can pass here
	env      environ.Env
	project  *world.Project
	git      *gitsafety.Inspector
	starts   []state
	programs map[programKey]foundProgram
}

func (s *scene) open() {
	if s.opened {
		return
	}
	if s.Env == nil {
		s.Env = os.Environ()
	}
	s.env = s.Env
	s.problems = s.openProject()
	if s.problems == nil {
		s.git = &gitsafety.Inspector{Project: s.project, Env: s.Env, Precise: s.hasPack(allowlist.PackGitPrecise)}
		s.programs = make(map[programKey]foundProgram)
		s.problems = s.enterDir()
	}
	s.opened = true
}

func (s *scene) openProject() []reason.Finding {
	root := s.Root
	if root == "" {
		root = world.FindRoot(s.Dir)
	}
	if !filepath.IsAbs(s.Dir) || !filepath.IsAbs(root) {
		return []reason.Finding{reason.UnsafeRoot.At(reason.Span{}, "the working directory and the root must be absolute paths")}
	}
	config := world.Config{Root: root, Home: s.env.Home(), ReadRoots: slices.Clone(s.Policy.ReadRoots), Secrets: s.Policy.Secrets}
	for _, offer := range packFolders(s.env) {
		if s.hasPack(allowlist.Pack(offer.Pack)) {
			config.ReadRoots = append(config.ReadRoots, offer.Dir)
		} else {
			config.Offers = append(config.Offers, offer)
		}
	}
	var problems []reason.Finding
	s.project, problems = world.Open(config)
	return problems
}

// enterDir finds the states that a command may start in. `cd ..` and $PWD go by
// how the shell spells its directory, which may or may not be through links.
func (s *scene) enterDir() []reason.Finding {
	target, err := s.project.Resolve("/", s.Dir)
	if err != nil || !target.Mode.IsDir() {
		return []reason.Finding{reason.UnsafeRoot.At(reason.Span{}, "the working directory %s does not exist", s.Dir)}
	}
	for _, spelling := range [...]string{target.Path, filepath.Clean(s.Dir), s.env.Get("PWD")} {
		known := slices.ContainsFunc(s.starts, func(start state) bool { return start.pwd == spelling })
		if known || !filepath.IsAbs(spelling) {
			continue
		}
		if same, err := s.project.Resolve("/", spelling); err == nil && same.Path == target.Path {
			s.starts = append(s.starts, state{pwd: spelling, dir: target.Path})
		}
	}
	if s.project.InRoot(target.Path) {
		return nil
	}
	code := reason.OutsideProject
	if findings := s.project.Check("/", s.Dir, reason.Span{}); len(findings) > 0 {
		code = findings[0].Code
	}
	return []reason.Finding{code.At(reason.Span{}, "the working directory %s is outside the project", s.Dir)}
}

func (s *scene) hasPack(pack allowlist.Pack) bool {
	return slices.Contains(s.Policy.Packs, pack)
}
