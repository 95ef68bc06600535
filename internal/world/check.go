package world

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/rocheck/rocheck/reason"
)

// Check judges a path that a command names, whether or not it exists.
// /dev/null and /dev/stdin pass.
func (p *Project) Check(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, true)
}

// CheckInside is Check for a path that is only listed, and so may be a secret.
func (p *Project) CheckInside(dir, name string, at reason.Span) []reason.Finding {
	return p.check(dir, name, at, false)
}

func (p *Project) check(dir, name string, at reason.Span, secrets bool) []reason.Finding {
	if name == "/dev/null" || name == "/dev/stdin" {
		return nil
	}
	name = cmp.Or(name, ".") // how a message names the working folder
	typed := path.Clean(name)
	if !path.IsAbs(name) {
		typed = path.Join(dir, name)
	}
	way, err := p.follow(dir, name)
	if errors.Is(err, errPerProcess) {
		way = route{Target: Target{Path: typed}}
	} else if err != nil {
		return []reason.Finding{reason.UnresolvedPath.At(at, "cannot tell where %s leads: %v", name, err)}
	}
	var secret []reason.Finding
	rank := noSecret
	if secrets {
		secret, rank = p.secretOn(way, typed, name, at)
	}
	if err == nil && (rank == firstSecret || p.Contains(way.Path)) {
		return secret
	}
	outside := p.outside(way, typed, name, at)
	if err == nil && secret == nil {
		outside = p.withOffer(outside, way.Path)
	}
	return append([]reason.Finding{outside}, secret...)
}

// secretOn reports the secret of the highest rank among the name, its links and their target.
func (p *Project) secretOn(way route, typed, name string, at reason.Span) (found []reason.Finding, rank secretRank) {
	folder := way.Mode.IsDir()
	if rank = p.rank(typed, folder); rank != noSecret {
		found = []reason.Finding{reason.SecretFile.At(at, "%s is a secret", name)}
	}
	if typed == way.Path && way.links == nil {
		return found, rank
	}
	for _, step := range append(way.links, hop{path: way.Path, last: true}) {
		if next := p.rank(step.path, folder || !step.last); next > rank {
			found, rank = []reason.Finding{reason.SecretFile.At(at, "%s leads to the secret %s", name, p.relative(step.path))}, next
		}
	}
	return found, rank
}

// outside tells a name that plainly points away from one that a link carries off.
func (p *Project) outside(way route, typed, name string, at reason.Span) reason.Finding {
	if typed != way.Path && slices.ContainsFunc(way.links, func(link hop) bool { return p.Contains(link.path) }) {
		return reason.LinkOutside.At(at, "%s follows a link out of the project, to %s", name, way.Path)
	}
	return reason.OutsideProject.At(at, "%s is outside the project", name)
}

// withOffer names the pack, if any, that would make a real path readable.
func (p *Project) withOffer(finding reason.Finding, name string) reason.Finding {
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
