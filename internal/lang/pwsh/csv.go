package pwsh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A table that starts with a line such as "#TYPE System.Diagnostics.Process" gives its
// rows the properties of that type. Some of those are scripts, which open what a row names.

// plainEncodings are those in which that line appears as ASCII bytes, perhaps with zeros between them.
const plainEncodings = "ascii ansi default oem utf8 utf-8 utf8BOM utf8NoBOM unicode bigendianunicode utf32"

func typedRows(at reason.Span) reason.Finding {
	return reason.UnknownValue.At(at, "this table may start with #TYPE, which gives its rows the code of another type")
}

func (r *runner) checkCSVText(c *call) {
	if !c.in.known || c.in.shape != data || slices.ContainsFunc(c.in.texts, func(line string) bool { return strings.Contains(text.FoldCase(line), "#type") }) {
		r.Report(typedRows(c.word.Span).WithHint("read a file with Import-Csv"))
	}
}

// checkCSVFile looks for such a line at the start of a file. The caller has checked that the file may be read.
func (s site) checkCSVFile(word allowlist.Arg) {
	if encoding, _ := s.single("Encoding"); s.has("Encoding") && !isOneOfAnyCase(encoding, plainEncodings) {
		s.Report(typedRows(word.Span))
	}
	target, err := s.Project.Resolve(s.Dir, word.Text)
	if err != nil || !target.Exists || !target.Mode.IsRegular() {
		return
	}
	const enough = 32                                             // for the word in UTF-32, after a byte order mark
	start, _ := s.Project.System().ReadStart(target.Path, enough) // what cannot be read here, the cmdlet cannot read either
	if strings.Contains(text.FoldCase(strings.ReplaceAll(string(start), "\x00", "")), "#type") {
		s.Report(typedRows(word.Span))
	}
}
