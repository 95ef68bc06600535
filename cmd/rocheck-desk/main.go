// Command rocheck-desk is rocheck's optional approval desk: a page on which a
// person sets each agent session's tier, and answers the calls that need them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/text"
)

const usage = `Usage: rocheck-desk [FLAGS]
       rocheck-desk score --reviewer API --reviewer-model NAME [FLAGS]

Serves a web page on which you answer your agents' prompts. To send them there,
run 'rocheck install --desk'. The first line of output is the page's address.
Whoever has the token after its # can approve calls, so keep that line away from
the agent, and out of files.

A reviewer is a model that may approve some calls for you. 'score' tests one on a
model-labelled set of calls, and runs none of them. It exits with 1 if the
reviewer wrongly approves a call, or fails to answer.

Flags:
%s
Examples:
  rocheck install --desk && rocheck-desk
  rocheck-desk --listen :8443 --tls-cert desk.pem --tls-key desk-key.pem
  rocheck-desk --reviewer anthropic --reviewer-model claude-haiku-4-5 --reviewer-key-env ANTHROPIC_API_KEY
  rocheck-desk score --reviewer openai --reviewer-model qwen3 --reviewer-url http://localhost:11434/v1
`

func main() {
	debug.SetGCPercent(20) // Most of the memory is the text of waiting calls, which costs nothing to scan.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := errors.Join(hideMemory(), run(ctx, cli.Process(), os.Args[1:]))
	stop()
	if errors.Is(err, errFailedScore) {
		os.Exit(1)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "rocheck-desk:", text.Visible(err.Error()))
		os.Exit(2)
	}
}

func run(ctx context.Context, sys *cli.System, args []string) error {
	flags := pflag.NewFlagSet("rocheck-desk", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	serving, reviewing := addServeFlags(flags), addReviewerFlags(flags)
	version := flags.Bool("version", false, "print the version")

	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp), flags.Arg(0) == "help":
		fmt.Fprintf(sys.Stdout, usage, cli.FlagUsages(flags))
		return nil
	case err != nil:
		return fmt.Errorf("%w (see 'rocheck-desk --help')", err)
	case *version:
		fmt.Fprintln(sys.Stdout, "rocheck-desk", cli.Version())
		return nil
	}

	reviewer, err := reviewing.model(sys.Env)
	switch operands := strings.Join(flags.Args(), " "); {
	case err != nil:
		return err
	case operands == "":
		return serving.serve(ctx, sys, reviewer)
	case operands == "score":
		return scoreModel(ctx, sys, reviewer)
	default:
		return fmt.Errorf("unexpected argument %q (see 'rocheck-desk --help')", operands)
	}
}
