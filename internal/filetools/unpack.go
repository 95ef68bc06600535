package filetools

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/archive"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

const (
	// maxMembers bounds the files of an archive or a folder that get an effect each.
	maxMembers = 2000

	wildcards = "*?[\\"
)

// An unpacking is one archive on its way into one folder.
type unpacking struct {
	tool
	archive effect.Place
	list    func(file *os.File, limit int) ([]archive.Member, bool)
	folder  allowlist.Arg
	chosen  []allowlist.Arg // the members that are asked for; none means all
	strip   int
}

// record records each member or, if they cannot be told, the whole folder.
func (u unpacking) record() {
	members, known := u.members()
	switch {
	case u.call.Has(program.Prints):
		u.checkPrinted(members, known)
	case known:
		for _, member := range members {
			u.unpack(member)
		}
	default:
		folder := u.step.Follow(u.folder)
		u.step.Write(folder, effect.Unpacks)
		u.checkNoLinks(folder)
	}
}

func (u unpacking) members() ([]archive.Member, bool) {
	file := u.open(u.archive)
	if file == nil {
		return nil, false
	}
	defer file.Close()
	members, known := u.list(file, maxMembers)
	members = slices.DeleteFunc(members, func(member archive.Member) bool { return !u.isChosen(member.Name) })
	// What lies below a link that the archive itself brings may land anywhere.
	for _, link := range members {
		if link.Link && slices.ContainsFunc(members, func(other archive.Member) bool {
			return strings.HasPrefix(strings.ToLower(u.nameOf(other)), strings.ToLower(u.nameOf(link))+"/")
		}) && u.nameOf(link) != "" {
			u.step.Doubt(u.archive.Word.Span, "the archive has files below its link %s", link.Name)
			return nil, false
		}
	}
	return members, known && !u.step.Guess
}

// isChosen reports whether the operands may ask for a member. A pattern is taken to match everything.
func (u unpacking) isChosen(name string) bool {
	return len(u.chosen) == 0 || slices.ContainsFunc(u.chosen, func(word allowlist.Arg) bool {
		return word.Unknown || strings.ContainsAny(word.Text, wildcards) || world.Within(path.Join("/", word.Text), path.Join("/", name))
	})
}

// nameOf returns a member's path below the folder, or "" if it is skipped.
func (u unpacking) nameOf(member archive.Member) string {
	name := withoutFolders(member.Name, u.strip)
	switch {
	case name == "", u.call.Has(program.DropsFolders) && member.Mode.IsDir():
		return ""
	case u.call.Has(program.DropsFolders):
		return path.Base(name)
	}
	return path.Clean(name)
}

func (u unpacking) unpack(member archive.Member) {
	name := u.nameOf(member)
	if name == "" {
		return
	}
	word := effect.Within(u.folder, name)
	u.makeParents(word)
	place := u.step.Entry(word)
	switch {
	case member.Mode.IsDir():
		u.unpackFolder(place, member.Mode)
	case u.keeps(place):
		return
	case member.Link:
		u.step.Write(place, effect.Links)
	default:
		u.replaceMember(place)
	}
	if member.Mode&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
		u.step.Write(place, effect.Privileges)
	}
}

func (u unpacking) replaceMember(place effect.Place) {
	if !isLink(place) {
		u.step.Write(place, effect.Replaces)
		return
	}
	if u.step.Write(place, effect.Unpacks); u.call.Has(program.Overwrites, program.FollowsAll) {
		u.step.Write(u.step.Follow(place.Word), effect.Replaces)
	}
}

func (u unpacking) unpackFolder(place effect.Place, mode fs.FileMode) {
	switch {
	case isLink(place): // some put a folder in its place, and some go through it
		u.step.Write(place, effect.Unpacks)
		u.step.Doubt(place.Word.Span, "%s is a link, where the archive has a folder", place.Word.Text)
	case place.IsFolder() != world.Yes && isThere(place):
		u.step.Write(place, effect.Unpacks)
	case place.IsFolder() != world.Yes:
		u.step.Write(place, effect.MakesFolder)
	case place.Mode.Perm() != mode.Perm() && u.call.Behavior.Model == program.Tar:
		u.step.Write(place, effect.Touches)
	}
}

// checkPrinted records the secrets among the members that are printed.
func (u unpacking) checkPrinted(members []archive.Member, known bool) {
	at := u.last(program.Prints).Span
	if !known {
		u.step.Doubt(at, "%s would print members of an archive, which may be secrets", u.call.Name)
	}
	for _, member := range members {
		if !member.Mode.IsDir() && u.step.Line().Project.IsSecretFile(path.Join(u.step.Dir, member.Name)) {
			u.step.Object(reason.SecretFile.At(at, "%s would print the secret %s", u.call.Name, member.Name))
		}
	}
}
