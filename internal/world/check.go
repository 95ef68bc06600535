package world

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/reason"
)

// A use is what a command does with a path.
type use uint8

const (
	anyUse     use = iota // it may change the file, or read another version of it
	readsFile             // it reads the file that is there now
	usesName              // it looks at the name and the attributes
	ignoresAll            // even a secret's name does not count
)

// Check judges a path that a command names, whether or not it exists.
// /dev/null and /dev/stdin pass.
func (p *Project) Check(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, anyUse)
}

// CheckRead is Check for a command that only reads the file as it is on the disk.
func (p *Project) CheckRead(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, readsFile)
}

// CheckName is like Check, for a command that does not open the file, such as stat or ls.
func (p *Project) CheckName(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, usesName)
}

// CheckInside is like Check, but only requires the path to be inside the project. It may be a secret.
func (p *Project) CheckInside(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, ignoresAll)
}

func (p *Project) check(dir, name string, at reason.Span, how use) []reason.Finding {
	if name == "/dev/null" || name == "/dev/stdin" {
		return nil
	}
	name = cmp.Or(name, ".") // how a message names the working folder
	typed := path.Clean(Locate(dir, p.Spell(name)))
	way, err := p.follow(dir, name)
	if errors.Is(err, errPerProcess) {
		way = route{Target: Target{Path: typed}}
	} else if err != nil {
		return []reason.Finding{unresolved(name, err, at)}
	}
	var secret []reason.Finding
	rank := noSecret
	if how != ignoresAll {
		secret, rank = p.secretOn(way, typed, name, at, how)
	}
	if secret == nil && (how == anyUse || how == readsFile) {
		if credential := p.credentialIn(way.Path); credential != "" {
			secret = []reason.Finding{reason.SecretFile.At(at, "%s is a secret, since it holds %s", name, credential)}
		}
	}
	if err == nil && (rank == firstSecret || p.Contains(way.Path)) {
		if secret == nil && p.windows {
			return p.doubtOnWindows(dir, name, way, at, how)
		}
		return secret
	}
	outside := p.outside(way, typed, name, at)
	if err == nil && secret == nil {
		outside = p.withOffer(outside, way.Path)
	}
	return append([]reason.Finding{outside}, secret...)
}

// secretOn reports the secret of the highest rank among the name, its links and their target.
func (p *Project) secretOn(way route, typed, name string, at reason.Span, how use) (found []reason.Finding, rank secretRank) {
	rankOf := func(name string, folder bool) secretRank {
		rank := p.rank(name, folder)
		if rank != noSecret && !folder && p.spares(name, way.Path, how) {
			return noSecret
		}
		return rank
	}
	folder := way.Mode.IsDir()
	if rank = rankOf(typed, folder); rank != noSecret {
		found = []reason.Finding{policyrule.Mark(reason.SecretFile.At(at, "%s is a secret", name), "secrets", p.SecretRule(typed))}
	}
	if typed == way.Path && way.links == nil {
		return found, rank
	}
	for _, step := range append(way.links, hop{path: way.Path, last: true}) {
		if next := rankOf(step.path, folder || !step.last); next > rank {
			leads := reason.SecretFile.At(at, "%s leads to the secret %s", name, p.relative(step.path))
			found, rank = []reason.Finding{policyrule.Mark(leads, "secrets", p.SecretRule(step.path))}, next
		}
	}
	return found, rank
}

// outside returns the finding for a path outside the project. Its code says whether the name itself points
// outside, or a link leads there.
func (p *Project) outside(way route, typed, name string, at reason.Span) reason.Finding {
	if typed != way.Path && slices.ContainsFunc(way.links, func(link hop) bool { return p.Contains(link.path) }) {
		return reason.LinkOutside.At(at, "%s follows a link out of the project, to %s", name, way.Path)
	}
	return reason.OutsideProject.At(at, "%s is outside the project", name)
}

// withOffer names the pack, if any, that would make a real path readable.
func (p *Project) withOffer(finding reason.Finding, name string) reason.Finding {
	if pack := p.config.WorkTreesPack; pack != "" && p.workTreesOpen(name) {
		return finding.WithPack(pack)
	}
	for _, offer := range p.config.Offers {
		if p.opens(offer.Dir, name) {
			return finding.WithPack(offer.Pack)
		}
	}
	return finding
}

// relative returns a real path from the root, or unchanged if it is not below it.
func (p *Project) relative(name string) string {
	if rest, _ := p.below(p.root, name); rest != "" {
		return rest[1:]
	}
	return name
}
