package cli

import "github.com/spf13/pflag"

func offCommand() command {
	return command{
		name:     "off",
		summary:  "Switch approval off, for new sessions or for one",
		details:  paneDetails,
		examples: []string{"rocheck off", `rocheck off --pane "$ROCHECK_PANE"`},
		setup:    func(flags *pflag.FlagSet) action { return setSwitch(flags, false) },
	}
}
