package reach

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxPointerBytes bounds a gitfile or a commondir file, which hold one path.
const maxPointerBytes = 64 << 10

// ignoreFiles judges the ignore files of one call. A tool opens them in the folders that it enters and in those
// above, even through a link. rg also prints any line that is not a valid pattern. So with a link, a repository
// could make a search print a secret.
type ignoreFiles struct {
	site      Site
	call      *allowlist.Call
	traversal traversal
	names     []string // in each folder; ".git" stands for the repository's info/exclude

	judged   map[string]bool // folders, as the tool spells them
	findings []reason.Finding
}

func ignoreFilesOf(site Site, call *allowlist.Call, s traversal, names ...string) *ignoreFiles {
	if call.Has(allowlist.SkipsIgnoreFiles) && !call.Has(allowlist.ReadsIgnoreFiles) {
		names = nil
	}
	return &ignoreFiles{site: site, call: call, traversal: s, names: names, judged: map[string]bool{}}
}

// check goes through every folder that the tool could enter.
func (f *ignoreFiles) check(ctx context.Context) []reason.Finding {
	if seen := f.walk(ctx, maxEntries); f.findings == nil {
		return seen.findings(f.call, nil)
	}
	return f.findings
}

// checkIfSmall is like check, but gives up on a large tree. It reports whether it reached an answer.
func (f *ignoreFiles) checkIfSmall(ctx context.Context) bool {
	return f.walk(ctx, quickLook).clean() || f.findings != nil
}

func (f *ignoreFiles) walk(ctx context.Context, budget int) *exposure {
	folders := traversal{roots: f.traversal.roots, links: f.traversal.links, choose: f.choose, entered: f.entered}
	if f.names == nil {
		folders.roots = nil
	}
	return folders.walk(ctx, f.site, budget, nil)
}

// choose enters the same folders as the tool. The only entry that it takes is a link that could not be
// followed, so that the walk reports it.
func (f *ignoreFiles) choose(e entry) (take, enter bool) {
	if !e.mode.IsDir() || f.findings != nil {
		return f.traversal.links == allLinks && e.mode&fs.ModeSymlink != 0, false
	}
	if e.in.depth == 0 {
		f.judgeAbove(e.name)
	}
	_, enter = f.traversal.choose(e)
	return false, enter
}

// entered judges a folder, unless it has no hidden name and so no ignore file. A folder that seems empty is judged too,
// since it may only be impossible to list.
func (f *ignoreFiles) entered(dir string, entries []world.Entry) {
	if len(entries) == 0 || slices.ContainsFunc(entries, func(e world.Entry) bool { return e.Name[0] == '.' }) {
		f.judgeFolder(dir)
	}
}

// judgeAbove judges the folders above one in which the tool starts.
func (f *ignoreFiles) judgeAbove(root string) {
	start, err := f.site.Project.Resolve(f.site.Dir, root)
	for dir := start.Path; err == nil && dir != "/"; {
		dir = path.Dir(dir)
		f.judgeFolder(dir)
	}
}

// judgeTo judges the folders on the way to a name that the tool listed, and reports whether all is well.
func (f *ignoreFiles) judgeTo(shown string) bool {
	for end := strings.LastIndexByte(shown, '/'); end > 0; end = strings.LastIndexByte(shown[:end], '/') {
		f.judgeFolder(shown[:end])
	}
	return f.findings == nil
}

func (f *ignoreFiles) judgeFolder(dir string) {
	if f.judged[dir] {
		return
	}
	f.judged[dir] = true
	for _, name := range f.names {
		if name == ".git" {
			f.judgeRepository(dir)
		} else {
			f.judgeFile(dir, name)
		}
	}
}

// judgeRepository follows a gitfile as rg and fd do. Their versions differ on where a relative path starts.
func (f *ignoreFiles) judgeRepository(dir string) {
	gitDir, isGitfile := strings.CutPrefix(f.firstLine(dir, ".git"), "gitdir: ")
	if !isGitfile {
		f.judgeExcludes(world.Join(dir, ".git"))
		return
	}
	for _, gitDir := range []string{gitDir, world.Locate(dir, gitDir)} {
		common := f.firstLine(gitDir, "commondir")
		f.judgeExcludes(common)
		f.judgeExcludes(world.Locate(gitDir, common))
	}
}

func (f *ignoreFiles) judgeExcludes(gitDir string) {
	f.judgeFile(world.Join(gitDir, "info"), "exclude")
}

// firstLine returns nothing unless the name is a file that the tool may read.
func (f *ignoreFiles) firstLine(dir, name string) string {
	target, err := f.site.Project.Resolve(f.site.Dir, world.Join(dir, name))
	if absent(target, err) || target.Mode.IsDir() {
		return ""
	}
	f.judgeFile(dir, name)
	data, err := f.site.Project.System().ReadFile(target.Path, maxPointerBytes)
	if err != nil && f.findings == nil {
		f.findings = []reason.Finding{reason.UnresolvedPath.At(f.call.Span, "cannot tell which repository's ignore file %s would read: %v", f.call.Name, err)}
	}
	line, _, _ := strings.Cut(strings.Replace(string(data), "\r\n", "\n", 1), "\n")
	return line
}

// judgeFile judges one ignore file. If it is not a link, it passes as the tool's own configuration. So does a link that
// itself lies outside the project, unless it leads to a secret.
func (f *ignoreFiles) judgeFile(dir, name string) {
	project, shown := f.site.Project, world.Join(dir, name)
	target, err := project.Resolve(f.site.Dir, shown)
	if f.findings != nil || absent(target, err) {
		return
	}
	if folder, _ := project.Resolve(f.site.Dir, dir); err == nil && target.Path == world.Join(folder.Path, name) {
		return
	}
	findings := slices.DeleteFunc(project.Check(f.site.Dir, shown, f.call.Span), func(finding reason.Finding) bool {
		return finding.Code == reason.OutsideProject && err == nil
	})
	for _, finding := range findings {
		finding.Message = f.call.Name + " would read an ignore file, and " + finding.Message
		f.findings = append(f.findings, finding.WithHint("replace the link with a file of patterns"))
	}
}

// absent reports whether the tool would find no file: there is none, or it may not look there.
func absent(target world.Target, err error) bool {
	return err == nil && !target.Exists || errors.Is(err, fs.ErrPermission)
}
