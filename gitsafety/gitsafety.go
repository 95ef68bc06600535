// Package gitsafety queries the real git to learn what else a reading git command would do.
//
// Package allowlist proves that the arguments of a command only read. That is
// not enough for git, whose repository has a say too: a setting, a hook or a
// submodule can make git status run a program, and git show prints whichever
// files a commit touched. An [Inspector] finds the repository that git would
// use, and reports each such thing as a finding.
//
// Its probes run nothing that a repository configures, write nothing and use no
// network. A git that is missing, older than 2.31, failing or slow is a finding.
// The answer describes the moment of the call, so it holds only if nothing
// writes between then and the command.
package gitsafety

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/reason"
)

// A Project tells what may be read.
type Project interface {
	// Root returns the real path of the project's root.
	Root() string
	// Contains reports whether a real path may be read.
	Contains(path string) bool
	// IsSecretFile reports whether a file with this absolute path is a secret. It need not exist.
	IsSecretFile(path string) bool
	// Check judges a path that is named from dir.
	Check(dir, name string, at reason.Span) []reason.Finding
}

// An Inspector judges git commands. It probes each repository only once, so it is valid only while the repositories do
// not change. It is not safe for concurrent use.
type Inspector struct {
	Project Project
	Env     []string // the environment that the commands will have
	Precise bool     // apply the narrower rules of the git-precise pack

	probes  *gitprobe.Cache
	escapes map[*gitprobe.Repository]escape // the ways out of the project, once they have been looked for
}

// cache returns the answers that git has given. Inside rocheck the project supplies the cache, so that all inspectors share it.
func (in *Inspector) cache() *gitprobe.Cache {
	if in.probes == nil {
		in.probes, in.escapes = gitprobe.CacheOf(in.Project, in.Env), map[*gitprobe.Repository]escape{}
	}
	return in.probes
}

func (in *Inspector) disk() gitprobe.Disk { return in.cache().Disk }

// A Site is where a call runs.
type Site struct {
	Git string // the trusted git executable, or "" if there is none
	Dir string // real, though it may not exist
	PWD string // the shell's name for it, which may go through links; "" is Dir
}

// Check judges a call that matched the table's entry for git: every path and
// revision in it, and all that the repository would make it do. No findings
// means that it only reads inside the project.
func (in *Inspector) Check(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	ctx, cancel := context.WithTimeout(ctx, gitprobe.MaxTime)
	defer cancel()
	cmd := newCommand(call)
	findings := in.check(ctx, site, cmd)
	if findings != nil && !in.Precise {
		in.offerPack(ctx, site, cmd, findings)
	}
	return findings
}

func (in *Inspector) check(ctx context.Context, site Site, cmd command) []reason.Finding {
	v := in.visit(ctx, site, cmd)
	// Each stage makes the probes of the next one safe.
	return v.runStages(v.enter, v.checkRepository, v.checkPrinted)
}

// CheckIndirect judges the repository for a program, such as gh, that asks git about its remotes and branch.
func (in *Inspector) CheckIndirect(ctx context.Context, site Site, at reason.Span) []reason.Finding {
	return in.Check(ctx, site, &allowlist.Call{Name: "git rev-parse", Span: at})
}

// A visit is the judging of one call.
type visit struct {
	*Inspector
	command
	ctx      context.Context
	site     Site                 // after each -C
	repo     *gitprobe.Repository // set by enter
	findings []reason.Finding

	depth      int                      // of submodules inside submodules
	attributes map[bool]*attributeFiles // cached, by the value of anyPath
}

func (in *Inspector) visit(ctx context.Context, site Site, cmd command) *visit {
	return &visit{Inspector: in, command: cmd, ctx: ctx, site: site}
}

// runStages runs the stages in order, and stops after the first one that finds something.
func (v *visit) runStages(stages ...func()) []reason.Finding {
	for _, stage := range stages {
		if stage(); len(v.findings) > 0 {
			break
		}
	}
	return v.findings
}

func (v *visit) report(findings ...reason.Finding) {
	for _, finding := range findings {
		if !slices.Contains(v.findings, finding) {
			v.findings = append(v.findings, finding)
		}
	}
}

func (v *visit) fail(err error) {
	v.report(reason.GitProbeFailed.At(v.Span, "cannot tell what %s would do: %v", v.Name, err))
}

// enter finds the repository, once it is safe to start git at all.
func (v *visit) enter() {
	v.checkEnvironment()
	v.checkLineSettings()
	for _, use := range v.Uses(allowlist.GitDirectory) {
		v.report(v.Project.Check(v.site.Dir, use.Value.Text, use.Value.Span)...)
		v.site.Dir = v.disk().Resolve(v.site.Dir, use.Value.Text)
	}
	if len(v.findings) > 0 {
		return
	}
	var err error
	if v.repo, err = v.cache().Open(v.ctx, gitprobe.Site(v.site), v.readAhead); err != nil {
		v.fail(err)
		return
	}
	v.checkLocation()
}

// readAhead fills in what the checks will read from the repository's files. It starts no process.
func (v *visit) readAhead(repo *gitprobe.Repository) {
	early := *v
	early.repo = repo
	if early.escape().code == "" && v.entersSubmodules() {
		repo.ScanIndex()
	}
}

// checkRepository judges all that the repository would make the command run or write.
func (v *visit) checkRepository() {
	v.checkSettings()
	v.checkOperands()
	v.checkSignatures()
	v.checkHook()
	v.checkAddedSubcommand()
	v.checkScript()
	if len(v.findings) == 0 { // reading the index through git could make a partial clone fetch
		v.checkGitlinks()
		v.checkLFS()
	}
}

// shown returns a path as a message gives it: from the project's root, if it lies there.
func (v *visit) shown(path string) string {
	return strings.TrimPrefix(path, v.Project.Root()+"/")
}

// isLocal reports whether a relative name, as it is spelt, stays inside the folder that it starts from.
func isLocal(name string) bool {
	first, _, _ := strings.Cut(path.Clean(name), "/")
	return name != "" && first != "" && first != ".."
}
