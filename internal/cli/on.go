package cli

import "github.com/spf13/pflag"

func onCommand() command {
	return command{
		name:     "on",
		summary:  "Switch approval on, for new sessions or for one",
		details:  paneDetails,
		examples: []string{"rocheck on", `rocheck on --pane "$ROCHECK_PANE"`},
		setup:    func(flags *pflag.FlagSet) action { return setSwitch(flags, true) },
	}
}
