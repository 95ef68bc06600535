// Package filetools works out which files the programs that copy, move, pack and edit would touch.
package filetools

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// Describe records the effects of a call on files, and reports whether its entry has a model here.
func Describe(step *effect.Step, call *allowlist.Call) bool {
	return false
}
