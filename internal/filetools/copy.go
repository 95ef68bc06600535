package filetools

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// maxMerged bounds the files of one copy that are compared with those at its destination.
const maxMerged = 2000

// A copier follows one call of cp.
type copier struct {
	tool
	descends bool
	follows  allowlist.Role // which links among the sources
	budget   int
}

// copy is the model of cp.
func (t tool) copy() {
	c := copier{tool: t, descends: t.call.Has(program.Descends, program.DescendsOld, program.Mirrors) || t.step.Guess, budget: maxMerged}
	c.follows = c.linksFollowed()
	sources, to := t.sourcesAndDestination()
	for _, word := range sources {
		source := c.source(word, c.follows != program.FollowsNone)
		if source.IsFolder() == world.Yes && !c.descends {
			t.leave(source)
			continue
		}
		if t.readWhole(source); c.descends && c.follows == program.FollowsAll {
			t.readThroughLinks(source)
		}
		for _, name := range c.names(source, to) {
			c.copyTo(source, name)
		}
	}
}

func (c *copier) linksFollowed() allowlist.Role {
	switch role := c.last(program.FollowsNone, program.FollowsNamed, program.FollowsAll, program.Mirrors).Role; {
	case role == program.Mirrors:
		return program.FollowsNone
	case role != "":
		return role
	case !c.descends, c.call.Has(program.LinksHard), c.call.Has(program.DescendsOld) && c.onBSD():
		return program.FollowsAll
	}
	return program.FollowsNone
}

func (c *copier) source(word allowlist.Arg, follow bool) effect.Place {
	if follow {
		return c.step.Follow(word)
	}
	return c.step.Entry(word)
}

// names returns the names that the copy of a source may get.
func (c *copier) names(source effect.Place, to destination) []allowlist.Arg {
	word := source.Word
	if c.call.Has(program.KeepsPath) {
		name := to.inside(word, trimmed(word).Text)
		c.makeParents(name)
		return []allowlist.Arg{name}
	}
	names := to.names(word, source.IsFolder())
	if strings.HasSuffix(word.Text, "/") && to.into == world.Yes && source.IsFolder() != world.No {
		names = append(names, to.word) // BSD's cp copies what is in the folder
	}
	return names
}

func (c *copier) copyTo(source effect.Place, name allowlist.Arg) {
	entry := c.step.Entry(name)
	if source.IsFolder() != world.No {
		c.copyFolder(source, c.step.Follow(name))
	}
	if source.IsFolder() == world.Yes || c.keeps(entry) {
		return
	}
	c.backUp(entry)
	if isLink(source) || c.call.Has(program.LinksHard, program.LinksSoft) {
		c.step.Bring(entry, effect.Links, source)
		return
	}
	place := entry
	if !c.call.Has(program.ClearsWay) {
		place = c.step.Follow(name)
	}
	c.step.Bring(place, effect.Copies, source)
	if isLink(entry) && c.call.Has(program.Overwrites, program.BacksUp, program.BackupSuffix, program.SuffixInGNU) {
		c.step.Bring(entry, effect.Copies, source)
	}
	if source.Mode&specialBits != 0 && c.call.Has(program.KeepsMode, program.Mirrors) {
		c.step.Write(place, effect.Privileges)
	}
}

// copyFolder records a new folder as a whole. Into one that exists, it copies name by name,
// since the other files there stay and a link there is written through.
func (c *copier) copyFolder(source, place effect.Place) {
	names, known := []string(nil), true
	if place.IsFolder() != world.No {
		names, known = c.step.Names(source)
		c.budget -= len(names)
		if known = known && c.budget >= 0; !known {
			names = nil
			c.checkNoLinks(place)
		}
	}
	switch {
	case known && place.IsFolder() == world.Yes:
		c.step.RelyOnKind(place) // or else cp makes it anew
		if source.Mode != place.Mode && c.call.Has(program.KeepsMode, program.Mirrors) {
			c.step.Write(place, effect.Touches)
		}
	case c.call.Has(program.LinksHard, program.LinksSoft):
		c.step.Bring(place, effect.Links, source)
	default:
		c.step.Bring(place, effect.Copies, source)
	}
	for _, name := range names {
		c.copyTo(c.source(effect.Within(source.Word, name), c.follows == program.FollowsAll), effect.Within(place.Word, name))
	}
}

// checkNoLinks records a doubt if files of unknown names go into a folder where a link may lead them elsewhere.
func (t tool) checkNoLinks(folder effect.Place) {
	if folder.Path == "" {
		return
	}
	t.step.RelyOnTree(folder)
	if contents := t.step.Line().Contents(folder.Path); contents.Special || contents.Partial {
		t.step.Doubt(folder.Word.Span, "%s may write through a link below %s", t.call.Name, folder.Word.Text)
	}
}
