package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// checksumOptions are common to the tools that print lines in md5sum's format.
var checksumOptions = Options{
	Flags: []Flag{
		{Names: "-b --binary --text --tag --zero --quiet --status --strict --ignore-missing"},
		{Names: "-c --check", Role: program.ChecksSums},
		{Names: "--help --version"},
	},
}

// checksumTools print digests of files.
var checksumTools = []*Command{
	{
		Name:     "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum gmd5sum gsha256sum",
		Summary:  "print checksums",
		Flags:    []Flag{{Names: "-t -z"}},
		Shared:   []*Options{&checksumOptions},
		Rest:     File,
		Behavior: program.Behavior{Does: program.Withholds, Inspect: program.ChecksumLists, Input: program.WithoutFile},
	},
	{
		Name:     "b2sum",
		Summary:  "print BLAKE2 checksums",
		Flags:    []Flag{{Names: "-t -z"}, {Names: "-l --length", Value: Number}},
		Shared:   []*Options{&checksumOptions},
		Rest:     File,
		Behavior: program.Behavior{Inspect: program.ChecksumLists},
	},
	{
		Name:     "shasum",
		Summary:  "print SHA checksums",
		Flags:    []Flag{{Names: "-t -U --UNIVERSAL"}, {Names: "-a --algorithm", Value: Number}},
		Shared:   []*Options{&checksumOptions},
		Rest:     File,
		Env:      []string{"PERL5OPT", "PERL5LIB", "PERLLIB"}, // it is a Perl script
		Check:    checkNoPlusFlag,
		Behavior: program.Behavior{Does: program.Withholds, Inspect: program.ChecksumLists, Input: program.WithoutFile},
	},
	{
		Name:    "cksum",
		Summary: "print CRC and other checksums",
		Flags: []Flag{
			{Names: "-a --algorithm", Value: Text},
			{Names: "-l --length -o", Value: Number},
			{Names: "--untagged -z"},
		},
		Shared:   []*Options{&checksumOptions},
		Rest:     File,
		Behavior: program.Behavior{Does: program.Withholds, Inspect: program.ChecksumLists, Input: program.WithoutFile},
	},
	{
		Name:    "sum",
		Summary: "print 16-bit checksums",
		Flags:   []Flag{{Names: "-r -s --sysv"}, {Names: "--help --version"}},
		Rest:    File,
	},
	{
		Name:    "md5",
		Summary: "print MD5 checksums, on BSD and macOS",
		Flags:   []Flag{{Names: "-q -r -p"}, {Names: "-s", Value: Text}},
		Rest:    File,
	},
}

// checkNoPlusFlag is for Perl's Getopt::Long, to which +c is -c.
func checkNoPlusFlag(call *Call) []reason.Finding {
	for _, operand := range call.Operands {
		if strings.HasPrefix(operand.Text, "+") && !operand.AfterDashes {
			return ask(reason.BadArgument.At(operand.Span, "%s takes %s for a flag", call.Name, operand.Text).
				WithHint("start a file's name with ./"))
		}
	}
	return nil
}
