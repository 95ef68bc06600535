package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policydiff"
	"github.com/rocheck/rocheck/internal/results"
	"github.com/rocheck/rocheck/internal/revision"
)

func diffCommand() command {
	return command{
		name:     "diff",
		operands: "OLD NEW [PATH...] | --base REF [PATH...]",
		summary:  "Show what a change of policy loosens or tightens",
		details: `A change loosens if it lets an agent do more without you. This lists how two
policies differ, and then the commands whose answer changes. It exits 1 if
anything loosens, even if no listed command is affected.

OLD and NEW are each a policy file, or /dev/null for no policy. Either may also be
a record from 'rocheck test --format json', and then only verdicts are compared.
The commands come from the case files in each PATH. With no PATH they come from
the record, or else from the built-in cases and both policies' examples.

With --base, it compares the work tree with a git revision. That covers every
.rocheck.toml, the agents' rules, modes and hooks, and the cases in each PATH, or
else in every .txtar file.`,
		examples: []string{
			"rocheck diff --base origin/main cases/",
			"rocheck diff old.toml .rocheck.toml",
			"rocheck diff /dev/null .rocheck.toml cases/",
			"rocheck diff before-upgrade.json .rocheck.toml",
		},
		setup: func(flags *pflag.FlagSet) action {
			d := &differ{given: flags.Changed}
			flags.StringVar(&d.base, "base", "", "compare the work tree with the git revision `REF`")
			flags.StringVar(&d.policy, "policy", "", "with --base, also compare this policy `FILE`, and judge the cases by it")
			flags.BoolVar(&d.allowLoosening, "allow-loosening", false, "list what loosens, but exit 0")
			flags.TextVar(&d.profile, "profile", analyzer.Standard, "judge by this `PROFILE`: standard or strict")
			flags.StringVar(&d.format, "format", "text", "write the changes as `FORMAT`: "+results.FormatNames)
			flags.BoolVar(&d.json, "json", false, "write the changes as JSON")
			return d.run
		},
	}
}

type differ struct {
	given                func(flag string) bool
	base, policy, format string
	profile              analyzer.Profile
	json, allowLoosening bool
}

// A side is a policy to judge by, or verdicts that were recorded.
type side struct {
	policy   *policy.Policy
	verdicts []corpus.Result
}

func (d *differ) run(ctx context.Context, sys *System, operands []string) error {
	format, err := results.FormatNamed(d.format)
	if err != nil {
		return err
	}
	if d.json {
		format = results.JSON
	}
	var diff results.Diff
	if d.given("base") {
		diff, err = d.compareWithBase(ctx, sys, operands)
	} else {
		diff, err = d.compareFiles(ctx, operands)
	}
	if err != nil {
		return err
	}
	diff.Allowed = d.allowLoosening
	if err := sys.publish(format, diff.Report()); err != nil || !diff.Loosens() || diff.Allowed {
		return err
	}
	return errNegative
}

func (d *differ) compareFiles(ctx context.Context, operands []string) (diff results.Diff, err error) {
	switch {
	case len(operands) < 2:
		return diff, errors.New("expected OLD and NEW, or --base REF (see 'rocheck diff --help')")
	case d.policy != "":
		return diff, errors.New("--policy goes with --base: OLD and NEW are the policies here")
	}
	sides, err := d.judgeSides(ctx, operands[:2], operands[2:])
	if err != nil {
		return diff, err
	}
	if diff.Comparison = corpus.Compare(sides[0].verdicts, sides[1].verdicts); diff.Compared == 0 {
		return diff, fmt.Errorf("%s and %s have no case in common: name the paths as they were recorded", operands[0], operands[1])
	}
	if sides[0].policy != nil && sides[1].policy != nil {
		diff.Differences = policydiff.Policies(sides[0].file(), sides[1].file())
	}
	return diff, nil
}

// file returns the one file of a side's policy, which for /dev/null does not exist.
func (s side) file() revision.File {
	if len(s.policy.Layers) == 0 {
		return revision.File{}
	}
	return revision.File{Name: s.policy.Layers[0].Path, Exists: true, Content: s.policy.Layers[0].Content()}
}

func (d *differ) judgeSides(ctx context.Context, names, casePaths []string) (sides []side, err error) {
	sides = make([]side, len(names))
	for i, name := range names {
		if files.HasExtension(name, ".json") {
			sides[i].verdicts, err = results.ReadRecord(name)
		} else {
			sides[i].policy, err = policy.Load(policy.Sources{Files: []string{name}})
		}
		if err != nil {
			return nil, err
		}
	}
	cases, err := casesToCompare(sides, casePaths)
	if err != nil {
		return nil, err
	}
	for i, s := range sides {
		if s.policy == nil {
			continue
		}
		if sides[i].verdicts, err = judgeFiles(ctx, cases, corpusOptions(d.profile, s.policy)); err != nil {
			return nil, err
		}
	}
	return sides, nil
}

// casesToCompare returns, beside a record, all that `rocheck test` would run to record it again.
func casesToCompare(sides []side, casePaths []string) (files []*corpus.File, err error) {
	records := slices.DeleteFunc(slices.Clone(sides), func(s side) bool { return s.policy != nil })
	switch {
	case len(records) == len(sides):
		return nil, nil
	case len(casePaths) > 0 && len(records) == 0:
		return loadCases(casePaths)
	case len(casePaths) > 0:
		files, err = loadCases(casePaths)
	case len(records) > 0:
		files, err = loadRecorded(records[0].verdicts)
	default:
		files, err = corpus.Builtin()
	}
	return append(files, distinctExamples(sides)...), err
}

// loadRecorded reads anew the corpus files that a record's cases came from.
func loadRecorded(record []corpus.Result) ([]*corpus.File, error) {
	var names []string
	builtin := false
	for _, r := range record {
		if strings.HasPrefix(r.File, corpus.BuiltinPrefix) {
			builtin = true
		} else if !files.HasExtension(r.File, ".toml") {
			names = append(names, r.File)
		}
	}
	slices.Sort(names)
	cases, err := loadCases(slices.Compact(names))
	if err != nil {
		return nil, fmt.Errorf("cannot read the recorded cases: %w", err)
	}
	if !builtin {
		return cases, nil
	}
	ours, err := corpus.Builtin()
	return append(cases, ours...), err
}

// distinctExamples has an example that both policies hold once, at its place in the new one.
func distinctExamples(sides []side) []*corpus.File {
	var files []*corpus.File
	seen := map[string]bool{}
	for _, s := range slices.Backward(sides) {
		if s.policy == nil {
			continue
		}
		for _, file := range examplesOf(s.policy) {
			file.Cases = slices.DeleteFunc(file.Cases, func(c corpus.Case) bool { return seen[c.Command] })
			for _, c := range file.Cases {
				seen[c.Command] = true
			}
			files = append(files, file)
		}
	}
	return files
}
