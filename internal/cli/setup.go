package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/world"
)

// setupFlags are the flags that install and uninstall share.
type setupFlags struct {
	hosts   []string
	project bool
	managed bool
	dryRun  bool
}

func addSetupFlags(flags *pflag.FlagSet) *setupFlags {
	f := new(setupFlags)
	flags.Func("host", "only the agent `NAME`; may be repeated", func(names string) error {
		f.hosts = append(f.hosts, strings.Split(names, ",")...) // an empty name stays, and is refused
		return nil
	})
	flags.BoolVar(&f.project, "project", false, "in this project's settings, not your own")
	flags.BoolVar(&f.managed, "managed", false, "in this machine's managed settings, for every user; needs root")
	flags.BoolVar(&f.dryRun, "dry-run", false, "say what would change, and change nothing")
	return f
}

// scope returns the named hosts, or else all, and whose settings are meant.
func (f *setupFlags) scope(sys *System) (agents []*install.Target, scope install.Scope, err error) {
	for _, name := range f.hosts {
		agent, err := host.Lookup(name)
		if err != nil {
			return nil, scope, err
		}
		agents = append(agents, install.For(agent))
	}
	if agents == nil {
		agents = install.All()
	}
	switch {
	case f.project && f.managed:
		return nil, scope, errors.New("give --project or --managed, not both")
	case !f.project:
		return agents, install.Scope{Managed: f.managed}, nil
	}
	dir, err := os.Getwd()
	if scope.Root = world.FindRoot(dir); err == nil && files.Same(scope.Root, sys.Env.Home()) {
		err = errors.New("your home folder is not a project: leave out --project, or run this in one")
	}
	return agents, scope, err
}

// apply makes a change, unless this is a dry run, and says so with one of the two verbs.
func (f *setupFlags) apply(sys *System, agent *install.Target, change *install.Change, did, would string) error {
	if f.dryRun {
		sys.tell("%s: %s %s", agent.Title, would, change.File)
		return nil
	}
	if err := change.Apply(); f.managed && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (--managed needs root)", err)
	} else if err != nil {
		return err
	}
	sys.tell("%s: %s %s", agent.Title, did, change.File)
	if backup := change.Backup(); backup != "" {
		sys.tell("  backup: %s", backup)
	}
	return nil
}

func hostNames() string {
	var names []string
	for _, agent := range host.All() {
		names = append(names, agent.Name)
	}
	return "The agents that --host can name: " + strings.Join(names, ", ") + "."
}
