package launch

import (
	"cmp"
	"os"
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Request describes the circumstances in which commands run.
type Request struct {
	Dir, Root, Shell string
	Env              environ.Env
	Strict           bool
	Policy           Policy
}

// A Policy has the fields of analyzer.Policy, which says what they mean.
type Policy struct {
	Commands  []*allowlist.Command
	Packs     []allowlist.Pack
	Secrets   []string
	ReadRoots []string
	Ask       []string

	NotSecrets []string
}

// A Session is a request, and all that has been learnt of its project. Several
// commands may share one in turn, as long as no file changes.
type Session struct {
	Request
	System world.System // nil for the local one

	Problems []reason.Finding // why nothing can pass here
	Project  *world.Project   // nil if it cannot be opened
	Starts   []Start

	opened   bool
	git      *gitsafety.Inspector
	probes   *gitprobe.Cache
	entries  map[string]*allowlist.Command
	programs map[programKey]foundProgram
}

// A Start is a working directory, real and as a shell may spell it.
type Start struct{ Dir, PWD string }

// open looks at the project, unless that has been done.
func (s *Session) open() {
	if s.opened {
		return
	}
	if s.Env == nil {
		s.Env = os.Environ()
	}
	if s.System = cmp.Or(s.System, world.Local()); s.System.OS() == "windows" {
		s.Request = s.fromWindows(s.System)
	}
	s.Problems = s.openProject()
	if s.Problems == nil {
		s.probes = gitprobe.NewCache(s.System, s.Env)
		s.git = s.inspector(s.Project, s.isGitPrecise())
		s.entries, s.programs = map[string]*allowlist.Command{}, map[programKey]foundProgram{}
		s.Problems = s.enterDir()
	}
	s.opened = true
}

func (s *Session) openProject() []reason.Finding {
	root, system := s.Root, s.System
	if root == "" {
		root = world.FindRootOn(system, s.Dir)
	}
	if !path.IsAbs(s.Dir) || !path.IsAbs(root) {
		return []reason.Finding{reason.UnsafeRoot.At(reason.Span{}, "the working directory and the root must be absolute paths")}
	}
	config := world.Config{System: system, Root: root, Home: s.Env.Home(), ReadRoots: slices.Clone(s.Policy.ReadRoots), Secrets: s.Policy.Secrets}
	config.Temp = world.TempFolder(s.Env)
	config.NotSecrets, config.Precise = s.Policy.NotSecrets, !s.Strict && s.hasPack(allowlist.PackSecretsPrecise)
	for _, offer := range packFolders(s.Env) {
		if s.hasPack(allowlist.Pack(offer.Pack)) {
			config.ReadRoots = append(config.ReadRoots, offer.Dir)
		} else {
			config.Offers = append(config.Offers, offer)
		}
	}
	if !s.Strict {
		config.WorkTreesPack = string(allowlist.PackGitPrecise)
	}
	var problems []reason.Finding
	if s.Project, problems = world.Open(config); problems == nil && s.isGitPrecise() {
		s.Project = s.Project.WithWorkTrees()
	}
	return problems
}

// enterDir finds the folders that a command may start in. The shell may spell its directory with or without links, and
// `cd ..` and $PWD depend on that spelling.
func (s *Session) enterDir() []reason.Finding {
	target, err := s.Project.Resolve("/", s.Dir)
	if err != nil || !target.Mode.IsDir() {
		return []reason.Finding{reason.UnsafeRoot.At(reason.Span{}, "the working directory %s does not exist", s.Dir)}
	}
	for _, spelling := range [...]string{target.Path, path.Clean(s.Dir), s.Env.Get("PWD")} {
		known := slices.ContainsFunc(s.Starts, func(start Start) bool { return start.PWD == spelling })
		if known || !path.IsAbs(spelling) {
			continue
		}
		if same, err := s.Project.Resolve("/", spelling); err == nil && same.Path == target.Path {
			s.Starts = append(s.Starts, Start{PWD: spelling, Dir: target.Path})
		}
	}
	if s.Project.OnWindows() && s.isEnteredByLink() {
		s.Project = s.Project.EnteredByLink()
		s.git = s.inspector(s.Project, s.isGitPrecise())
	}
	if s.Project.InWorkTrees(target.Path) {
		return nil
	}
	code := reason.OutsideProject
	if findings := s.Project.Check("/", s.Dir, reason.Span{}); len(findings) > 0 {
		code = findings[0].Code
	}
	return []reason.Finding{code.At(reason.Span{}, "the working directory %s is outside the project", s.Dir)}
}

func (s *Session) hasPack(pack allowlist.Pack) bool {
	return slices.Contains(s.Policy.Packs, pack)
}
