package gitsafety

import (
	"context"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
)

// The bounds of an [Output].
const (
	maxListed = 10_000  // names
	maxText   = 8 << 10 // bytes: 200 commit ids
)

// Output is what is known of a call's standard output. The zero value means that nothing is known.
type Output struct {
	Known     bool
	Text      string   // the whole output, if Known is set and Names is nil
	Names     []string // otherwise, the paths that it could print; it may print fewer
	Separator byte     // after each name: a newline or NUL
}

// Output tells what a call that passed Check would print. It knows only the forms whose output other commands take as
// arguments. Those are the names from ls-files, ls-tree, diff --name-only and grep -l; the answers of lookups such as
// rev-parse and merge-base; and short lists of commits and references.
func (in *Inspector) Output(ctx context.Context, site Site, call *allowlist.Call) Output {
	ctx, cancel := context.WithTimeout(ctx, gitprobe.MaxTime)
	defer cancel()
	v := in.visit(ctx, site, newCommand(call))
	unsure := func(value allowlist.Value) bool { return value.Unknown || value.Loose }
	if v.runStages(v.enter, v.checkRepository) != nil || v.added || v.repo.Top == "" || v.site.Dir != v.repo.Dir ||
		v.Has(allowlist.GitSetting) || slices.ContainsFunc(v.Values(), unsure) {
		return Output{}
	}
	switch {
	case v.is("rev-parse") && v.hasOnly("--show-toplevel") && v.has("--show-toplevel") && len(v.Operands) == 0:
		return Output{Known: true, Text: strings.Repeat(v.repo.Top+"\n", len(v.named("--show-toplevel")))}
	case v.isLookup():
		return v.answer()
	case v.is("ls-files", "ls-tree", "diff", "grep"):
		return v.listing()
	}
	return Output{}
}

// hasOnly reports whether the subcommand has no flags but these.
func (c command) hasOnly(flags string) bool {
	return !slices.ContainsFunc(c.Flags, func(use allowlist.Use) bool { return !isGlobal(use) && !text.IsOneOf(use.Name, flags) })
}

// isLookup reports whether the command only looks up commits or references, and
// would print the same a moment later.
func (c command) isLookup() bool {
	const commitFlags = allowlist.BareNumber + " -n --max-count --skip --max-parents --merges --no-merges --first-parent " +
		"--all --branches --tags --reverse --topo-order --author --grep -i --abbrev-commit --format --pretty --oneline"
	formats := c.Uses(allowlist.GitFormat)
	switch {
	case c.is("log", "rev-list"):
		return c.hasOnly(commitFlags) && (formats != nil || c.is("rev-list")) && !slices.ContainsFunc(formats, mayPrintAge)
	case c.is("branch", "tag", "for-each-ref"):
		return !slices.ContainsFunc(c.named("--format"), func(use allowlist.Use) bool { return strings.Contains(use.Value.Text, "date") })
	}
	return c.is("rev-parse", "merge-base", "symbolic-ref") || c.is("describe") && !c.refreshesIndex()
}

// mayPrintAge reports whether a commit format may print something that changes with time, such as a relative date. Any
// placeholder but those for ids, subjects and authors may.
func mayPrintAge(format allowlist.Use) bool {
	rest := strings.NewReplacer("%H", "", "%h", "", "%P", "", "%p", "", "%s", "", "%an", "", "%ae", "", "%n", "").Replace(format.Value.Text)
	return format.Name != "--oneline" && (rest == format.Value.Text || strings.Contains(rest, "%"))
}

// answer runs a lookup, and returns what git printed.
func (v *visit) answer() Output {
	words := []string{v.sub}
	for _, use := range v.Flags {
		if v.is("rev-parse") && len(v.Operands) > 0 && use.Span.Start >= v.Operands[0].Span.Start {
			return Output{} // rev-parse applies a flag only to the operands after it
		}
		if !isGlobal(use) {
			words = append(words, spell(use)...)
		}
	}
	text, err := v.repo.OutputUpTo(v.ctx, maxText, "", gitprobe.Inert(append(words, spellOperands(v.Operands, v.Dashes)...)...))
	if err != nil && !v.namesNoObject(err) && !gitprobe.RefusedFor(err, "Not a valid object name", "No names found", "Needed a single revision") {
		return Output{}
	}
	return Output{Known: true, Text: text}
}

func (v *visit) listing() Output {
	out := Output{Known: true, Names: []string{}, Separator: '\n'}
	if v.has("-z --null") {
		out.Separator = 0
	}
	err := v.eachListed(func(name string) error {
		quoted := strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
		if len(out.Names) == maxListed || quoted && out.Separator != 0 {
			return gitprobe.ErrEnough
		}
		out.Names = append(out.Names, name)
		return nil
	})
	if err != nil {
		return Output{}
	}
	return out
}

// eachListed calls take with each name that the command could print. It fails if the command may print anything but names.
func (v *visit) eachListed(take func(string) error) error {
	const (
		filesFlags = "-z -c --cached -o --others -i --ignored --exclude-standard -x --exclude --full-name --deduplicate -m --modified -d --deleted"
		treeFlags  = "-z -r -d -t --name-only --full-name --full-tree"
		diffFlags  = "-z --name-only --cached --staged --merge-base --diff-filter --no-renames --no-color --no-ext-diff"
		grepFlags  = "-z --null -l --files-with-matches --name-only -L --files-without-match -e -E -F -G -P -i -w -I -n --cached --untracked --no-color"
	)
	selection, err := v.selection(reading{operands: v.Operands})
	switch {
	case err != nil:
		return err
	case v.is("ls-files") && v.hasOnly(filesFlags):
		if v.has("-m --modified -d --deleted") { // these are among the tracked files, which can be listed without running filters
			selection = append([]string{"--cached"}, selection...)
		}
		return v.repo.Fields(v.ctx, gitprobe.Inert(append([]string{"ls-files", "-z"}, selection...)...), take)
	case v.is("ls-tree") && v.has("--name-only") && v.hasOnly(treeFlags):
		probe := []string{"ls-tree", "-z"}
		for _, use := range v.named(treeFlags) {
			probe = append(probe, use.Name)
		}
		return v.repo.Fields(v.ctx, gitprobe.Inert(append(probe, selection...)...), take)
	case v.is("diff") && v.has("--name-only") && v.hasOnly(diffFlags) && !v.comparesPaths() && !v.repo.Config.Get("diff.relative").IsOn():
		return v.eachChange(diffNames(selection...), func(name string, _ bool) error { return take(name) })
	case v.is("grep") && v.Has(allowlist.GitSummary) && v.hasOnly(grepFlags) && !v.searchesFolder() && !v.changesGrepNames():
		if revisions, paths, err := v.searchOperands(v.Operands); err == nil && revisions == nil {
			return v.repo.Fields(v.ctx, gitprobe.Inert(v.searchListing(paths)...), take)
		}
	}
	return errUnknownSelection
}

func (v *visit) changesGrepNames() bool {
	config := v.repo.Config
	return config.Get("grep.fullname").IsOn() || strings.EqualFold(config.Get("color.ui").Value, "always") || strings.EqualFold(config.Get("color.grep").Value, "always")
}
