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
	way, err := p.follow(dir, name)
	if errors.Is(err, errPerProcess) {
		return []reason.Finding{reason.OutsideProject.At(at, "%s is outside the project", name)}
	}
	if err != nil {
		return []reason.Finding{reason.UnresolvedPath.At(at, "cannot tell where %s leads: %v", name, err)}
	}
	typed := path.Clean(name)
	if !path.IsAbs(name) {
		typed = path.Join(dir, name)
	}
	if secrets {
		if finding, found := p.secretOn(way, typed, name, at); found {
			return []reason.Finding{finding}
		}
	}
	if !p.Contains(way.Path) {
		return []reason.Finding{p.outside(way, typed, name, at)}
	}
	return nil
}

func (p *Project) secretOn(way route, typed, name string, at reason.Span) (reason.Finding, bool) {
	folder := way.Mode.IsDir()
	if p.isSecret(typed, folder) {
		return reason.SecretFile.At(at, "%s is a secret", name), true
	}
	if typed == way.Path && way.links == nil {
		return reason.Finding{}, false
	}
	for _, step := range append(way.links, hop{path: way.Path, last: true}) {
		if p.isSecret(step.path, folder || !step.last) {
			return reason.SecretFile.At(at, "%s leads to the secret %s", name, p.relative(step.path)), true
		}
	}
	return reason.Finding{}, false
}

// outside tells a name that plainly points away from one that a link carries off.
func (p *Project) outside(way route, typed, name string, at reason.Span) reason.Finding {
	finding := reason.OutsideProject.At(at, "%s is outside the project", name)
	if typed != way.Path && slices.ContainsFunc(way.links, func(link hop) bool { return p.Contains(link.path) }) {
		finding = reason.LinkOutside.At(at, "%s follows a link out of the project, to %s", name, way.Path)
	}
	for _, offer := range p.config.Offers {
		if p.opens(offer.Dir, way.Path) {
			return finding.WithPack(offer.Pack)
		}
	}
	return finding
}

// relative returns a real path from the root, or unchanged if it is not below it.
func (p *Project) relative(name string) string {
	if len(name) > len(p.root) && p.InRoot(name) {
		return name[len(p.root)+1:]
	}
	return name
}
