package reach

import (
	"context"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

func checkFd(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	s := listerTraversal(call)
	if findings := s.check(ctx, site, call); findings != nil {
		return findings
	}
	ignores := ignoreFilesOf(site, call, s, ".gitignore", ".ignore", ".fdignore", ".git")
	if ignores.checkIfSmall(ctx) {
		return ignores.findings
	}
	// Unlike rg, fd does not print a line that is not a valid pattern. So its error messages do not matter here.
	if args, canAsk := fdArguments(site, call, "--print0"); canAsk && probe(ctx, site, args, 0, ignores.judgeTo) > failed {
		return ignores.findings
	}
	return ignores.check(ctx)
}

// fdArguments returns the arguments with which fd lists what call does.
func fdArguments(site Site, call *allowlist.Call, flags ...string) ([]string, bool) {
	args, ok := selectingFlags(site, call)
	args = append(append(args, flags...), "--")
	for _, operand := range call.Operands {
		ok = ok && !operand.Unknown
		args = append(args, operand.Text)
	}
	return args, ok
}

// printedByFd runs fd, since only fd knows its ignore rules and its regular expressions.
func printedByFd(ctx context.Context, site Site, call *allowlist.Call) ([]string, bool) {
	var flags []string
	if call.Has(allowlist.EndsWithNUL) {
		flags = []string{"--print0"}
	}
	args, ok := fdArguments(site, call, flags...)
	if !ok {
		return nil, false
	}
	return probeAll(ctx, site, args, separator(call))
}
