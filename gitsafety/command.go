package gitsafety

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	// refSets are the flags that stand for many references.
	refSets = "--all --branches --tags --remotes --glob --reflog"
	// ignoringChanges are the flags under which git has to read a file to tell whether it changed.
	ignoringChanges = "-I --ignore-matching-lines -w --ignore-all-space -b --ignore-space-change --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines"
)

// A command is a call of git, with methods that say what it makes git do.
type command struct {
	*allowlist.Call
	sub string // "status", "stash list", or "" for git alone

	// added says that the subcommand is described by a policy, and not by the built-in table. Nothing is known of it,
	// so it is assumed to do everything that any read can do.
	added bool
}

func newCommand(call *allowlist.Call) command {
	_, sub, _ := strings.Cut(call.Name, " ")
	entry := catalogue.Reader("git")
	for name := range strings.FieldsSeq(sub) {
		entry = allowlist.Find(entry.Subcommands, name)
		// A policy's own entry replaces a built-in one that the first release lacked.
		if entry != nil && entry.Behavior.Does.Has(program.LaterForm) && !call.Behavior.Does.Has(program.LaterForm) {
			entry = nil
		}
		if entry == nil {
			break
		}
	}
	if sub == "submodule" && entry != nil {
		sub = "submodule status"
	}
	return command{Call: call, sub: sub, added: entry == nil}
}

// is reports whether the subcommand is one of names.
func (c command) is(names ...string) bool {
	return slices.Contains(names, c.sub)
}

// named returns the uses of the space-separated flags, leaving out git's own -C and -c.
func (c command) named(flags string) []allowlist.Use {
	var uses []allowlist.Use
	for _, use := range c.Flags {
		if text.IsOneOf(use.Name, flags) && use.Role != allowlist.GitDirectory && use.Role != allowlist.GitSetting {
			uses = append(uses, use)
		}
	}
	return uses
}

func (c command) has(flags string) bool {
	return c.named(flags) != nil
}

func (c command) isLog() bool {
	return c.is("log", "show", "stash list", "reflog", "reflog show") || c.isSeries()
}

// isSeries reports whether the command prints the patches of whole ranges of commits.
func (c command) isSeries() bool {
	return c.is("format-patch", "range-diff")
}

func (c command) isPlumbingDiff() bool {
	return c.is("diff-files", "diff-index", "diff-tree")
}

func (c command) isBlame() bool {
	return c.is("blame", "annotate")
}

func (c command) isCached() bool {
	return c.has("--cached --staged")
}

// printsPatch reports whether the command may print the changes to files.
func (c command) printsPatch() bool {
	asked := c.Has(allowlist.GitPatch, allowlist.GitMergePatch)
	if c.is("diff", "show") {
		return asked || !c.Has(allowlist.GitSummary)
	}
	return asked || c.isSeries() || c.is("merge-tree")
}

// makesHiddenPatch reports whether the command may make a patch only to learn whether it is empty.
func (c command) makesHiddenPatch() bool {
	return (c.isLog() || c.is("diff", "stash show")) && c.has(ignoringChanges)
}

// tracesLines reports whether the command prints the history of some lines, in place of any patch.
func (c command) tracesLines() bool {
	return c.isLog() && c.has("-L")
}

// comparesCommits reports whether the command may work out what a commit changed.
func (c command) comparesCommits() bool {
	const needChanges = "-S -G -L -r -t --diff-filter --find-object --follow --full-diff --exit-code --cumulative --cherry --cherry-mark --cherry-pick"
	return c.is("show", "stash show", "cherry", "diff-tree") ||
		(c.isLog() || c.is("rev-list", "shortlog")) && (c.printsPatch() || c.Has(allowlist.GitSummary) || c.has(needChanges))
}

// refreshesIndex reports whether the command may write the index back.
func (c command) refreshesIndex() bool {
	return c.added || c.is("status", "add") || c.is("diff") && !c.isCached() || c.is("describe") && c.has("--dirty --broken")
}

// entersSubmodules reports whether the command runs git in each submodule, to learn whether it has changed.
func (c command) entersSubmodules() bool {
	return c.refreshesIndex() || c.is("submodule status") || c.is("diff-files", "diff-index") && !c.isCached()
}

