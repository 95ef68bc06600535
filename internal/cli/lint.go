package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/lint"
	"github.com/rocheck/rocheck/internal/results"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func lintCommand() command {
	return command{
		name:     "lint",
		operands: "[PATH...]",
		summary:  "Find the agent's own permission rules that allow too much",
		details: `Reads the permission rules of Claude Code, Codex, Gemini CLI, OpenCode and Cursor,
and rocheck's policies. A PATH is one such file, or a project's folder. With no
PATH, it reads this project's files and your own.

An error is a rule that allows any code, allows a command that cannot be undone,
allows sending data away, or contains a credential. A note is a rule that has no
effect, or that rocheck can replace with a narrower check. Exits 1 on an error.

--fix leaves the errors to you. It removes a rule that rocheck can replace only if
that rule's agent has the hook.`,
		examples: []string{"rocheck lint", "rocheck lint --fix", "rocheck lint --format sarif .claude/settings.json"},
		setup: func(flags *pflag.FlagSet) action {
			l := &linting{flags: flags}
			flags.BoolVar(&l.fix, "fix", false, "remove the allow rules that have no effect or that rocheck replaces, and keep a backup")
			flags.BoolVar(&l.asJSON, "json", false, "the same as --format json")
			flags.StringVar(&l.format, "format", "text", "write the findings as `FORMAT`: "+results.FormatNames)
			l.judge.addPolicyFlag(flags)
			l.root = addRootFlag(flags)
			return l.run
		},
	}
}

type linting struct {
	flags       *pflag.FlagSet
	fix, asJSON bool
	format      string
	judge       judgeFlags
	root        *string
}

func (l *linting) run(ctx context.Context, sys *System, operands []string) error {
	format, err := results.FormatNamed(l.format)
	switch {
	case err != nil:
		return err
	case l.asJSON && l.flags.Changed("format") && format != results.JSON:
		return errors.New("--json and --format ask for different formats: give one of them")
	case l.asJSON:
		format = results.JSON
	}
	config := lint.Config{Env: sys.Env, PolicyFiles: l.judge.policyFiles}
	if len(operands) > 0 {
		config.Paths = operands
	}
	if config.Root, config.Dir, err = locate(*l.root, ""); err != nil {
		return err
	}
	result, err := lint.Run(ctx, config)
	if err == nil && l.fix {
		result, err = fixRules(ctx, sys, config, result)
	}
	if err != nil {
		return err
	}
	sys.warn("lint", result.Warnings...)
	if err := sys.publish(format, lintReport(result)); err != nil || result.Count(lint.Error) == 0 {
		return err
	}
	return errNegative
}

// fixRules returns what is left to find afterwards, on the lines where it then stands.
func fixRules(ctx context.Context, sys *System, config lint.Config, result *lint.Result) (*lint.Result, error) {
	repairs, err := result.Fix()
	for _, repair := range repairs {
		for _, rule := range repair.Removed {
			sys.warn("lint", repair.File+": removed "+rule)
		}
		sys.warn("lint", repair.File+": the file as it was is in "+repair.Backup)
		if repair.Credential {
			sys.warn("lint", repair.Backup+" holds the credential too: do not commit it")
		}
	}
	if err != nil || repairs == nil {
		return result, err
	}
	return lint.Run(ctx, config)
}

func lintReport(result *lint.Result) results.Report {
	report := results.Report{
		Title: "rocheck lint", Summary: lintSummary(result),
		JSON: map[string][]lint.Finding{"findings": append([]lint.Finding{}, result.Findings...)},
	}
	for _, f := range result.Findings {
		info, _ := reason.Lookup(f.Code)
		entry := results.Entry{
			File: f.File, Line: f.Line, Level: results.Note, Kind: string(f.Code), Subject: f.Rule,
			Headline: fmt.Sprintf("%s: %s [%s]", f.Severity, f.Message, f.Code),
			Rule:     results.Rule{ID: string(f.Code), Title: info.Title, Explanation: info.Explanation, Help: "Run: rocheck explain " + string(f.Code)},
		}
		if f.Severity == lint.Error {
			entry.Level = results.Error
		}
		if f.Witness != "" {
			entry.Details = append(entry.Details, "it also allows: "+f.Witness)
		}
		if f.Hint != "" {
			entry.Details = append(entry.Details, "hint: "+f.Hint)
		}
		report.Entries = append(report.Entries, entry)
	}
	for _, file := range result.Files {
		if !slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.File == file }) {
			report.Entries = append(report.Entries, results.Entry{File: file, Line: 1, Level: results.Passed, Subject: "no findings"})
		}
	}
	return report
}

func lintSummary(result *lint.Result) string {
	if result.Files == nil {
		return "no rules to lint: neither this project nor you have a file of them"
	}
	summary := fmt.Sprintf("%s and %s in %s", text.Counted(result.Count(lint.Error), "error"), text.Counted(result.Count(lint.Note), "note"), text.Counted(len(result.Files), "file"))
	if fixable := slices.DeleteFunc(slices.Clone(result.Findings), func(f lint.Finding) bool { return !f.Fixable() }); len(fixable) > 0 {
		summary += "; 'rocheck lint --fix' removes " + text.Counted(len(fixable), "rule")
	}
	return summary
}
