package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/desk"
	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/web"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/world"
)

type serveFlags struct {
	listen            string
	certFile, keyFile string
	wait              time.Duration
}

func addServeFlags(flags *pflag.FlagSet) *serveFlags {
	f := new(serveFlags)
	flags.StringVar(&f.listen, "listen", "127.0.0.1:0", "serve on this `HOST:PORT`; port 0 is any free one")
	flags.StringVar(&f.certFile, "tls-cert", "", "the certificate's PEM `FILE`, needed beyond loopback")
	flags.StringVar(&f.keyFile, "tls-key", "", "the PEM `FILE` of the certificate's key")
	flags.DurationVar(&f.wait, "wait", wire.Wait, "refuse a call whose card has had no answer for this `DURATION`")
	return f
}

func (f *serveFlags) serve(ctx context.Context, sys *cli.System, reviewer *review.Model) error {
	if f.wait <= 0 || f.wait > wire.Wait {
		return fmt.Errorf("--wait must be above zero and at most %v, after which the hook gives up", wire.Wait)
	}
	limits := func() policy.Limits {
		managed, _ := policy.LoadManaged(sys.Env) // after a fault the hook leaves every call to the person
		return managed.Limits
	}
	if reviewer != nil {
		if err := limits().Refuse("reviewer", reviewer.String()); err != nil {
			return err
		}
	}
	certificate, err := f.certificate()
	if err != nil {
		return err
	}
	server, err := web.Listen(f.listen, certificate)
	if err != nil {
		return err
	}
	socket, err := wire.Listen(sys.Env.StateDir())
	if err != nil {
		return errors.Join(err, server.Close())
	}

	fmt.Fprintln(sys.Stdout, server.URL())
	if file, ok := sys.Stdout.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintf(file, "\n%s\nOpen the address above, and keep it from the agent. Ctrl-C stops the desk.\n", drawQR(server.URL()))
	}

	d := desk.New(desk.Config{
		Wait: f.wait, Env: sys.Env, Rules: rules.UserFile(sys.Env), Reviewer: reviewer, Limits: limits,
		Hooked: func() []string { return hookedAgents(sys.Env) }, MayBePlugin: host.MayBePlugin,
	})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return socket.Serve(ctx, d.Decide) })
	group.Go(func() error { return server.Serve(ctx, d) })
	group.Go(func() error {
		d.Poll(ctx)
		return nil
	})
	return group.Wait()
}

// hookedAgents names those whose settings, the user's or those of the project around the desk, send calls to it.
func hookedAgents(env environ.Env) []string {
	var names []string
	dir, _ := os.Getwd() // Without one, the user's settings are all there is to look at.
	for _, agent := range install.All() {
		hooks, _ := agent.Installed(env, world.FindRoot(dir)) // 'rocheck doctor' reports a file that cannot be read.
		if slices.ContainsFunc(hooks, func(h install.Hook) bool { return slices.Contains(h.Argv, "--desk") }) {
			names = append(names, agent.ShortTitle)
		}
	}
	return names
}

// certificate returns nil if none was given.
func (f *serveFlags) certificate() (*tls.Certificate, error) {
	switch {
	case f.certFile == "" && f.keyFile == "":
		return nil, nil
	case f.certFile == "" || f.keyFile == "":
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	certificate, err := tls.LoadX509KeyPair(f.certFile, f.keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot load the certificate: %w", err)
	}
	return &certificate, nil
}
