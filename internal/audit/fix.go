package audit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// entryFix cannot be tried out: only the user knows what the program does. Those
// that rocheck knows to write or to run code have other codes, and get no fix.
const entryFix = "a [[command]] entry, only if it does nothing but read"

// A widening is what a policy could add to clear some findings.
type widening struct {
	packs     []allowlist.Pack
	readRoots []string
}

// A trial is the commands that one widening may clear.
type trial struct {
	widening
	commands []string
	judged   []*judgement
}

// findFixes gives each ask its cause, and its fix. A pack or a read root is only
// offered once the command has been allowed with it, since it may uncover another finding.
func (a *Audit) findFixes(ctx context.Context, site site, req analyzer.Request, judged []judgement) {
	trials := map[string]*trial{}
	for i := range judged {
		j := &judged[i]
		if j.allowed {
			continue
		}
		w, rest := a.widen(site, j)
		if len(rest) > 0 {
			j.blame(rest)
			continue
		}
		fix := w.format(a.config.Env.Home())
		if trials[fix] == nil {
			trials[fix] = &trial{widening: w}
		}
		t := trials[fix]
		t.commands, t.judged = append(t.commands, j.command), append(t.judged, j)
	}
	for fix, t := range trials {
		wider := req
		wider.Policy.Packs = slices.Concat(req.Policy.Packs, t.packs)
		wider.Policy.ReadRoots = slices.Concat(req.Policy.ReadRoots, t.readRoots)
		for i, verdict := range analyzer.CheckAll(ctx, wider, t.commands) {
			if j := t.judged[i]; verdict.Allowed() {
				j.cause, j.fix = j.findings[0], fix
			} else {
				j.cause = verdict.Findings[0]
			}
		}
	}
}

// blame picks the cause among findings that no widening clears.
func (j *judgement) blame(findings []reason.Finding) {
	i := slices.IndexFunc(findings, func(f reason.Finding) bool {
		return f.Code != reason.UnknownProgram && f.Code != reason.UnknownSubcommand
	})
	if j.cause = findings[max(i, 0)]; i < 0 && len(findings) == len(j.findings) {
		j.fix = entryFix
	}
}

// widen returns what would clear a command's findings, and those that nothing would.
func (a *Audit) widen(site site, j *judgement) (w widening, rest []reason.Finding) {
	if site.gone() && strings.Contains(j.command, "../") {
		return w, j.findings // the project is gone, so a path that climbs out of its empty substitute tells nothing
	}
	for _, f := range j.findings {
		if f.Pack != "" {
			w.packs = append(w.packs, allowlist.Pack(f.Pack))
		} else if folder := readRoot(f, j.command, site.dir, a.config.Env.Home()); folder != "" {
			w.readRoots = append(w.readRoots, folder)
		} else {
			rest = append(rest, f)
		}
	}
	slices.Sort(w.packs)
	slices.Sort(w.readRoots)
	return widening{slices.Compact(w.packs), slices.Compact(w.readRoots)}, rest
}

// readRoot returns the other work tree that a finding's path lies in, or "". Any
// other folder outside may be the system's or hold private files, and is not offered.
func readRoot(f reason.Finding, command, dir, home string) string {
	if f.Code != reason.OutsideProject || f.End > len(command) {
		return ""
	}
	path := strings.Trim(command[f.Start:f.End], `'"`)
	if below, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(home, below)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	root := world.FindRoot(path)
	_, holdsHome := place{root, home}.below()
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil || holdsHome || strings.HasPrefix(filepath.Base(root), ".") {
		return ""
	}
	return root
}

// format returns the lines of a policy, on one line.
func (w widening) format(home string) string {
	var packs, roots, keys []string
	for _, pack := range w.packs {
		packs = append(packs, strconv.Quote(string(pack)))
	}
	for _, root := range w.readRoots {
		roots = append(roots, strconv.Quote(replaceFolder(root, home, "~")))
	}
	if len(packs) > 0 {
		keys = append(keys, fmt.Sprintf("packs = [%s]", strings.Join(packs, ", ")))
	}
	if len(roots) > 0 {
		keys = append(keys, fmt.Sprintf("read-roots = [%s]", strings.Join(roots, ", ")))
	}
	return strings.Join(keys, " and ")
}
