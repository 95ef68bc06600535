package filetools

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/sed"
)

// sed is the model of sed.
func (t tool) sed() {
	suffix, operands := t.sedSuffix()
	var scripts []allowlist.Value
	for _, use := range t.call.Uses(allowlist.GivesFirstOperand) {
		scripts = append(scripts, use.Value)
	}
	if scripts == nil && len(operands) > 0 {
		t.needOne(operands[0])
		scripts, operands = []allowlist.Value{{Arg: operands[0]}}, operands[1:]
	}
	manner := effect.Substitutes
	for _, script := range scripts {
		if !t.sedScript(script) || t.call.Has(program.PrintsLess) || t.step.Guess {
			manner = effect.Edits
		}
	}
	for _, word := range append(operands, t.existingStrays()...) {
		if !t.call.Has(program.InPlace) {
			t.input(word)
			continue
		}
		place := t.step.Follow(word)
		if t.step.Read(place, effect.Opens); !t.call.Has(program.ChangesTarget) {
			place = t.step.Entry(word)
		} else if place.Path != "" {
			place.Word.Text = place.Path // the backup lies beside it
		}
		t.backUpAs(place, suffix)
		t.edit(place, manner)
	}
}

// edit records that a program puts a changed copy in a file's place. A link becomes an ordinary file.
func (t tool) edit(place effect.Place, manner effect.Manner) {
	if isLink(place) {
		t.step.Bring(place, effect.Copies, t.step.Follow(place.Word))
	} else {
		t.step.Write(place, manner)
	}
}

// sedSuffix returns what ends the names of backups, and the operands that remain.
// GNU's -i has its suffix attached, and BSD's takes the next word.
func (t tool) sedSuffix() (suffix string, operands []allowlist.Arg) {
	operands = t.operands()
	flag := t.last(program.InPlace)
	suffix = t.text("", program.InPlace)
	if flag.Name == "-i" && flag.Value.Kind == allowlist.None && len(operands) > 0 {
		first, hasScript := operands[0], t.call.Has(allowlist.GivesFirstOperand)
		between := slices.IndexFunc(t.call.Flags, func(use allowlist.Use) bool {
			return flag.Span.Start < use.Span.Start && use.Span.Start < first.Span.Start
		})
		switch {
		case between >= 0 && t.onBSD():
			suffix = t.call.Flags[between].Word
		case between >= 0, first.Span.Start < flag.Span.Start, first.Unknown, first.Loose:
		// No script begins with a full stop. After -e, GNU's sed takes the word for a file.
		case first.Text == "", strings.HasPrefix(first.Text, ".") && !strings.Contains(first.Text, "/"):
			if suffix = first.Text; !hasScript || suffix == "" || !t.step.Entry(first).Exists {
				operands = operands[1:]
			}
		case t.onBSD():
			t.checkShiftedScript(operands[1:], hasScript)
		}
	}
	if strings.ContainsAny(suffix, "*/") {
		t.step.Doubt(flag.Span, "versions of %s differ on where this puts a backup", t.call.Name)
		return "", operands
	}
	return suffix, operands
}

// checkShiftedScript records a doubt if BSD's sed would go on after it has taken the first operand for a suffix.
func (t tool) checkShiftedScript(rest []allowlist.Arg, hasScript bool) {
	if len(rest) == 0 {
		return
	}
	if _, findings := sed.Describe(rest[0].Text, rest[0].Span); findings == nil || hasScript {
		t.step.Doubt(rest[0].Span, "BSD's sed takes the word after -i for a suffix, and GNU's does not")
	}
}

// sedScript records the files that a script names, and reports whether it has only s commands.
func (t tool) sedScript(value allowlist.Value) bool {
	text, known := value.Text, !value.Unknown
	if value.Kind == allowlist.File {
		text, known = t.inputText(value.Arg)
	}
	if !known {
		t.step.Doubt(value.Span, "the script of %s is not known until the command runs", t.call.Name)
		return false
	}
	script, findings := sed.Describe(text, value.Span)
	t.step.Object(findings...)
	for _, name := range script.Reads {
		t.step.Read(t.step.Follow(respelt(value.Arg, name)), effect.Opens)
	}
	for _, name := range script.Writes {
		t.step.Write(t.step.Follow(respelt(value.Arg, name)), effect.Replaces)
	}
	return script.OnlySubstitutes
}
