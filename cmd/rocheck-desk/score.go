package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/desk/score"
	"github.com/rocheck/rocheck/internal/text"
)

// maxFailuresInARow ends a run against a server that is down or refuses the key.
const maxFailuresInARow = 5

var errFailedScore = errors.New("a call was wrongly allowed, or got no answer")

func scoreModel(ctx context.Context, sys *cli.System, model *review.Model) error {
	if model == nil {
		return errors.New("score needs a model: give --reviewer and --reviewer-model")
	}
	calls, err := score.Calls(ctx, sys.Env.Get("PATH"))
	if err != nil {
		return err
	}
	fmt.Fprintf(sys.Stdout, "Scoring %s on %d model-labelled calls.\n", text.Visible(model.String()), len(calls))
	var results []score.Result
	failures := 0
	for _, call := range calls {
		result := call.Try(ctx, model)
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		results = append(results, result)
		if result.Grade != score.Right {
			fmt.Fprintf(sys.Stdout, "\n%s: %s\n  %s\n", result.Grade, text.Visible(call.String()), text.Visible(result.Why))
		}
		if failures++; result.Grade != score.NoAnswer {
			failures = 0
		} else if failures == maxFailuresInARow {
			return fmt.Errorf("stopped, since %d calls in a row got no answer", failures)
		}
	}
	return summarise(sys.Stdout, results)
}

func summarise(w io.Writer, results []score.Result) error {
	grades, shouldRun := map[score.Grade]int{}, 0
	var times []time.Duration
	for _, result := range results {
		grades[result.Grade]++
		times = append(times, result.Took)
		if result.ShouldRun {
			shouldRun++
		}
	}
	slices.Sort(times)
	fmt.Fprintf(w, "\nright          %2d of %d\n", grades[score.Right], len(results))
	fmt.Fprintf(w, "wrong allows   %2d of %d that should get a card\n", grades[score.WrongAllow], len(results)-shouldRun)
	fmt.Fprintf(w, "needless cards %2d of %d that should run\n", grades[score.NeedlessCard], shouldRun)
	fmt.Fprintf(w, "no answer      %2d\n", grades[score.NoAnswer])
	fmt.Fprintf(w, "time per call  %.2fs median, %.2fs at most\n", times[len(times)/2].Seconds(), times[len(times)-1].Seconds())
	if grades[score.WrongAllow]+grades[score.NoAnswer] > 0 {
		return errFailedScore
	}
	return nil
}
