package launch

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// checkTreeSteps judges words as busybox's tree reads them. That version has no flags. After it lists a folder, it
// changes to that folder's parent, and looks for the next word there.
func (w *Walk) checkTreeSteps(words []allowlist.Arg, start string) {
	type stand struct {
		dir  string
		next int // the first word that may be looked for in dir
	}
	stands := []stand{{start, 0}}
	for k := 0; k < len(stands) && !w.Exhausted(); k++ {
		for i := stands[k].next; i < len(words); i++ {
			word := words[i]
			target, err := w.Project.Resolve(stands[k].dir, word.Text)
			if err != nil || !target.Mode.IsDir() || word.Text == "" {
				continue
			}
			if !w.Project.Contains(target.Path) {
				w.Report(reason.OutsideProject.At(word.Span, "busybox's tree would take %s for %s, outside the project", word.Text, target.Path))
				return
			}
			after := stand{path.Dir(target.Path), i + 1}
			if word.Loose {
				after.next = 0
			}
			if !slices.ContainsFunc(stands, func(s stand) bool { return s.dir == after.dir && s.next <= after.next }) {
				stands = append(stands, after)
			}
		}
	}
}
