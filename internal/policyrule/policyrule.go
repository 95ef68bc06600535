// Package policyrule names the entry of a policy that decides something, for a finding or the log.
package policyrule

import (
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// Name returns the rule that is an entry under a key: "ask: git log". Without an entry there is none.
func Name(key, entry string) string {
	if entry == "" {
		return ""
	}
	return key + ": " + entry
}

// Split undoes [Name].
func Split(rule string) (key, entry string) {
	key, entry, _ = strings.Cut(rule, ": ")
	return key, entry
}

// Mark returns a finding with the rule that causes it.
func Mark(finding reason.Finding, key, entry string) reason.Finding {
	finding.Rule = Name(key, entry)
	return finding
}