// comparesWorkTree reports whether the command may pass files of the work tree through their filters.
func (c command) comparesWorkTree() bool {
	return c.entersSubmodules() || c.isBlame() || c.is("apply") && c.has("--check") ||
		c.is("hash-object") && !c.has("--no-filters") || c.is("ls-files") && c.has("-m --modified -d --deleted")
}

// needsWorkTree reports whether git moves to the top of the work tree before it compares any file there, and gives up if there is none.
func (c command) needsWorkTree() bool {
	return !c.added && (c.is("status", "add", "describe", "ls-files", "diff-files", "diff-index", "submodule status") ||
		c.is("diff") && len(c.Operands) == 0)
}

// readsIndex reports whether the command may load the index, which starts the file system monitor.
func (c command) readsIndex() bool {
	// A leading colon looks a path up in the index, or is pathspec magic that may.
	viaColon := func(value allowlist.Value) bool {
		return value.Unknown || strings.HasPrefix(strings.TrimPrefix(value.Text, "^"), ":") || strings.Contains(value.Text, "..:")
	}
	return c.comparesWorkTree() || c.is("stash show", "diff-tree") || c.has("--batch-check --merge") || slices.ContainsFunc(c.Values(), viaColon) ||
		c.is("diff", "diff-files", "diff-index", "ls-files", "grep", "clean", "check-attr", "check-ignore") ||
		c.is("apply", "fsck", "hash-object", "merge-tree", "sparse-checkout list")
}

// convertsText reports whether the command may run a textconv program.
func (c command) convertsText() bool {
	switch {
	case c.added:
		return true
	case c.is("status"):
		return c.printsPatch()
	case c.is("format-patch"): // its patches have to apply
		return false
	}
	return !c.has("--no-textconv") && (c.is("diff", "stash show") || c.isBlame() || c.isLog() && (c.printsPatch() || c.has("-S -G -L "+ignoringChanges)))
}

// runsExternalDiff reports whether the command may run an external diff. Versions of git differ on whether
// flags such as --stat prevent that.
func (c command) runsExternalDiff() bool {
	return c.added || c.is("diff") && !c.has("--no-ext-diff") || c.isLog() && c.has("--ext-diff")
}

// readsNoObject reports whether the command looks only at settings, folders and where references point.
func (c command) readsNoObject() bool {
	const locating = "--show-toplevel --show-prefix --show-cdup --git-dir --absolute-git-dir --git-common-dir --git-path --path-format " +
		"--is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository --show-object-format --show-ref-format " +
		"--abbrev-ref --symbolic-full-name --short --verify -q --quiet"
	switch {
	case c.added:
		return false
	case c.is("branch"):
		return c.has("--show-current") && c.hasOnly("--show-current")
	case c.is("rev-parse"):
		// A bare rev-parse, with no flag or operand, stands for any query that another program makes; see CheckIndirect.
		peels := func(operand allowlist.Value) bool {
			return !text.IsOneOf(operand.Text, "HEAD @ @{u} @{upstream} @{push}")
		}
		return c.hasOnly(locating) && (c.has(locating) || c.Operands != nil) && !slices.ContainsFunc(c.Operands, peels)
	}
	return c.is("version", "var", "config", "config get", "config list", "remote", "remote get-url", "remote show", "symbolic-ref",
		"check-ref-format", "count-objects", "worktree list", "reflog exists", "notes get-ref") || c.is("") && c.has("-v --version")
}

// spell turns a flag back into the words that git was given.
func spell(use allowlist.Use) []string {
	switch value := use.Value.Text; {
	case use.Value.Kind == allowlist.None:
		return []string{use.Name}
	case use.Name == allowlist.BareNumber:
		return []string{"-" + value}
	case use.Detached:
		return []string{use.Name, value}
	case strings.HasPrefix(use.Name, "--"):
		return []string{use.Name + "=" + value}
	default:
		return []string{use.Name + value}
	}
}

// spellOperands returns operands as words, with any "--" in its place among them or after them.
func spellOperands(operands []allowlist.Value, dashes bool) []string {
	var words []string
	for _, operand := range operands {
		if operand.AfterDashes && dashes {
			words, dashes = append(words, "--"), false
		}
		words = append(words, operand.Text)
	}
	if dashes {
		return append(words, "--")
	}
	return words
}
