package lint

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/reason"
)

const alreadyAllowed = "remove it: the hook already allows its safe uses"

// A cover is how rocheck lets the ordinary use of a rule's command pass. With no other field set, that is by proof.
type cover struct {
	use    string // a command that stands for the ordinary use; "" if rocheck lets none pass
	task   string
	pack   allowlist.Pack
	grants []judge.Grant
}

// setting returns the line of policy that the cover needs, or "".
func (c cover) setting() string {
	switch {
	case c.task != "":
		return fmt.Sprintf("tasks = [%q]", c.task)
	case c.pack != "":
		return fmt.Sprintf("packs = [%q]", c.pack)
	case c.grants != nil:
		names := make([]string, len(c.grants))
		for i, grant := range c.grants {
			names[i] = strconv.Quote(string(grant))
		}
		return "grants = [" + strings.Join(names, ", ") + "]"
	}
	return ""
}

// coverOf finds the cover of a rule for one command, with or without further arguments.
func (l *linter) coverOf(ctx context.Context, e *entry) cover {
	pattern := e.Patterns[0]
	text := strings.TrimSpace(pattern.Parts[0])
	endsInStar := len(pattern.Parts) == 2 && pattern.Parts[1] == "" && !pattern.Open
	if len(e.Patterns) > 1 || len(pattern.Parts) > 1 && !endsInStar || text == "" || !e.source.HeedsAllow() || e.IsForPowerShell() {
		return cover{}
	}
	if found := l.coverOfUses(ctx, usesOf(text, pattern)); found.use != "" {
		return found
	}
	entryText := text
	if endsInStar {
		entryText += "*"
	}
	if task, err := judge.NewTask(entryText, ""); err == nil {
		return cover{use: text, task: task.Text}
	}
	return cover{}
}

// usesOf returns a command, and what else a rule for it is there to allow, with the sample project's names.
func usesOf(text string, pattern rules.Pattern) []string {
	uses := []string{text}
	if !pattern.IsExact() {
		for _, arguments := range []string{savedFile, newName, unmergedWork, "-m " + newName, newName + " " + savedFile, savedFile + " " + newName, "+x " + savedFile} {
			uses = append(uses, text+" "+arguments)
		}
	}
	return uses
}

// coverOfUses prefers a grant to the proof, since a rule for "git tag" is there for more than listing tags.
func (l *linter) coverOfUses(ctx context.Context, uses []string) (found cover) {
	for i, report := range l.sample.analyze(ctx, uses) {
		if report.Allowed() {
			if found.use == "" {
				found.use = uses[i]
			}
			continue
		}
		line := lineOf(report)
		if used, covered := judge.Covered(line, judge.Permits{Grants: judge.Grants()}, judge.FindSettings(line, nil)); covered && (found.use == "" || i > 0) {
			return cover{use: uses[i], grants: used.Grants}
		}
		if at := slices.IndexFunc(report.Findings, func(f reason.Finding) bool { return f.Pack != "" }); at >= 0 && found.use == "" {
			if pack := allowlist.Pack(report.Findings[at].Pack); l.sample.analyze(ctx, uses[i:i+1], pack)[0].Allowed() {
				return cover{use: uses[i], pack: pack}
			}
		}
	}
	return found
}

// coverFinding returns the note for a harmless rule that rocheck can take over, if it can.
func (l *linter) coverFinding(ctx context.Context, e *entry) Finding {
	c := l.coverOf(ctx, e)
	finding := Finding{Code: reason.RuleCovered, Severity: Note, Message: e.shown() + " is covered more tightly by "}
	switch {
	case c.use == "":
		return Finding{}
	case c.task != "":
		finding.Code, finding.Message = reason.RuleTask, finding.Message+"a task"
	case c.grants != nil:
		finding.Message += "a grant"
	default:
		finding.Message += "rocheck's check for reads"
	}
	whose := map[reach]string{committed: "the project's trusted policy", foreign: "that project's policy", local: "your policy", personal: "your own policy"}[e.source.reach]
	switch inEffect := l.isInEffect(ctx, c, l.policies.of(e.source.reach)); {
	case inEffect && e.source.hooked:
		finding.Hint, finding.removable = alreadyAllowed, e.Rule
	case inEffect && e.source.bar.File != "":
		finding.Hint = fmt.Sprintf("the hook would allow its safe uses, but is never run, since %s has %s", l.nameOf(e.source.bar.File), e.source.bar.Key)
	case inEffect:
		finding.Hint = "once the hook is installed, it allows the rule's safe uses: rocheck install --host " + e.source.Agent.Name
	case c.setting() != "":
		finding.Hint = fmt.Sprintf("with %s in %s, the hook allows its safe uses", c.setting(), whose)
	default:
		finding.Hint = "the hook asks for it here all the same; to see why: rocheck check " + strconv.Quote(c.use)
	}
	return finding
}

// isInEffect reports whether a policy lets the use pass in the user's project. A grant is taken
// at its word, since whether it passes a command depends on the day's unsaved work.
func (l *linter) isInEffect(ctx context.Context, c cover, p *policy.Policy) bool {
	report := p.Analyze(ctx, analyzer.Request{Command: c.use, Dir: l.Root, Root: l.Root, Env: l.Env})
	line := lineOf(report)
	switch {
	case report.Allowed():
		return true
	case line.Has(reason.PolicyAsk) || report.Has(reason.PolicyAsk) || report.Has(reason.PolicyDeny) || report.Has(reason.PolicyBroken):
		return false
	case c.grants != nil:
		return !slices.ContainsFunc(c.grants, func(grant judge.Grant) bool { return !slices.Contains(p.Permits.Grants, grant) })
	}
	_, covered := judge.Covered(line, p.Permits, judge.FindSettings(line, l.PolicyFiles))
	return covered && !strings.HasSuffix(c.task, "*") || slices.ContainsFunc(p.Permits.Tasks, func(task judge.Task) bool { return task.Text == c.task })
}

// remedy returns the hint for a rule that lets harm through.
func (l *linter) remedy(ctx context.Context, e *entry, found harm) string {
	if isExact := len(e.Patterns) == 1 && e.Patterns[0].IsExact(); isExact {
		return "remove it, so that the agent asks each time"
	}
	switch c := l.coverOf(ctx, e); {
	case c.use != "" && c.setting() == "":
		return "the hook allows its reads with no rule"
	case c.use != "" && c.task == "" && e.source.hooked && l.isInEffect(ctx, c, l.policies.of(e.source.reach)):
		return alreadyAllowed
	case c.use != "" && c.task == "":
		return c.setting() + " in your policy allows its safe uses"
	case found.gravity == runsCode && e.source.HeedsAllow():
		return "remove it, and list the project's own commands under tasks in your policy"
	}
	return "replace it with rules for the exact commands that you need"
}
