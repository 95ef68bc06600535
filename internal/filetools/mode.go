package filetools

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

const specialBits = fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// changeMode is the model of chmod.
func (t tool) changeMode() {
	files, special := t.operands(), false
	if like, given := t.value(program.LikeFile); given {
		model := t.step.Follow(like)
		t.step.Read(model, effect.Lists)
		special = model.Mode&specialBits != 0 || model.Changed
	} else if t.call.Has(program.ModeAsFlag) {
		for _, use := range t.call.Uses(program.ModeAsFlag) {
			special = special || maySetSpecialBit(respelt(use.Value.Arg, use.Name+use.Value.Text))
		}
	} else if len(files) > 0 {
		files, special = files[1:], maySetSpecialBit(files[0])
		t.needOne(t.call.Operands[0].Arg)
	}
	t.changeAttributes(files, special)
}

// changeOwner is the model of chown and chgrp.
func (t tool) changeOwner() {
	files := t.operands()
	if like, given := t.value(program.LikeFile); given {
		t.step.Read(t.step.Follow(like), effect.Lists)
	} else if len(files) > 0 {
		t.needOne(files[0])
		files = files[1:]
	}
	t.changeAttributes(files, true)
}

// needOne records a doubt if an operand whose position matters comes from a glob or a list.
func (t tool) needOne(word allowlist.Arg) {
	if word.Loose {
		t.step.Doubt(word.Span, "this may expand to several words or to none, but %s takes exactly one here", t.call.Name)
	}
}

func (t tool) changeAttributes(files []allowlist.Arg, privileges bool) {
	descends := t.call.Has(program.Descends)
	if descends && t.call.Has(program.FollowsAll) {
		t.step.Doubt(t.last(program.FollowsAll).Span, "%s would follow every link that it finds", t.call.Name)
	}
	for _, word := range append(files, t.existingStrays()...) {
		places := []effect.Place{t.named(word)}
		if descends { // whether a link that is named is followed then varies
			places = []effect.Place{t.step.Follow(word), t.step.Entry(word)}
		}
		for _, place := range places {
			if privileges {
				t.step.Write(place, effect.Privileges)
			}
			if descends && place.IsFolder() != world.No {
				t.step.Write(place, effect.TouchesTree)
			} else {
				t.step.Write(place, effect.Touches)
			}
		}
	}
}

// notePrivileges records that the flags give a new file an owner or a special mode bit.
func (t tool) notePrivileges(place effect.Place) {
	if mode, given := t.value(program.SetsMode); given && maySetSpecialBit(mode) || t.call.Has(program.SetsOwner) {
		t.step.Write(place, effect.Privileges)
	}
}

// maySetSpecialBit reports whether a mode may do more than change who reads, writes and executes.
func maySetSpecialBit(mode allowlist.Arg) bool {
	if bits, err := strconv.ParseUint(strings.TrimLeft(mode.Text, "+="), 8, 32); err == nil {
		return mode.Unknown || bits > uint64(fs.ModePerm)
	}
	for clause := range strings.SplitSeq(mode.Text, ",") {
		removes := false
		for _, letter := range strings.TrimLeft(clause, "ugoa") {
			switch {
			case strings.ContainsRune("+-=", letter):
				removes = letter == '-'
			case !strings.ContainsRune("rwxXugo", letter) && (!removes || letter == 'a'): // +a and -a change an access list
				return true
			}
		}
	}
	return mode.Unknown
}
