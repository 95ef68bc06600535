package filetools

import (
	"io/fs"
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
	// maxArchive bounds the size of an archive that is read for its members.
	maxArchive = 8 << 20
	// maxPiped bounds the files of a pipeline that are tried as archives.
	maxPiped = 4

	wildcards = "*?[\\"
)

// An unpacking is one archive on its way into one folder.
type unpacking struct {
	tool
	archive effect.Place
	list    func(data []byte, limit int) ([]archive.Member, bool)
	folder  allowlist.Arg
	chosen  []allowlist.Arg // the members that are asked for; none means all
	strip   int
}

// record records each member or, if they are not known, the whole folder.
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
		u.guessPiped()
	}
}

// guessPiped records the members of an archive that an earlier stage of the pipeline, such as zcat, reads and may hand on.
func (u unpacking) guessPiped() {
	if u.archive.Path != "" {
		return
	}
	wasGuess := u.step.Guess
	defer func() { u.step.Guess = wasGuess }()
	u.step.Guess = true
	for _, file := range pipedFiles(u.step) {
		data, _ := u.step.Line().Project.System().ReadFile(file, maxArchive) // without it, there are no members
		members, _ := u.list(data, maxMembers)
		for _, member := range members {
			if u.isChosen(member.Name) {
				u.unpack(member)
			}
		}
	}
}

// pipedFiles returns the real paths of the ordinary files that the stages before a step open.
func pipedFiles(step *effect.Step) (files []string) {
	line := step.Line()
	for from := step.Stdin.From; from != nil && from.Model != program.Tar; from = from.Stdin.From {
		for _, e := range line.Effects {
			opens := e.Op == effect.Read && e.Manner == effect.Opens && (e.Step == from || e.Step.Kind == effect.Input && e.Word == from.Stdin.File)
			if opens && !e.Secret && line.Project.Size(e.Target) > 0 && len(files) < maxPiped {
				files = append(files, e.Target)
			}
		}
	}
	return files
}

func (u unpacking) members() ([]archive.Member, bool) {
	data, readable := u.contents(u.archive, maxArchive)
	if !readable {
		return nil, false
	}
	members, known := u.list(data, maxMembers)
	members = slices.DeleteFunc(members, func(member archive.Member) bool { return !u.isChosen(member.Name) })
	if link := u.linkOnTheWay(members); link != "" {
		u.step.Doubt(u.archive.Word.Span, "the archive has files below its link %s, which may lead anywhere", link)
		return nil, false
	}
	return members, known && !u.step.Guess
}

// linkOnTheWay returns a link among the members that another member lies below, or "".
func (u unpacking) linkOnTheWay(members []archive.Member) string {
	links := map[string]bool{}
	for _, member := range members {
		if member.Link {
			links[strings.ToLower(u.nameOf(member))] = true
		}
	}
	for _, member := range members {
		for above := path.Dir(u.nameOf(member)); above != "."; above = path.Dir(above) {
			if links[strings.ToLower(above)] {
				return above
			}
		}
	}
	return ""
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
