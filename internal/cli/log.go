package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/text"
)

// maxLogShown bounds the decisions that are held in memory.
const maxLogShown = 100_000

func logCommand() command {
	return command{
		name:     "log",
		operands: "[FILE...]",
		summary:  "Show the hook's recent decisions, with their reasons",
		details: `Reads the log that the hook keeps once your policy has 'log = true', or else each
FILE, where - is standard input. The latest decision comes last.

A TIME is an age, such as 30m, 2h or 7d, or a local date and time, such as
2026-01-31 or '2026-01-31 14:00'.`,
		examples: []string{"rocheck log", "rocheck log --since 2h --outcome prompt,refuse", "rocheck log --json --last 1000"},
		setup: func(flags *pflag.FlagSet) action {
			v := new(logViewer)
			timeFlag := func(name, usage string, t *time.Time) {
				flags.Func(name, usage, func(value string) (err error) {
					*t, err = parseTime(value, time.Now())
					return err
				})
			}
			timeFlag("since", "only decisions from this `TIME` on", &v.since)
			timeFlag("until", "only decisions before this `TIME`", &v.until)
			flags.Func("outcome", "only this `OUTCOME`: allow, ask, prompt or refuse; may be repeated", v.addOutcomes)
			flags.IntVarP(&v.last, "last", "n", 20, "show the last `N` that match")
			flags.BoolVar(&v.json, "json", false, "print each decision as a line of JSON")
			v.judge.addPolicyFlag(flags)
			return v.run
		},
	}
}

type logViewer struct {
	judge        judgeFlags
	since, until time.Time
	outcomes     []string
	last         int
	json         bool

	found   []state.Decision
	matched int
}

func (v *logViewer) addOutcomes(list string) error {
	known := []string{gate.Allow.String(), gate.Silent.String(), gate.Force.String(), gate.Refuse.String()}
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		if name = strings.TrimSpace(name); !slices.Contains(known, name) {
			return fmt.Errorf("the outcomes are %s", strings.Join(known, ", "))
		}
		v.outcomes = append(v.outcomes, name)
	}
	return nil
}

func (v *logViewer) run(_ context.Context, sys *System, names []string) (err error) {
	if v.last < 1 || v.last > maxLogShown {
		return fmt.Errorf("--last takes a number from 1 to %d", maxLogShown)
	}
	if len(names) == 0 {
		if names, err = v.judge.logFiles(sys); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := v.read(sys, name); err != nil {
			return err
		}
	}
	v.keepLatest()
	switch {
	case v.matched == 0:
		sys.warn("log", "no decision matches")
	case v.matched > len(v.found):
		sys.warn("log", fmt.Sprintf("these are the last %d of %d; --last shows more", len(v.found), v.matched))
	}
	for _, decision := range v.found {
		if !v.json {
			sys.printer().Logged(decision)
		} else if err := text.JSONEncoder(sys.Stdout).Encode(decision); err != nil {
			return err
		}
	}
	return nil
}

// logFiles returns the files of the decision log that exist.
func (f *judgeFlags) logFiles(sys *System) ([]string, error) {
	rules, fault := f.load(sys, "", "") // a fault leaves the log, which may tell what it has stopped
	places := gate.LogPlaces(rules)
	found := slices.DeleteFunc(state.Open(sys.Env).LogFiles(places), func(path string) bool {
		_, err := os.Stat(path)
		return files.Missing(err)
	})
	switch i := slices.IndexFunc(found, isSpecialFile); {
	case i >= 0:
		return nil, fmt.Errorf("%s is not a regular file", found[i])
	case len(found) > 0:
		return found, nil
	case places.Any():
		return nil, errors.New("there is no decision log yet: the hook has decided nothing since the policy asked for one")
	}
	return nil, errors.Join(fault, errors.New("there is no decision log: `log = true` in your policy starts one"))
}

// isSpecialFile reports whether a path leads to a FIFO or the like, which could block a reader for ever.
func isSpecialFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func (v *logViewer) read(sys *System, name string) error {
	input := sys.Stdin
	if name != "-" {
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	skipped, err := state.ReadLog(input, v.add)
	if skipped > 0 {
		sys.warn("log", fmt.Sprintf("%s: lines that are no decision, and were skipped: %d", name, skipped))
	}
	return err
}

func (v *logViewer) add(d state.Decision) {
	if d.Time.Before(v.since) || !v.until.IsZero() && !d.Time.Before(v.until) || v.outcomes != nil && !slices.Contains(v.outcomes, d.Action) {
		return
	}
	v.matched++
	if v.found = append(v.found, d); len(v.found) >= 2*v.last {
		v.keepLatest()
	}
}

// keepLatest sorts by time, since the logs of several machines may be read together.
func (v *logViewer) keepLatest() {
	slices.SortStableFunc(v.found, func(a, b state.Decision) int { return a.Time.Compare(b.Time) })
	v.found = slices.Delete(v.found, 0, max(0, len(v.found)-v.last))
}
