package doctor

import (
	"context"
	"fmt"

	"github.com/rocheck/rocheck/internal/lint"
	"github.com/rocheck/rocheck/reason"
)

// checkRules mentions the errors in the agents' own rules, which let a command run whatever the hook makes of it.
func (d *Doctor) checkRules(ctx context.Context) {
	result, err := lint.Run(ctx, lint.Config{Env: d.Env, Dir: d.Dir, Root: d.Root, PolicyFiles: d.PolicyFiles})
	if err != nil {
		d.report(Note, "rules", "the agents' permission rules were not checked: "+err.Error(), "")
		return
	}
	for _, file := range result.Files {
		var errors []lint.Finding
		for _, f := range result.Findings {
			if f.File == file && f.Severity == lint.Error && f.Code != reason.PolicyBroken { // checkPolicy reports a broken policy
				errors = append(errors, f)
			}
		}
		if errors == nil {
			continue
		}
		message := fmt.Sprintf("%s:%d: error: %s", file, errors[0].Line, errors[0].Message)
		if len(errors) > 1 {
			message += fmt.Sprintf(" (and %d more)", len(errors)-1)
		}
		d.report(Note, "rules", message, "rocheck lint")
	}
}
