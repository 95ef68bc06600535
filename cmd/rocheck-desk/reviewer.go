package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/environ"
)

// reviewerFlags are flags and no file, so that an agent cannot send the key to a server of its own.
type reviewerFlags struct {
	review.Config
	keyVariable string
}

func addReviewerFlags(flags *pflag.FlagSet) *reviewerFlags {
	f := new(reviewerFlags)
	flags.StringVar(&f.API, "reviewer", "", "have a model review calls, over this `API`: openai, openai-responses or anthropic")
	flags.StringVar(&f.Model, "reviewer-model", "", "the model's `NAME`")
	flags.StringVar(&f.URL, "reviewer-url", "", "the base `URL` of a server other than the vendor's")
	flags.StringVar(&f.keyVariable, "reviewer-key-env", "", "the `VARIABLE` that holds the key")
	flags.StringVar(&f.Effort, "reviewer-effort", "", "a reasoning model's effort, as a `LEVEL` that its vendor knows, such as low")
	flags.DurationVar(&f.Timeout, "reviewer-timeout", 20*time.Second, "leave a call to you after this `DURATION` without an answer from the model")
	return f
}

// model returns nil if none was asked for.
func (f *reviewerFlags) model(env environ.Env) (*review.Model, error) {
	config := f.Config
	if f.keyVariable != "" {
		config.Key = strings.TrimSpace(env.Get(f.keyVariable))
	}
	switch {
	case f.API+f.Model+f.URL+f.Effort+f.keyVariable == "":
		return nil, nil
	case f.API == "" || f.Model == "":
		return nil, errors.New("a reviewer needs both --reviewer and --reviewer-model")
	case f.URL == "" && f.keyVariable == "":
		return nil, errors.New("a reviewer needs --reviewer-key-env for the vendor's service, or --reviewer-url for another server")
	case f.keyVariable != "" && config.Key == "":
		// It is not quoted, in case the key itself was given.
		return nil, errors.New("the variable that --reviewer-key-env names is empty or not exported: give its name, without a $")
	case f.Timeout <= 0:
		return nil, errors.New("--reviewer-timeout must be above zero")
	}
	return review.New(config)
}
