package gitsafety

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// optional may stand before a file's name, for git to ignore the file if it is missing.
const optional = ":(optional)"

// checkOperands judges every path that the line names, however it is wrapped.
func (v *visit) checkOperands() {
	for _, use := range v.Flags {
		switch value := use.Value; {
		case value.Kind.IsPath() && use.Role != allowlist.GitDirectory && value.Text != "":
			for _, name := range slices.Compact([]string{value.Text, strings.TrimPrefix(value.Text, optional)}) {
				// Some flags resolve their file from the top of the work tree. Versions of git differ on which flags do.
				v.checkPath(v.site.Dir, name, value.Span)
				if !strings.HasPrefix(name, "../") || v.isBlame() {
					v.checkPath(v.repo.Base(), name, value.Span)
				}
			}
		case use.Name == "-L" && v.isLog():
			for _, name := range tracedNames(value.Text) {
				v.checkHistoricName(name, value.Span)
			}
		}
	}
	for _, operand := range v.Operands {
		v.checkOperand(operand)
		if v.is("verify-pack") { // either name stands for both files
			pack := strings.TrimSuffix(strings.TrimSuffix(operand.Text, ".idx"), ".pack")
			v.checkPath(v.site.Dir, pack+".pack", operand.Span)
			v.checkPath(v.site.Dir, pack+".idx", operand.Span)
		}
	}
	v.checkConfiguredFiles()
}

func (v *visit) checkOperand(operand allowlist.Value) {
	literal := operand.Kind.IsPath() || v.isBlame() || v.comparesPaths()
	if !literal && operand.Kind != allowlist.Revision && operand.Kind != allowlist.Pathspec {
		return
	}
	spec, dir := parsePathspec(operand.Text), v.site.Dir
	switch {
	case literal:
		spec.name = operand.Text
	case spec.exclude:
		return
	case spec.top:
		dir = v.repo.Base()
	}
	mayBeRevision := operand.Kind == allowlist.Revision && !literal
	if mayBeRevision {
		for _, name := range v.revisionPaths(operand.Text) {
			if v.Project.IsSecretFile(v.repo.Tracked(name)) {
				v.reportNamedSecret(name, v.repo.Tracked(name), operand.Span)
				return
			}
		}
	}
	if project, ok := v.Project.(interface{ Plainly(string) string }); ok && mayBeRevision && !operand.AfterDashes {
		spec.name = project.Plainly(spec.name) // on Windows, main.. and HEAD:file are not valid file names
	}
	findings := v.judgeOperand(dir, spec.name, operand.Span)
	if findings != nil && (!mayBeRevision || operand.AfterDashes || !v.isCommit(operand.Text)) {
		v.report(findings...)
	}
	if findings == nil && v.isBlame() {
		v.checkHistoricName(spec.name, operand.Span)
	}
}

// checkHistoricName judges a name that is read from history. It is judged as a file, whatever is at that path now.
func (v *visit) checkHistoricName(name string, at reason.Span) {
	if v.Project.IsSecretFile(path.Join(v.site.Dir, name)) {
		v.reportNamedSecret(name, path.Join(v.site.Dir, name), at)
	}
}

// isCommit reports whether an operand is a revision, such as the branch fix/credentials or a range, and not a path. It
// also accepts HEAD:file, whose file has already been judged by its name.
func (v *visit) isCommit(operand string) bool {
	// After a finding, it may not be safe to query git. And git takes ".." alone for the parent folder.
	if len(v.findings) > 0 || operand == ".." {
		return false
	}
	names := revisionNames(operand)
	if len(names) > 1 {
		names = names[1:]
	}
	types, err := v.objectTypes(names)
	return err == nil && !slices.ContainsFunc(types, func(kind string) bool {
		return kind != "commit" && kind != "tag" && (kind != "blob" || v.revisionPaths(operand) == nil)
	})
}

func (v *visit) checkPath(dir, name string, at reason.Span) {
	v.report(v.judgePath(dir, name, at)...)
}

func (v *visit) judgePath(dir, name string, at reason.Span) []reason.Finding {
	if name == "" || name == "-" {
		return nil
	}
	return v.Project.Check(dir, name, at)
}

func (v *visit) reportNamedSecret(name, file string, at reason.Span) {
	finding := reason.SecretFile.At(at, "%s is a secret", name)
	if project, knowsRules := v.Project.(interface{ SecretRule(file string) string }); knowsRules {
		finding = policyrule.Mark(finding, "secrets", project.SecretRule(file))
	}
	v.report(finding)
}

// checkConfiguredFiles judges the files that settings make git read, since it quotes from them.
func (v *visit) checkConfiguredFiles() {
	for _, s := range v.repo.Config {
		name := v.expandHome(strings.TrimPrefix(s.Value, optional))
		unresolved := strings.HasPrefix(name, "~") || strings.HasPrefix(name, "%(")
		var counts bool
		switch s.Key {
		case "blame.ignorerevsfile":
			counts = v.isBlame()
		case "format.signaturefile":
			counts = v.is("format-patch")
		case "fsck.skiplist":
			counts = v.is("fsck")
		case "core.attributesfile", "core.excludesfile", "diff.orderfile", "mailmap.file":
			// The user's own settings may name the user's own files. A relative name is the project's.
			counts = text.IsOneOf(s.Scope, "local worktree") || !unresolved && !path.IsAbs(name)
		}
		if counts && s.Value != "" && (unresolved || v.Project.Check(v.repo.Base(), name, v.Span) != nil) {
			v.report(reason.GitElsewhere.At(v.Span, "%s makes %s read a file that is outside the project or secret", v.describe(s), v.Name))
		}
	}
}

func (v *visit) expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return environ.Env(v.Env).Home() + "/" + rest
	}
	return path
}

// operandPaths returns the operands as absolute paths.
func (v *visit) operandPaths() []string {
	paths := make([]string, len(v.Operands))
	for i, operand := range v.Operands {
		paths[i] = v.disk().Resolve(v.site.Dir, operand.Text)
	}
	return paths
}

// comparesPaths reports whether git diff would treat its operands as any two files, as with --no-index. It does so even
// without that flag outside a work tree, or if an operand lies outside it.
func (v *visit) comparesPaths() bool {
	if !v.is("diff") {
		return false
	}
	outside := func(operand allowlist.Value) bool {
		if path.IsAbs(operand.Text) {
			return !world.Within(v.repo.Top, path.Clean(operand.Text)) && !world.Within(v.repo.Top, v.disk().Resolve(v.site.Dir, operand.Text))
		}
		if v.repo.Base() != v.repo.Top { // core.worktree names another folder, and paths are relative to that
			return !isLocal(operand.Text)
		}
		return !world.Within(v.repo.Top, path.Join(v.site.Dir, operand.Text))
	}
	return v.has("--no-index") || v.repo.GitDir == "" || v.repo.Top != "" && slices.ContainsFunc(v.Operands, outside)
}
