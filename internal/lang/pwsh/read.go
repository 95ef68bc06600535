package pwsh

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// read judges a cmdlet that looks at files, and returns its output.
func (s site) read() value {
	if s.job == lists {
		return s.childItems()
	}
	if !s.has("Path", "LiteralPath", "InputObject") && !s.in.piped {
		s.Report(reason.BadArgument.At(s.span, "%s names no file, so it would prompt for one", s.name))
	}
	s.checkFilter()
	words := s.named()
	for _, word := range words {
		if !s.Advance() {
			break
		}
		switch s.job {
		case opens, hashes, searches:
			s.open(word)
		case importsCSV:
			if s.open(word) {
				s.checkCSVFile(word)
			}
		default:
			s.look(word)
		}
	}
	switch s.job {
	case searches:
		return value{shape: objects}
	case getsItem:
		return s.found(words, files)
	case resolves:
		if s.has("Relative") {
			return anyData()
		}
		return s.found(words, objects)
	}
	return anyData()
}

// open judges a file whose contents are read. If the word names a folder, only its name is judged, since nothing is read from it.
func (s site) open(word allowlist.Arg) bool {
	if target, err := s.Project.Resolve(s.Dir, word.Text); err == nil && target.Mode.IsDir() && !word.Unknown {
		return s.look(word)
	}
	return s.CheckPath(word, s.Dir, effect.Opens)
}

// look judges a path of which only the name and the attributes are used. If a wildcard matched the name, it does not
// count as a secret, just as it would not in a listing.
func (s site) look(word allowlist.Arg) bool {
	if word.Loose && !word.Unknown {
		return s.Report(s.Project.CheckInside(s.Dir, word.Text, word.Span)...)
	}
	return s.CheckPath(word, s.Dir, effect.Lists)
}

// found returns the objects for some paths.
func (s site) found(words []allowlist.Arg, kind shape) value {
	v := value{shape: kind, known: len(words) <= maxTexts, count: some}
	for _, word := range words {
		// PowerShell reads a backslash in a name as a separator, but not everywhere.
		v.known = v.known && !word.Unknown && !strings.Contains(word.Text, `\`)
		v.texts = append(v.texts, s.fullName(path.Clean(world.Locate(s.PWD, word.Text))))
	}
	if !v.known {
		return v.forget()
	}
	return v
}
