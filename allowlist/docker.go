package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
)

const dockerDaemon = "the Docker daemon"

// dockerTools list what the daemon holds. inspect, history, top and info are left out
// since they print environments or credentials, and compose since it is a plugin that
// loads what the project's files name. So are the flags that choose a daemon or settings.
var dockerTools = []*Command{{
	Name:    "docker",
	Summary: "list containers and images, and show logs",
	Pack:    PackDocker,
	Style:   Permuted,
	Flags:   []Flag{{Names: "-v --version", Role: program.AsksVersion}},
	Bare:    true,
	Subcommands: []*Command{
		{Name: "ps", Summary: "list containers", Style: Permuted, Shared: dockerContainerListing},
		{Name: "images", Summary: "list images", Style: Permuted, Shared: dockerImageListing, Operands: []Kind{Source}},
		&dockerLogs, &dockerPort, &dockerStats,
		{Name: "version", Summary: "print the versions of the client and the daemon", Style: Permuted, Flags: dockerFormat},
		{
			Name: "container", Summary: "containers", Style: Permuted,
			Subcommands: []*Command{
				{Name: "ls list ps", Summary: "list containers", Style: Permuted, Shared: dockerContainerListing},
				&dockerLogs, &dockerPort, &dockerStats,
			},
		},
		{
			Name: "image", Summary: "images", Style: Permuted,
			Subcommands: []*Command{{Name: "ls list", Summary: "list images", Style: Permuted, Shared: dockerImageListing, Operands: []Kind{Source}}},
		},
		{
			Name: "network volume", Summary: "networks and volumes", Style: Permuted,
			Subcommands: []*Command{{Name: "ls list", Summary: "list networks or volumes", Style: Permuted, Shared: []*Options{&dockerListing}}},
		},
		{
			Name: "system", Summary: "the daemon", Style: Permuted,
			Subcommands: []*Command{{Name: "df", Summary: "show the space in use", Style: Permuted, Flags: []Flag{{Names: "-v --verbose"}}}},
		},
	},
	Helpers:  []string{"ssh"}, // for a daemon on another machine
	Check:    checkOneFlag,
	Behavior: program.Behavior{Does: program.SomeForms | program.Connects, To: dockerDaemon, Inspect: program.DockerSettings, Input: program.Ignores},
}}

var (
	dockerFormat = []Flag{{Names: "--format", Value: Source}} // docker's templates can only format

	dockerListing = Options{Flags: []Flag{{Names: "-q --quiet"}, {Names: "-f --filter --format", Value: Source}}}

	dockerContainerListing = []*Options{&dockerListing, {Flags: []Flag{
		{Names: "-a --all -l --latest -s --size --no-trunc"}, {Names: "-n --last", Value: Number},
	}}}
	dockerImageListing = []*Options{&dockerListing, {Flags: []Flag{{Names: "-a --all --digests --no-trunc"}}}}

	dockerLogs = Command{
		Name: "logs", Summary: "show a container's log", Style: Permuted, Operands: []Kind{Source},
		Flags: []Flag{{Names: "-f --follow -t --timestamps"}, {Names: "-n --tail --since --until", Value: Source}},
	}
	dockerPort  = Command{Name: "port", Summary: "list a container's ports", Style: Permuted, Operands: []Kind{Source, Source}}
	dockerStats = Command{
		Name: "stats", Summary: "show the CPU and memory that containers use", Style: Permuted, Rest: Source,
		Flags: []Flag{{Names: "-a --all --no-stream --no-trunc"}, {Names: "--format", Value: Source}},
	}
)
