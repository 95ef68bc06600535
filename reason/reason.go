// Package reason declares every code that rocheck can give for a verdict, each
// once, with the text that explains it. `rocheck explain`, the reference pages
// and the SARIF rules all derive from these values.
//
// Codes are stable: one is never renamed, and never reused for something else.
package reason

import "slices"

// A Code names why a command is allowed or asks, in kebab case.
type Code string

// An Effect is what a command with some code might do.
type Effect string

// The effects, from none at all to each thing that an allow rules out.
const (
	NoEffect Effect = "none"
	Unproved Effect = "unknown" // rocheck cannot tell
	Writes   Effect = "writes"
	Runs     Effect = "runs"
	Network  Effect = "network"
	Outside  Effect = "outside"
	Secret   Effect = "secret"
)

// Info is the manual's entry for one code.
type Info struct {
	Code        Code
	Title       string
	Explanation string
	Effect      Effect

	// Hazard marks a danger that the text of a read does not show, such as a
	// git setting or a link. The guard forces a prompt for these.
	Hazard bool

	Asks   Example // a command that gets this code
	Passes Example // the nearest command that is allowed
}

// An Example is a command, with the circumstances it needs, if any.
type Example struct {
	Command string
	Given   string
}

// All returns every code's entry, family by family.
func All() []Info {
	return slices.Concat(families()...)
}

func families() [][]Info {
	return [][]Info{verdictCodes, shellCodes, commandCodes, scriptCodes, pathCodes, gitCodes, policyCodes, guardCodes, remoteGuardCodes, ruleCodes}
}

// Lookup returns the entry for code.
func Lookup(code Code) (Info, bool) {
	for _, family := range families() {
		for i := range family {
			if family[i].Code == code {
				return family[i], true
			}
		}
	}
	return Info{}, false
}
