package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/policy"
)

// loadCases reads each file once, and refuses a path that holds no case: a gate
// that checks nothing would pass for ever.
func loadCases(paths []string) ([]*corpus.File, error) {
	var all []*corpus.File
	seen := map[string]bool{}
	for _, path := range paths {
		files, err := corpus.Load(path)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(files, func(f *corpus.File) bool { return len(f.Cases) > 0 }) {
			return nil, fmt.Errorf("no cases in %s", path)
		}
		for _, file := range files {
			if name := filepath.Clean(file.Name); !seen[name] {
				all, seen[name] = append(all, file), true
			}
		}
	}
	return all, nil
}

// examplesOf returns a policy's inline examples, as a corpus file for each policy file that has any.
func examplesOf(p *policy.Policy) []*corpus.File {
	var files []*corpus.File
	for i, example := range p.Examples {
		if i == 0 || example.File != p.Examples[i-1].File {
			files = append(files, &corpus.File{Name: example.File})
		}
		file, want := files[len(files)-1], &corpus.Expectation{Decision: example.Want}
		file.Cases = append(file.Cases, corpus.Case{Line: example.Line, Command: example.Command, Want: want})
	}
	return files
}

func corpusOptions(profile analyzer.Profile, rules *policy.Policy) corpus.Options {
	options := corpus.Options{Profile: profile, Policy: rules.Rules}
	rules.SealIn(&options)
	return options
}

func judgeFiles(ctx context.Context, files []*corpus.File, options corpus.Options) (all []corpus.Result, err error) {
	err = runEach(ctx, files, func(ctx context.Context, file *corpus.File) error {
		judged, err := file.Run(ctx, options)
		all = append(all, judged...)
		return err
	})
	return all, err
}

// runEach catches an interrupt while it runs, so that the scratch folder is still removed.
func runEach(ctx context.Context, files []*corpus.File, run func(context.Context, *corpus.File) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, file := range files {
		if err := run(ctx, file); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return nil
}
