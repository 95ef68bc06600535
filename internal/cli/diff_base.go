package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policydiff"
	"github.com/rocheck/rocheck/internal/results"
	"github.com/rocheck/rocheck/internal/revision"
)

// openRevision returns a revision of the repository around the current folder, and its work tree.
func openRevision(ctx context.Context, sys *System, ref string) (*revision.Pair, error) {
	if ref == "" {
		return nil, errors.New("--base needs a revision, such as origin/main")
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return revision.Open(ctx, sys.Env, dir, ref)
}

func (d *differ) compareWithBase(ctx context.Context, sys *System, operands []string) (diff results.Diff, err error) {
	pair, err := openRevision(ctx, sys, d.base)
	if err != nil {
		return diff, err
	}
	policyName, casePaths, err := d.namesIn(pair, operands)
	if err != nil {
		return diff, err
	}
	old, _ := casesIn(pair.Base, casePaths) // cases that did not load in the base restricted nothing there
	now, err := casesIn(pair.Work, casePaths)
	if err != nil && casePaths != nil {
		return diff, err
	}
	policies := slices.DeleteFunc([]string{policyName}, func(name string) bool { return name == "" })
	diff.Differences = slices.Concat(policydiff.Trees(pair, policies), policydiff.Cases(old, now))

	oldPolicy, oldFault := policyIn(pair.Base, policyName)
	newPolicy, newFault := policyIn(pair.Work, policyName)
	if err := pair.Err(); err != nil || oldFault != nil || newFault != nil {
		return diff, err // a new fault is among the differences, and while there is one nothing passes
	}
	examples := distinctExamples([]side{{policy: oldPolicy}, {policy: newPolicy}})
	before, err := judgeFiles(ctx, slices.Concat(old, examples), corpusOptions(d.profile, oldPolicy))
	if err != nil {
		return diff, err
	}
	after, err := judgeFiles(ctx, slices.Concat(now, examples), corpusOptions(d.profile, newPolicy))
	diff.Comparison = corpus.Compare(before, after)
	return diff, err
}

// namesIn returns the policy that judges the cases, or "" for none, and the paths of the cases, as the trees name them.
func (d *differ) namesIn(pair *revision.Pair, operands []string) (policyName string, casePaths []string, err error) {
	if d.policy != "" && d.policy != os.DevNull {
		if policyName, err = nameInEither(pair, d.policy); err != nil {
			return "", nil, err
		}
	}
	for _, operand := range operands {
		switch name, err := nameInEither(pair, operand); {
		case err != nil:
			return "", nil, err
		case !files.HasExtension(name, ".toml"):
			casePaths = append(casePaths, name)
		case policyName != "" && policyName != name:
			return "", nil, fmt.Errorf("one policy judges the cases, not both %s and %s", policyName, name)
		default:
			policyName = name
		}
	}
	if policyName == "" && d.policy == "" {
		policyName = policy.ProjectFile
	}
	return policyName, casePaths, nil
}

// nameInEither refuses a path that neither side has: a gate that checks nothing would pass for ever.
func nameInEither(pair *revision.Pair, path string) (string, error) {
	name, err := pair.Name(path)
	if err != nil {
		return "", err
	}
	for _, tree := range []*revision.Tree{pair.Work, pair.Base} {
		if slices.ContainsFunc(tree.Below(name), func(file string) bool { return tree.Read(file).Exists }) {
			return name, nil
		}
	}
	return "", fmt.Errorf("neither the base nor the work tree has %s", path)
}

func policyIn(tree *revision.Tree, name string) (*policy.Policy, error) {
	if name == "" {
		return new(policy.Policy), nil
	}
	file := tree.Read(name)
	if file.Fault != nil {
		return nil, file.Fault
	}
	return policy.Parse(name, file.Content, policy.Sources{})
}

// casesIn returns the corpus files at the paths that load, and the faults of the others.
// With no path it tries every .txtar file.
func casesIn(tree *revision.Tree, paths []string) ([]*corpus.File, error) {
	var names []string
	if paths == nil {
		names = slices.DeleteFunc(slices.Clone(tree.Names), func(name string) bool { return !files.HasExtension(name, ".txtar") })
	}
	for _, path := range paths {
		names = append(names, slices.DeleteFunc(tree.Below(path), func(name string) bool {
			return name != path && !files.HasExtension(name, ".txtar") && !files.HasExtension(name, ".jsonl")
		})...)
	}
	slices.Sort(names)
	var all []*corpus.File
	var faults []error
	for _, name := range slices.Compact(names) {
		file := tree.Read(name)
		parsed, err := corpus.Parse(name, file.Content)
		switch {
		case file.Fault != nil:
			faults = append(faults, fmt.Errorf("%s: %w", name, file.Fault))
		case err != nil:
			faults = append(faults, err)
		case len(parsed.Cases) > 0:
			all = append(all, parsed)
		}
	}
	return all, errors.Join(faults...)
}
