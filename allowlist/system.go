package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// systemTools show the processes and resources of the whole machine.
var systemTools = []*Command{
	{
		Name:    "ps",
		Summary: "list processes, without their environments",
		Pack:    PackSystem,
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-e", Role: psEvery},
			{Names: "-f -F -l", Role: psPreset},
			{Names: "-o --format", Value: Source, Role: psColumns},
			{Names: "-w --forest --no-headers --headers", Role: psLayout},
			{Names: "--sort", Value: Text, Role: psLayout},
			// -u takes a user in some readings only, so -U stands in for that form.
			{Names: "-A -a -x -u -j -c -m -r -v -H -L -M -T"},
			{Names: "-p --pid --ppid -U --user", Value: Source},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-E", Code: reason.FlagReveals, Does: "show environments on macOS"},
		},
		Rest:     Source,
		Env:      []string{"PS_PERSONALITY", "PS_FORMAT", "CMD_ENV", "I_WANT_A_BROKEN_PS"},
		Behavior: program.Behavior{Widest: program.Reveals},
		Check:    checkPs,
	},
	{
		Name:    "pgrep",
		Summary: "find processes",
		Pack:    PackSystem,
		Flags: []Flag{
			{Names: "-f --full -x --exact -i --ignore-case -v --inverse -n --newest -o --oldest"},
			{Names: "-l --list-name -a --list-full -c --count -q"},
			{Names: "-u --euid -U --uid -G --group -g --pgroup -P --parent -t --terminal", Value: Text},
			{Names: "-d --delimiter", Value: Text},
			{Names: "--help --version"},
		},
		Rest: Text,
	},
	{
		Name:    "pidof",
		Summary: "print the ids of a program's processes",
		Pack:    PackSystem,
		Flags:   []Flag{{Names: "-s -x"}},
		Rest:    Text,
	},
	{
		Name:    "lsof",
		Summary: "list open files and sockets",
		Pack:    PackSystem,
		Flags: []Flag{
			// The value of these may also be the next word, which then passes as a path.
			{Names: "-i -s -F", Value: Source, Arity: Attached},
			{Names: "-p -u -c -d", Value: Source},
			{Names: "-a -n -P -l -t -w -b -R -U"},
		},
		Forbidden: []Forbidden{
			{Names: "-D", Code: reason.FlagWrites, Does: "write a cache of devices"},
		},
		Rest:  Path,
		Check: checkLsof,
	},
	{
		Name:    "ss",
		Summary: "list sockets",
		Pack:    PackSystem,
		Flags: []Flag{
			{Names: "-t --tcp -u --udp -x --unix -4 --ipv4 -6 --ipv6 -a --all -l --listening"},
			{Names: "-n --numeric -p --processes -e --extended -o --options -s --summary -H --no-header"},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-K --kill", Code: reason.FlagWrites, Does: "close sockets"},
			{Names: "-D --diag", Code: reason.FlagWrites, Does: "write a file"},
			{Names: "-r --resolve", Code: reason.FlagNetwork, Does: "contact a name server"},
		},
	},
	{
		Name:    "netstat",
		Summary: "list sockets and routes",
		Pack:    PackSystem,
		Flags:   []Flag{{Names: "-a -l -n -t -u -p -r -i -s -v"}},
		Rest:    Text, // to BSD, the value of -p
	},
	{
		Name:    "df",
		Summary: "show free space",
		Pack:    PackSystem,
		Flags: []Flag{
			{Names: "-h --human-readable -H --si -k -m -g -P --portability"},
			{Names: "-a --all -l --local -i --inodes -T --print-type --total"},
			{Names: "-B --block-size -t --type -x --exclude-type", Value: Text},
			{Names: "--output", Value: Text, Arity: Attached},
			{Names: "--help --version"},
		},
		Rest: Text, // any path, since only its filesystem is shown
	},
	{
		Name:    "free",
		Summary: "show free memory",
		Pack:    PackSystem,
		Flags: []Flag{
			{Names: "-h --human -b --bytes -k --kibi -m --mebi -g --gibi --si -t --total -w --wide"},
			{Names: "--help --version"},
		},
	},
	{
		Name:    "uptime",
		Summary: "show the load and the time since boot",
		Pack:    PackSystem,
		Flags:   []Flag{{Names: "-p --pretty -s --since"}, {Names: "--help --version"}},
	},
	{
		Name:    "lscpu",
		Summary: "describe the processors",
		Pack:    PackSystem,
		Flags:   []Flag{{Names: "-J --json -B --bytes"}, {Names: "--help --version"}},
	},
	{
		Name:     "sysctl",
		Summary:  "print the kernel's figures for the hardware and the system's version",
		Pack:     PackSystem,
		Style:    Leading,
		Flags:    []Flag{{Names: "-n"}},
		Rest:     Source,
		Check:    checkSysctl,
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name:    "vm_stat",
		Summary: "show memory use, on macOS",
		Pack:    PackSystem,
	},
	{
		Name:    "sw_vers",
		Summary: "print the version of macOS",
		Pack:    PackSystem,
		Style:   Words,
		Flags: []Flag{
			{Names: "-productName -productVersion -buildVersion"},
			{Names: "--productName --productVersion --buildVersion"},
		},
	},
}

func checkLsof(call *Call) []reason.Finding {
	for _, value := range call.Values() {
		switch {
		case strings.Contains(value.Text, "@"):
			return ask(reason.FlagNetwork.At(value.Span, "%s may make lsof look up a host on a name server", value.Text))
		case strings.HasPrefix(value.Text, "+"), value.Kind == Source && text.IsDashed(value.Text): // lsof reads on for flags
			return ask(reason.UnknownFlag.At(value.Span, "%s is not among the flags of lsof that are known to only read", value.Text))
		}
	}
	return nil
}

func checkSysctl(call *Call) []reason.Finding {
	return checkOperands(call, "a figure of the hardware or the system's version", func(name string) bool {
		return text.ConsistsOf(name, text.Letters+text.Digits+"._") && text.HasAnyPrefix(name, "hw.", "machdep.cpu.", "kern.os", "kernel.os")
	})
}
