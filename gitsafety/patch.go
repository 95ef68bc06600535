package gitsafety

import (
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
)

// namesOnly makes any of git's comparisons print names and modes, and run nothing.
var namesOnly = []string{"--raw", "-z", "--no-ext-diff", "--no-textconv", "--no-relative", "--submodule=short"}

// logNames starts a probe of history.
func logNames(rest ...string) []string {
	return slices.Concat([]string{"log", "--format=", "--no-show-signature"}, namesOnly, rest)
}

// diffNames starts a probe that may compare the work tree, and enters no submodule there.
func diffNames(rest ...string) []string {
	return slices.Concat([]string{"diff", "--ignore-submodules=dirty"}, namesOnly, rest)
}

// treeNames starts a probe that compares trees.
func treeNames(rest ...string) []string {
	return slices.Concat([]string{"diff-tree", "-r", "--ignore-submodules=dirty"}, namesOnly, rest)
}

// checkPatch queries git for the files that the patch would hold, with the command's own choice of commits and paths.
func (v *visit) checkPatch() error {
	names := v.newNameCheck(v.diffsSubmodules())
	names.unprinted = !v.showsChanges()
	if names.unprinted && (!names.submodules || !v.makesHiddenPatch()) {
		return nil
	}
	probes, err := v.patchProbes()
	if err != nil {
		return err
	}
	for _, probe := range probes {
		if err := v.eachChange(probe, names.take); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) showsChanges() bool {
	if v.is("stash show") { // any flag at all replaces its default of --stat with a patch
		flagged := slices.ContainsFunc(v.Flags, func(use allowlist.Use) bool { return !isGlobal(use) })
		return v.printsPatch() || !v.Has(allowlist.GitSummary) && (flagged || v.repo.Config.Get("stash.showpatch").IsOn())
	}
	return v.printsPatch() || v.tracesLines()
}

func isGlobal(use allowlist.Use) bool {
	return use.Role == allowlist.GitDirectory || use.Role == allowlist.GitSetting ||
		text.IsOneOf(use.Name, "-P --no-pager --no-optional-locks --no-lazy-fetch --no-advice")
}

// patchProbes returns the git commands that together name every file in the patch.
func (v *visit) patchProbes() ([][]string, error) {
	if v.is("status") { // its patches ignore the pathspec
		probes := [][]string{diffNames("--cached")}
		if len(v.Uses(allowlist.GitPatch)) > 1 {
			probes = append(probes, diffNames(reallyChanged...))
		}
		return probes, nil
	}
	switch {
	case v.tracesLines():
		return v.traceProbes()
	case v.is("format-patch"):
		return v.mailProbes()
	case v.is("range-diff"):
		return v.rangeProbes()
	case v.is("merge-tree"):
		return v.mergeProbes(), nil
	}
	var probes [][]string
	for _, choice := range v.readings() {
		selection, err := v.selection(choice)
		if err != nil {
			return nil, err
		}
		probes = append(probes, slices.Concat(v.probeStart(), selection))
	}
	return probes, nil
}

// traceProbes names each file of log -L, and the files that it was renamed from.
func (v *visit) traceProbes() ([][]string, error) {
	if v.has(refSets + " --not") {
		return nil, errUnknownSelection
	}
	start := logNames("--follow", "--diff-merges=separate", "--topo-order")
	for _, operand := range v.Operands {
		start = append(start, operand.Text)
	}
	var probes [][]string
	for _, use := range v.named("-L") {
		for _, name := range tracedNames(use.Value.Text) {
			probes = append(probes, slices.Concat(start, []string{"--", ":(literal)" + name}))
		}
	}
	return probes, nil
}

// reallyChanged drops the files that only have a new timestamp, which git would otherwise learn by refreshing the index.
var reallyChanged = []string{"-G^", "--text"}

func (v *visit) probeStart() []string {
	switch {
	case v.is("diff") && v.isCached():
		return diffNames()
	case v.is("diff"):
		return diffNames(reallyChanged...)
	case v.is("diff-tree"):
		return treeNames("--no-commit-id")
	case v.isPlumbingDiff():
		return slices.Concat([]string{v.sub, "--ignore-submodules=dirty"}, namesOnly)
	case v.is("stash show") && v.has("-u"): // only for stash show is -u not short for --patch
		return slices.Concat([]string{"stash", "show", "--include-untracked"}, namesOnly)
	case v.is("stash show"):
		return slices.Concat([]string{"stash", "show"}, namesOnly)
	}
	start := logNames()
	if v.has("--graph") { // it changes which commits come first
		start = append(start, "--topo-order", "--parents")
	}
	if v.showsNotes() { // --grep searches them too
		start = append(start, "--notes")
	}
	switch {
	case v.is("stash list"):
		start = append(start, "--walk-reflogs", "--first-parent")
	case v.is("reflog", "reflog show"):
		start = append(start, "--walk-reflogs")
	case v.is("show"): // git show itself would print the files and tags among its operands
		start = slices.Concat([]string{"-c", "log.follow=false"}, start, []string{"--no-walk"})
		if !v.has("--first-parent") {
			start = append(start, "--diff-merges=dense-combined")
		}
	}
	return start
}

// showsNotes reports whether the last format on the line, if any, prints the notes on a commit.
func (v *visit) showsNotes() bool {
	formats := v.Uses(allowlist.GitFormat)
	if formats == nil {
		return true
	}
	format := formats[len(formats)-1].Value.Text
	return hasPlaceholder(format, "N") || slices.ContainsFunc(namedFormats(v.repo.Config, format), func(s gitprobe.Setting) bool { return hasPlaceholder(s.Value, "N") })
}

// A reading is one way in which the operands may turn out.
type reading struct {
	operands  []allowlist.Value
	unlimited bool // ignore -n and --skip, as the probe's commits are not exactly the command's
}

// readings returns the operand lists to probe, when some operands may be absent. With all of them, the command names
// the most paths. With none of them, it is not limited to any path.
func (v *visit) readings() []reading {
	relative := v.has("--relative") || v.repo.Config.Get("diff.relative").IsOn()
	certain := slices.DeleteFunc(slices.Clone(v.Operands), func(operand allowlist.Value) bool { return operand.Loose })
	unlimited := relative && v.has("-S -G --diff-filter --find-object")
	if len(certain) == len(v.Operands) {
		return []reading{{certain, unlimited}}
	}
	return []reading{{certain, unlimited}, {v.Operands, true}}
}

var errUnknownSelection = errors.New("which commits and files it covers is not known until it runs")

// selection returns the words of the command that choose commits and files, in their order.
func (v *visit) selection(choice reading) ([]string, error) {
	var words []string
	operands := choice.operands
	for _, use := range v.Uses(allowlist.GitSelects, allowlist.GitLimits, allowlist.GitMergePatch) {
		// The order of these flags among the revisions matters. It is not known if both come from one
		// expansion, since they then share a span.
		tied := slices.ContainsFunc(operands, func(operand allowlist.Value) bool { return operand.Span == use.Span })
		if use.Value.Unknown || tied && text.IsOneOf(use.Name, "--not --no-walk --do-walk") {
			return nil, errUnknownSelection
		}
		for len(operands) > 0 && !operands[0].AfterDashes && operands[0].Span.Start < use.Span.Start {
			words, operands = append(words, operands[0].Text), operands[1:]
		}
		switch {
		case use.Role == allowlist.GitLimits && choice.unlimited:
			words = append(words, "--do-walk")
		case v.is("diff") && text.IsOneOf(use.Name, "-S -G --find-object --pickaxe-regex --pickaxe-all -c --cc --ignore-submodules"): // these clash with the probe's own
		case v.isPlumbingDiff() && use.Name == "--ignore-submodules":
		case v.is("diff") && !v.isCached() && use.Name == "--diff-filter": // git prints a conflict whatever the filter says
		case v.is("stash show") && v.has("-u") && strings.HasSuffix(use.Name, "-untracked"): // -u may override these flags
		default:
			words = append(words, spell(use)...)
		}
	}
	narrows := func(operand allowlist.Value) bool { return operand.Loose && strings.IndexAny(operand.Text, ":^") == 0 }
	if slices.ContainsFunc(operands, narrows) { // an exclusion that may be absent would hide files from the probe
		return nil, errUnknownSelection
	}
	if v.is("stash list") { // git puts it last too, since a -g discards the reflogs that are named before it
		return append(words, "refs/stash", "--"), nil
	}
	return append(words, spellOperands(operands, v.Dashes)...), nil
}
