package reach

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxExclusions is the most flags that a hint suggests. Beyond that, it advises a narrower search.
const maxExclusions = 6

// An exposure collects what a walk has met that the call must not reach.
type exposure struct {
	secret     string // the first one met, as the tool spells it
	secretAt   reason.Span
	more       bool
	rule       string      // the policy's pattern that makes it a secret, if any
	exclusions []exclusion // what to exclude in order to miss every secret
	firstOnly  bool        // no hint will list the secrets, so finding one is enough

	escape []reason.Finding // the first way out of the project
	limit  *allowlist.Arg   // the root under which the budget ran out
}

type exclusion struct {
	name   string
	folder bool
}

func (x *exposure) clean() bool { return x.secret == "" && x.escape == nil && x.limit == nil }

// done reports whether looking further would add nothing to the findings.
func (x *exposure) done() bool {
	return x.limit != nil || x.escape != nil || x.firstOnly && x.secret != "" || len(x.exclusions) > maxExclusions
}

func (x *exposure) giveUp(root allowlist.Arg) { x.limit = cmp.Or(x.limit, &root) }

// leave records the findings about a path, and reports whether there were any.
func (x *exposure) leave(findings []reason.Finding) bool {
	if x.escape == nil {
		x.escape = findings
	}
	return findings != nil
}

// open records a secret.
func (x *exposure) open(site Site, shown string, root allowlist.Arg) {
	if x.more = x.secret != ""; !x.more {
		x.secret, x.secretAt = shown, root.Span
		x.rule = site.Project.SecretRule(path.Clean(world.Locate(site.Dir, shown)))
	}
	if skip := exclusionFor(strings.TrimPrefix(shown, root.Text)); !slices.Contains(x.exclusions, skip) {
		x.exclusions = append(x.exclusions, skip)
	}
}

// admit judges a path that may hold links, and reports whether it passed.
func (x *exposure) admit(site Site, shown string, root allowlist.Arg, opened bool) bool {
	if x.leave(site.Project.CheckInside(site.Dir, shown, root.Span)) {
		return false
	}
	if opened && site.Project.CheckRead(site.Dir, shown, root.Span) != nil {
		x.open(site, shown, root)
	}
	return true
}

// exclusionFor returns what to exclude in order to miss a secret. It prefers a whole folder, such as
// node_modules, that nobody means to search.
func exclusionFor(below string) exclusion {
	dir, name := path.Split(below)
	for part := range strings.SplitSeq(dir, "/") {
		switch part {
		case ".git", "node_modules", "vendor", ".venv", "venv", ".ssh", ".aws", ".gnupg":
			return exclusion{name: part, folder: true}
		}
	}
	return exclusion{name: name}
}

func (x *exposure) findings(call *allowlist.Call, exclude func(string, bool) string) []reason.Finding {
	var findings []reason.Finding
	if x.secret != "" {
		others := ""
		if x.more {
			others = ", among others"
		}
		reached := reason.SecretReached.At(x.secretAt, "%s would open the secret %s%s", call.Name, path.Clean(x.secret), others)
		findings = append(findings, policyrule.Mark(reached.WithHint(x.hint(exclude)), "secrets", x.rule))
	}
	for _, finding := range x.escape {
		if uses := call.Uses(allowlist.FollowsLinks); finding.Hint == "" && uses != nil {
			finding.Hint = withoutFollowing(call, uses[0])
		}
		findings = append(findings, finding)
	}
	if x.limit != nil {
		findings = append(findings,
			reason.WalkLimit.At(x.limit.Span, "%s would go through more of %s than rocheck can check", call.Name, cmp.Or(x.limit.Text, ".")).
				WithHint("name smaller folders"))
	}
	return findings
}

func withoutFollowing(call *allowlist.Call, use allowlist.Use) string {
	if call.Program.Behavior.Model == program.Grep {
		return fmt.Sprintf("use -r in place of %s", use.Name)
	}
	return fmt.Sprintf("drop %s, so that links are not followed", use.Name)
}

func (x *exposure) hint(exclude func(string, bool) string) string {
	if exclude == nil || x.done() {
		return "name the files, or folders that hold no secret"
	}
	flags := make([]string, len(x.exclusions))
	for i, skip := range x.exclusions {
		flags[i] = exclude(world.Escape(skip.name), skip.folder)
	}
	return "add " + strings.Join(flags, " ") + " after the other flags"
}

// quote makes word one word of a shell command.
func quote(word string) string {
	const plain = text.Letters + text.Digits + "._-"
	if text.ConsistsOf(word, plain) {
		return word
	}
	return text.ShellQuote(word)
}
