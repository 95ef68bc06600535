package allowlist_test

import (
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
)

func TestEveryFormCanBeReached(t *testing.T) {
	for _, entry := range allowlist.Others() {
		for _, form := range entry.Behavior.Forms {
			argv := []allowlist.Arg{{Text: entry.Names()[0]}}
			for _, word := range form.Example() {
				argv = append(argv, allowlist.Arg{Text: word})
			}
			harms := form.Harm > program.Fetches
			if got := forms.Find(entry.Behavior.Forms, argv); !got.Found || harms && got.Form != form {
				t.Errorf("%s: the example %q of %q fits %q", entry.Name, form.Example(), form.Words, got.Words)
			}
			if harms && form.Harm != program.PrintsEnvironment && form.Does == "" {
				t.Errorf("%s: %q does not say what it does", entry.Name, form.Words)
			}
		}
	}
}

func TestNoEntryHidesAnother(t *testing.T) {
	for _, entry := range allowlist.Others() {
		for _, name := range entry.Names() {
			if found := catalogue.Known(name); found.Name != entry.Name {
				t.Errorf("%s is in both %q and %q", name, found.Name, entry.Name)
			}
		}
	}
}
