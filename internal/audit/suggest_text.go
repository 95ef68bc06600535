package audit

import (
	"fmt"
	"io"
	"slices"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/text"
)

// printSuggestion writes a block of policy for each file, which can be pasted there.
func (r Report) printSuggestion(w io.Writer) {
	s := r.Suggestion
	if len(s.Entries) == 0 {
		fmt.Fprintln(w, "\nThere is no pack, task or grant to suggest.")
		return
	}
	fmt.Fprintf(w, "\nThe entries below would let a further %s pass, which makes %d (%d%%).\n", s.Saved, r.WouldAllow+s.Calls, 100*(r.WouldAllow+s.Calls)/r.Calls)
	var files []string
	byFile := map[string][]policyedit.Entry{}
	for _, entry := range s.Entries {
		if byFile[entry.File] == nil {
			files = append(files, entry.File)
		}
		byFile[entry.File] = append(byFile[entry.File], policyedit.Entry{Key: entry.Key, Value: entry.Value, Note: entry.String()})
	}
	for _, file := range files {
		switch {
		case file == "":
			fmt.Fprintln(w, "\n# For projects that are gone or unknown:")
		case byFile[file][0].Origin() == policy.Project:
			fmt.Fprintf(w, "\n# In %s, and then run 'rocheck trust' there:\n", text.Visible(file))
		default:
			fmt.Fprintf(w, "\n# In %s:\n", text.Visible(file))
		}
		fmt.Fprint(w, policyedit.Lists(byFile[file]))
	}
	if slices.ContainsFunc(s.Entries, func(entry SuggestedEntry) bool { return entry.Key == policyedit.Tasks }) {
		fmt.Fprintln(w, "\nA task trusts all that the project's code does when it runs, so add only those that you know.")
	}
}

func (s Saved) String() string {
	counts := text.Counted(s.Calls, "call")
	switch {
	case s.Refused > 0:
		return fmt.Sprintf("%s (%s, %d refused)", counts, text.Counted(s.Prompts, "recorded prompt"), s.Refused)
	case s.Unrecorded < s.Calls:
		return fmt.Sprintf("%s (%s)", counts, text.Counted(s.Prompts, "recorded prompt"))
	}
	return counts
}
