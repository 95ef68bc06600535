package effect

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file distinguishes a read of a secret from a read of a file that only has a secret's name.

// IsAboutSecret reports whether a finding says that a secret would be read or shown.
func IsAboutSecret(finding reason.Finding) bool {
	info, _ := reason.Lookup(finding.Code)
	return info.Effect == reason.Secret
}

// Check judges a path that is read in this manner.
func (m Manner) Check(project *world.Project, dir string, word allowlist.Arg) []reason.Finding {
	if m == Lists {
		return project.CheckName(dir, word.Text, word.Span)
	}
	return project.CheckRead(dir, word.Text, word.Span)
}

// ObjectToNames is like Object, for findings in which only a secret's name is at stake. It ignores
// findings that are not about a secret.
func (s *Step) ObjectToNames(findings ...reason.Finding) {
	for _, finding := range findings {
		if e := (Effect{Op: Read, Span: finding.Span, Finding: finding, SecretName: true}); IsAboutSecret(finding) && !s.attach(e) {
			s.Add(e)
		}
	}
}

// confirmSecret leaves Secret set on a read only if there is something secret to read.
func (s *Step) confirmSecret(e *Effect, place Place) {
	if !e.Secret || place.Path == "" || place.Changed && e.Manner != Lists {
		return
	}
	precise := place.check(s.line.Project.Precisely(), s.Dir, Read, e.Manner)
	if (place.Exists || s.line.Project.IsListed(place.Path)) && slices.ContainsFunc(precise, IsAboutSecret) {
		return
	}
	e.Secret, e.SecretName = false, true
	if precise != nil && !IsAboutSecret(precise[0]) {
		e.Finding = precise[0]
	}
}

// judgeByOrigin judges a read by the file that an earlier step copies or moves there.
func (s *Step) judgeByOrigin(e *Effect, place Place) {
	if e.Finding.Code != "" || e.Manner == Lists || s.line.secrecy(place.Origin) == world.No {
		return
	}
	e.Finding = reason.SecretFile.At(place.Word.Span, "%s would hold the secret %s by then", place.Word.Text, place.Origin)
	e.Secret = s.line.secrecy(place.Origin) == world.Yes
	e.SecretName = !e.Secret
}

// secrecy returns Yes if a real path holds a secret, or may hold one after the line's changes. It returns Maybe if the
// path only has a secret's name.
func (l *Line) secrecy(file string) world.Answer {
	if file == "" {
		return world.No
	}
	named := l.Project.IsSecret(file)
	writes := func(i int) bool { return l.Effects[i].Op == Write }
	if l.Project.HoldsSecret(file) || named && slices.ContainsFunc(l.changes.of(file), writes) {
		return world.Yes
	}
	return min(world.Maybe, world.Known(named))
}
