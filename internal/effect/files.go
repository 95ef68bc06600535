package effect

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file has the methods with which models record what happens to files.

// Read records that the step reads a place.
func (s *Step) Read(place Place, manner Manner) {
	if place.stream {
		return
	}
	e := s.effectOn(place, Read, manner)
	s.confirmSecret(&e, place)
	s.judgeByOrigin(&e, place)
	e.Source, e.Guess = place.Origin, manner == Mentions
	if e.Folder && (manner == Searches || manner == Gathers) {
		s.RelyOnTree(place)
	}
	s.Add(e)
}

// Mention records that a word may name a file, and is given to a program that could do anything with it. gathers says
// that the program is known to read whole folders.
func (s *Step) Mention(word allowlist.Arg, gathers bool) {
	switch place := (search{step: s}).word(word, false); {
	case place.Path == "", !place.Exists && strings.ContainsAny(word.Text, " \n("), word.Text == "/dev/null":
	case gathers && place.IsFolder() != world.No:
		s.Read(place, Gathers)
	default:
		s.Read(place, Mentions)
	}
}

// Write records that the step writes a place. For a copy, a move or a link, use [Step.Bring].
func (s *Step) Write(place Place, manner Manner) {
	if place.stream {
		s.writeStream(place.Word, manner)
	} else {
		s.Add(s.effectOn(place, Write, manner))
	}
}

// writeStream handles a write to a stream such as /dev/stdout. It records a doubt if the write does more than pass
// output on. Naming a stream opens the file behind it anew, which can truncate a file that the shell is appending to.
func (s *Step) writeStream(stream allowlist.Arg, manner Manner) {
	sends := manner == Replaces || manner == Appends || manner == Copies
	if !sends || stream.Text == "/dev/stdin" || stream.Text != "/dev/null" && s.Appending && manner != Appends {
		s.Doubt(stream.Span, "this may change the file that %s stands for", stream.Text)
	}
}

// Bring records that the step copies or moves source to a place, or makes the place a link to source. It
// records nothing about source itself.
func (s *Step) Bring(place Place, manner Manner, source Place) {
	if place.stream {
		s.writeStream(place.Word, manner)
		return
	}
	e := s.effectOn(place, Write, manner)
	e.Source, e.Folder = source.Path, e.Folder || manner != Links && source.IsFolder() != world.No
	if source.Path == "" && !source.stream && manner != Links {
		e.Manner = Unpacks
	}
	if s.collides(e) {
		s.Doubt(place.Word.Span, "several sources would be put into %s, and one may be written through a link that another brings", place.Word.Text)
	}
	s.Add(e)
}

// collides reports whether the step has already put a folder or a link from a different source in the same place.
func (s *Step) collides(brought Effect) bool {
	return slices.ContainsFunc(s.line.changes.of(brought.Target), func(i int) bool {
		earlier := &s.line.Effects[i]
		return s.line.spend(1) && earlier.Step == s && brought.Manner == Copies && earlier.Source != brought.Source &&
			earlier.brings() && (earlier.Folder || earlier.Manner == Links)
	})
}

// Delete records that the step deletes a place, and all below it.
func (s *Step) Delete(place Place) {
	s.Add(s.effectOn(place, Delete, 0))
}

// Unlink records that the step deletes a place, unless that is a folder with something in it.
func (s *Step) Unlink(place Place) {
	if place.IsFolder() == world.No {
		s.Delete(place)
	} else {
		s.Add(s.effectOn(place, Delete, Unlinks))
	}
}

// Values records the effects that follow from the kinds of a call's values. A program with no model has no other effects.
func (s *Step) Values(call *allowlist.Call) {
	for _, value := range call.Values() {
		s.Value(call, value)
	}
}

// Value records the effect that follows from the kind of one value.
func (s *Step) Value(call *allowlist.Call, value allowlist.Value) {
	switch value.Kind {
	case allowlist.Path:
		s.Read(s.Follow(value.Arg), Lists)
	case allowlist.Folder:
		if place := s.Follow(value.Arg); place.IsFolder() != world.No {
			s.Read(place, Lists)
		}
	case allowlist.File, allowlist.Tree:
		place := s.Follow(value.Arg)
		switch {
		case value.Text == "-" && !place.Exists:
		case value.Kind == allowlist.File || place.IsFolder() == world.No:
			s.Read(place, Opens)
		case s.Reader:
			s.Read(place, Searches)
		default:
			s.Read(place, Gathers)
		}
	case allowlist.Output:
		if call.Behavior.Does.Has(program.Appends) {
			s.Write(s.Follow(value.Arg), Appends)
		} else {
			s.Write(s.Follow(value.Arg), Replaces)
		}
	case program.TouchedFile:
		s.Write(s.Follow(value.Arg), Touches)
	case program.RemovedFile:
		s.Delete(s.Entry(value.Arg))
	}
}

func (s *Step) effectOn(place Place, op Op, manner Manner) Effect {
	e := Effect{
		Op: op, Manner: manner, Target: place.Path, Word: place.Word,
		Exists: place.Exists, Folder: place.IsFolder() != world.No, Received: place.Origin != "",
	}
	project := s.line.Project
	if word := place.Word; place.Path == "" {
		if e.Secret = !word.Unknown && project.IsSecret(world.Locate(s.Dir, word.Text)); e.Secret {
			e.Finding = reason.SecretFile.At(word.Span, "%s is a secret", word.Text)
		}
		return e
	}
	findings := place.check(project, s.Dir, op, manner)
	if findings != nil {
		e.Finding = findings[0]
	}
	// For some secrets, "outside the project" is the first finding.
	e.Secret, e.Outside = slices.ContainsFunc(findings, IsAboutSecret), !project.Contains(place.Path)
	if op != Read {
		e.Outside = !project.InRoot(place.Path)
	}
	if e.Folder && manner != Lists && manner != MakesFolder {
		e.Received = e.Received || s.anyChange(func(change Effect) bool {
			return change.brings() && world.Within(place.Path, change.Target)
		}, s.line.changes.near(place.Path)...)
	}
	return e
}
