package stream

import "github.com/rocheck/rocheck/internal/effect"

// An Input is a command's standard input.
type Input struct {
	Piped    bool    // it is certainly a pipe or a file
	Empty    bool    // it certainly holds nothing
	Content  Printer // nil if nothing is known
	Line     *Line   // set in the condition of a loop that is judged line by line
	Replaces *Input  // the input that a pipe or a redirection replaced with this one
	Origin   effect.Stdin

	whole       *Input // the input that this is a share of, if any; see Shared
	reads       int    // how many commands may have read from it, or from a share of it
	hiddenReads int    // the same, for commands that are followed only for their effects
}

// A Line is what the next `read` gets, provided that it splits its input at Separator.
type Line struct {
	Text        string
	Separator   byte
	Placeholder bool // the list is empty, and Text is the [Placeholder]
}

// Shared returns a share of the input, for one of several commands that read it. The share's content is unknown,
// because another command may have consumed any part of it. What remains of "./etc/passwd" could be "/etc/passwd".
func (in *Input) Shared() *Input {
	if in.whole != nil && in.Line == nil {
		return in
	}
	origin := in.Origin
	origin.Known = false
	return &Input{Piped: in.Piped, Origin: origin, whole: in.Source()}
}

// ForBackground returns the input of a background job, which is either this one or /dev/null.
func (in *Input) ForBackground() *Input {
	return &Input{whole: in.Source()}
}

// Copy returns an input that can be read without changing this one.
func (in *Input) Copy() *Input {
	return &Input{Piped: in.Piped, Content: in.Content, Origin: in.Origin, reads: in.Readers() + in.HiddenReaders()}
}

// Source returns the input that this is a share of, or else itself.
func (in *Input) Source() *Input {
	if in.whole != nil {
		return in.whole
	}
	return in
}

// MarkRead notes that a command may read from the input.
func (in *Input) MarkRead() { in.Source().reads++ }

// Readers returns how many commands may have read from it.
func (in *Input) Readers() int { return in.Source().reads }

// MarkHiddenRead is MarkRead for a command that the verdict does not follow.
func (in *Input) MarkHiddenRead() { in.Source().hiddenReads++ }

// HiddenReaders returns how many commands of the kind that MarkHiddenRead notes may have read from it.
func (in *Input) HiddenReaders() int { return in.Source().hiddenReads }

// Take returns the content to a command that reads all of it.
func (in *Input) Take() Output {
	if in.Content == nil || in.Readers() > 0 {
		in.MarkRead()
		return Output{}
	}
	return in.Content()
}

// ByLine returns an input for each path that in may list, or nil if it is not a listing.
func (in *Input) ByLine() []*Input {
	if in.Content == nil || in.Readers() > 0 {
		return nil
	}
	content := in.Content().AsListing()
	if !content.Listing {
		return nil
	}
	names, _ := content.Records(content.Separator)
	empty := len(names) == 0
	if empty {
		names = []string{Placeholder}
	}
	lines := make([]*Input, len(names))
	for i, name := range names {
		lines[i] = &Input{Piped: in.Piped, whole: in, Line: &Line{Text: name, Separator: content.Separator, Placeholder: empty}}
	}
	return lines
}
