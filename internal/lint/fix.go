package lint

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// A Repair is what [Result.Fix] did to one file.
type Repair struct {
	File, Backup string
	Removed      []string // the rules, as findings have them
}

// Fixable reports whether [Result.Fix] would remove the finding's rule.
func (f Finding) Fixable() bool {
	return f.removable != nil && f.removable.Removable()
}

// Fix removes the allow rules that are dead, or that the policy covers. Beside an error it returns the repairs so far.
func (r *Result) Fix() ([]Repair, error) {
	const backupSuffix = ".rocheck.bak"
	var repairs []Repair
	for _, s := range r.sources {
		repair := Repair{File: s.name, Backup: s.name + backupSuffix}
		var unwanted []*rules.Rule
		for _, finding := range r.Findings {
			if finding.File == s.name && finding.Fixable() {
				unwanted, repair.Removed = append(unwanted, finding.removable), append(repair.Removed, finding.Rule)
			}
		}
		if unwanted == nil {
			continue
		}
		if err := s.rewrite(unwanted, s.Path+backupSuffix); err != nil {
			return repairs, fmt.Errorf("cannot fix %s: %w", s.name, err)
		}
		repairs = append(repairs, repair)
	}
	return repairs, nil
}

// rewrite changes the file behind any link, unless the agent has saved it anew meanwhile.
func (s *source) rewrite(unwanted []*rules.Rule, backup string) error {
	content, err := s.Without(unwanted)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(s.Path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if now, err := files.Read(target, jsonread.MaxSettings); err != nil || !bytes.Equal(now, s.content) {
		return fmt.Errorf("%s has changed since it was read: run the command again", target)
	}
	if err := files.Replace(backup, s.content, info.Mode().Perm()); err != nil {
		return err
	}
	return files.Replace(target, content, info.Mode().Perm())
}
