// Package filetools works out which files the programs that copy, move, pack and edit would touch.
//
// Where the GNU and the BSD program differ, a model records what either would do.
// A file that a program would look at and then leave alone is recorded as listed.
package filetools

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// A tool is one call of a program, with the step that records its effects.
type tool struct {
	step *effect.Step
	call *allowlist.Call
}

// Describe records the effects of a call on files, and reports whether its entry has a model here.
func Describe(step *effect.Step, call *allowlist.Call) bool {
	model := modelOf(call.Behavior.Model)
	if model == nil {
		return false
	}
	// What a flag without a role does is told by the kind of its value.
	for _, use := range call.Uses("") {
		step.Value(call, use.Value)
	}
	model(tool{step, call})
	return true
}

func modelOf(model program.Model) func(tool) {
	switch model {
	case program.Remove:
		return tool.remove
	case program.RemoveFolder:
		return tool.removeFolders
	case program.MakeFolder:
		return tool.makeFolders
	case program.Touch:
		return tool.touch
	case program.ChangeMode:
		return tool.changeMode
	case program.ChangeOwner:
		return tool.changeOwner
	case program.Copy:
		return tool.copy
	case program.Move:
		return tool.move
	case program.Link:
		return tool.link
	case program.Install:
		return tool.install
	case program.Shred:
		return tool.shred
	case program.Convert:
		return tool.convert
	case program.MakeTemporary:
		return tool.makeTemporary
	case program.MakeKey:
		return tool.makeKey
	case program.Split:
		return tool.split
	case program.Sed:
		return tool.sed
	case program.Patch:
		return tool.patch
	case program.Tar:
		return tool.tar
	case program.Zip:
		return tool.zip
	case program.Unzip:
		return tool.unzip
	case program.Gzip, program.Gunzip, program.Bzip2, program.Bunzip2, program.Xz, program.Unxz, program.Zstd, program.Unzstd:
		return tool.compress
	}
	return nil
}

// onBSD settles the few differences whose union would burden every call: those of cp -r and sed -i.
func (t tool) onBSD() bool {
	return t.step.Line().Project.System().OS() != "linux"
}

// last returns the last flag that has one of the roles, or the zero Use.
func (t tool) last(roles ...allowlist.Role) allowlist.Use {
	for _, use := range slices.Backward(t.call.Flags) {
		if slices.Contains(roles, use.Role) {
			return use
		}
	}
	return allowlist.Use{}
}

// value returns the value of the last flag that has one of the roles, if there is one.
func (t tool) value(roles ...allowlist.Role) (allowlist.Arg, bool) {
	value := t.last(roles...).Value
	return value.Arg, value.Kind != allowlist.None
}

// text is value for one that the effects depend on, with what the program takes if there is none.
func (t tool) text(fallback string, roles ...allowlist.Role) string {
	value, given := t.value(roles...)
	if !given {
		return fallback
	}
	t.needKnown(value)
	return value.Text
}

// needKnown records a doubt if the effects depend on a word that is not known.
func (t tool) needKnown(word allowlist.Arg) {
	if word.Unknown {
		t.step.Doubt(word.Span, "what %s changes depends on this word, which is not known until the command runs", t.call.Name)
	}
}

func (t tool) operands() []allowlist.Arg {
	return words(t.call.Operands)
}

// existingStrays returns the files that a BSD program would find among the flags after an operand.
func (t tool) existingStrays() []allowlist.Arg {
	return slices.DeleteFunc(words(t.call.Stray), func(word allowlist.Arg) bool { return word.Text == "" || !t.step.Entry(word).Exists })
}

func words(values []allowlist.Value) []allowlist.Arg {
	all := make([]allowlist.Arg, len(values))
	for i, value := range values {
		all[i] = value.Arg
	}
	return all
}

// leave records that the program leaves a place alone because of what is there now.
func (t tool) leave(place effect.Place) {
	t.step.Read(place, effect.Lists)
	t.step.RelyOnOpening(place.Word)
}
