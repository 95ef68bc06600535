package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/oracle"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/results"
	"github.com/rocheck/rocheck/internal/world"
)

func testCommand() command {
	return command{
		name:     "test",
		operands: "[PATH...]",
		summary:  "Check that commands get the verdicts you expect",
		details: `A case is a command with the answer that you expect, such as "allow: git status",
"ask secret-file: cat .env" or "prompt: git push --force". A case file has one on
each line, and is judged in a temporary project of its own. "grant:" expects a task
or a grant to let the command pass, "refuse:" expects a [[deny]] entry to stop it,
and "quiet:" expects neither a prompt nor a refusal.

A PATH is a case file, a folder of .txtar and .jsonl files, or a .toml policy.
If you name no policy, this project's .rocheck.toml is used. The policy's own
examples are checked too. Your personal policy and git configuration play no part.`,
		examples: []string{
			"rocheck test cases/",
			"rocheck test --policy team.toml --format junit cases/ >report.xml",
			"rocheck test --update cases/",
			"rocheck test --execute .rocheck.toml",
		},
		setup: func(flags *pflag.FlagSet) action {
			t := &tester{judge: addJudgeFlags(flags)}
			flags.Lookup("policy").Usage = "judge by this policy `FILE` in place of the project's; may be repeated"
			flags.StringVar(&t.format, "format", "text", "write the results as `FORMAT`: "+results.FormatNames)
			flags.BoolVar(&t.builtin, "builtin", false, "also run rocheck's own built-in cases")
			flags.BoolVar(&t.update, "update", false, "rewrite the expectations that are not met")
			flags.BoolVar(&t.execute, "execute", false, "run each allowed case in a sandbox, and fail if it does more than read")
			return t.run
		},
	}
}

type tester struct {
	judge                    *judgeFlags
	format                   string
	builtin, update, execute bool
}

func (t *tester) run(ctx context.Context, sys *System, operands []string) error {
	format, err := results.FormatNamed(t.format)
	if err != nil {
		return err
	}
	rules, casePaths, err := t.loadPolicy(sys, operands)
	if err != nil {
		return err
	}
	own, err := loadCases(casePaths)
	if err != nil {
		return err
	}
	for _, file := range own {
		sys.warn("test", file.Warnings...)
	}
	all := slices.Concat(own, examplesOf(rules))
	if t.builtin {
		builtin, err := corpus.Builtin()
		if err != nil {
			return err
		}
		all = append(all, builtin...)
	}
	if len(all) == 0 {
		return errors.New("no cases: name a case file, a folder of them or a policy with examples (see 'rocheck test --help')")
	}
	run, err := t.runFiles(ctx, sys, all, corpusOptions(t.judge.profile, rules))
	if err != nil {
		return err
	}
	if t.update {
		if err := updateFiles(sys, own, run.Results); err != nil {
			return err
		}
	}
	if rules.Guard == nil && slices.ContainsFunc(run.Results, missesPrompt) {
		sys.warn("test", "a case expects a prompt, but this policy has no guard, and your personal policy plays no part in a test")
	}
	return t.report(sys, format, run)
}

func missesPrompt(r corpus.Result) bool {
	return r.Failed() && r.Want != nil && r.Want.Outcome == gate.Force.String()
}

func (t *tester) report(sys *System, format results.Format, run results.Run) error {
	switch err := sys.publish(format, run.Report()); {
	case err != nil:
		return err
	case slices.ContainsFunc(run.Results, corpus.Result.Failed):
		return errNegative
	case !slices.ContainsFunc(run.Results, func(r corpus.Result) bool { return !r.Skipped() }):
		return errors.New(`no cases were checked: no row has "want"`)
	}
	return nil
}

// loadPolicy also returns the operands that are no policy. The project's file needs
// no trust here, since a test approves nothing.
func (t *tester) loadPolicy(sys *System, operands []string) (*policy.Policy, []string, error) {
	named := t.judge.policyFiles
	var casePaths []string
	for _, operand := range operands {
		switch {
		case !files.HasExtension(operand, ".toml"):
			casePaths = append(casePaths, operand)
		case named == nil:
			named = []string{operand}
		case !slices.ContainsFunc(named, func(file string) bool { return filepath.Clean(file) == filepath.Clean(operand) }):
			return nil, nil, fmt.Errorf("one run has one policy, not both %s and %s: to add them up, give each with --policy", named[0], operand)
		}
	}
	chosen := testPolicies(named)
	if named == nil && chosen[0] != os.DevNull {
		sys.warn("test", "judging by "+chosen[0])
	}
	rules, err := policy.Load(policy.Sources{Files: chosen})
	sys.warn("test", rules.Warnings...)
	return rules, casePaths, err
}

// testPolicies returns the files that a test is judged by: those named, or else the project's.
func testPolicies(named []string) []string {
	if named != nil {
		return named
	}
	return []string{projectPolicy()}
}

// projectPolicy returns the project's policy file as seen from here, or else the empty one.
func projectPolicy() string {
	dir, err := os.Getwd()
	if err != nil {
		return os.DevNull
	}
	file, err := filepath.Rel(dir, filepath.Join(world.FindRoot(dir), policy.ProjectFile))
	if _, missing := os.Lstat(file); err != nil || missing != nil {
		return os.DevNull
	}
	return file
}

func (t *tester) runFiles(ctx context.Context, sys *System, files []*corpus.File, options corpus.Options) (results.Run, error) {
	run := results.Run{Version: Version()}
	if !t.execute {
		var err error
		run.Results, err = judgeFiles(ctx, files, options)
		return run, err
	}
	executor, err := oracle.New(ctx)
	if err != nil {
		return run, err
	}
	var missing []string
	err = runEach(ctx, files, func(ctx context.Context, file *corpus.File) error {
		report, err := executor.Run(ctx, file, options)
		run.Results = append(run.Results, report.Results...)
		run.Executed += report.Executed
		missing = append(missing, report.Missing...)
		return err
	})
	if slices.Sort(missing); len(missing) > 0 {
		sys.warn("test", "not on PATH, so not put to the test: "+strings.Join(slices.Compact(missing), ", "))
	}
	return run, err
}

// updateFiles rewrites files, whose results come first in all, and marks those results as met.
func updateFiles(sys *System, files []*corpus.File, all []corpus.Result) error {
	for _, file := range files {
		own := all[:len(file.Cases)]
		all = all[len(own):]
		if err := corpus.Update(file.Name, own); err != nil {
			return err
		}
		for _, r := range own {
			if r.Unexpected() {
				now := r.Got()
				sys.warn("test", fmt.Sprintf("%s:%d: updated from %s to %s", r.File, r.Line, r.Want, now))
				r.Want = &now
			}
		}
	}
	return nil
}
