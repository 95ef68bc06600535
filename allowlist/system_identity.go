package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// identityTools name the user and the machine. They need no pack, since they
// show no more than a prompt does.
var identityTools = []*Command{
	{
		Name:     "whoami logname groups",
		Summary:  "print the name or the groups of the user",
		Flags:    []Flag{{Names: "--help --version"}},
		Behavior: program.Behavior{Output: program.PlainWords},
	},
	{
		Name:    "id",
		Summary: "print the ids of the user",
		Flags: []Flag{
			{Names: "-u --user -g --group -G --groups -n --name -r --real -z --zero"},
			{Names: "--help --version"},
		},
	},
	{
		Name:    "uname",
		Summary: "print the name of the system",
		Flags: []Flag{
			{Names: "-a --all -s --kernel-name -r --kernel-release -v --kernel-version -o --operating-system"},
			{Names: "-n --nodename -m --machine -p --processor -i --hardware-platform"},
			{Names: "--help --version"},
		},
		Behavior: program.Behavior{Output: program.PlainWords},
	},
	{
		Name:    "arch", // with an operand, that of macOS runs it
		Summary: "print the architecture",
		Flags:   []Flag{{Names: "--help --version"}},
	},
	{
		Name:    "hostname",
		Summary: "print the name of the machine",
		Flags:   []Flag{{Names: "-s --short"}, {Names: "--help --version"}},
		Forbidden: []Forbidden{
			{Names: "-F --file -b --boot", Code: reason.FlagWrites, Does: "set the name"},
			{Names: "-f --fqdn -d --domain -i --ip-address", Code: reason.FlagNetwork, Does: "contact a name server"},
		},
		Operands: []Kind{Output},
		Behavior: program.Behavior{Output: program.PlainWords},
	},
	{
		Name:    "nproc",
		Summary: "count processors",
		Flags: []Flag{
			{Names: "--all"},
			{Names: "--ignore", Value: Number},
			{Names: "--help --version"},
		},
		Behavior: program.Behavior{Output: program.Number},
	},
	{
		Name:     "getconf",
		Summary:  "print a limit of the system",
		Flags:    []Flag{{Names: "--help --version"}},
		Operands: []Kind{Text, Path},
	},
	{
		Name:    "locale",
		Summary: "print the locale",
		Flags:   []Flag{{Names: "-a --all-locales -c -k"}, {Names: "--help --version"}},
		Rest:    Text,
	},
	{
		Name:    "tty",
		Summary: "print the name of the terminal",
		Flags:   []Flag{{Names: "-s --silent --quiet"}, {Names: "--help --version"}},
	},
}
