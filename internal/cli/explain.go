package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func explainCommand() command {
	return command{
		name:     "explain",
		operands: "[CODE]",
		summary:  "Explain a reason code, or list them all",
		examples: []string{"rocheck explain", "rocheck explain flag-writes"},
		setup: func(flags *pflag.FlagSet) action {
			asJSON := flags.Bool("json", false, "print the answer as one line of JSON")
			return func(_ context.Context, sys *System, operands []string) error {
				return explain(sys.reference(*asJSON), operands)
			}
		},
	}
}

func explain(out report.Reference, operands []string) error {
	if len(operands) == 0 {
		out.Codes(reason.All())
		return nil
	}
	// A code is often copied with the brackets that a finding puts around it.
	typed := strings.Join(operands, " ")
	info, ok := reason.Lookup(reason.Code(strings.ToLower(strings.Trim(typed, "[]"))))
	if !ok {
		return fmt.Errorf("unknown code %q%s\n'rocheck explain' lists the codes, and 'rocheck check' judges a command",
			typed, text.Suggest(typed, codeNames()))
	}
	out.Code(info)
	return nil
}

func codeNames() []string {
	var names []string
	for _, info := range reason.All() {
		names = append(names, string(info.Code))
	}
	return names
}
