package lint

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/reason"
)

// A Repair is what [Result.Fix] did to one file.
type Repair struct {
	File, Backup string
	Removed      []string // the rules, as findings have them
	Credential   bool     // the backup holds one, and git may not ignore it as it does the file
}

// Fixable reports whether [Result.Fix] would remove the finding's rule.
func (f Finding) Fixable() bool {
	return f.removable != nil && f.removable.Removable()
}

// Fix removes the allow rules that are dead, or that the policy covers. A file that cannot be fixed does not stop the others.
func (r *Result) Fix() ([]Repair, error) {
	const backupSuffix = ".rocheck.bak"
	var repairs []Repair
	var failures []error
	for _, s := range r.sources {
		repair := Repair{File: s.name, Backup: s.name + backupSuffix}
		var unwanted []*rules.Rule
		for _, finding := range r.Findings {
			repair.Credential = repair.Credential || finding.File == s.name && finding.Code == reason.RuleCredential
			if finding.File == s.name && finding.Fixable() {
				unwanted, repair.Removed = append(unwanted, finding.removable), append(repair.Removed, finding.Rule)
			}
		}
		if unwanted == nil {
			continue
		}
		if err := s.rewrite(unwanted, s.Path+backupSuffix); err != nil {
			failures = append(failures, fmt.Errorf("cannot fix %s: %w", s.name, err))
			continue
		}
		repairs = append(repairs, repair)
	}
	return repairs, errors.Join(failures...)
}

// rewrite changes the file behind any link, unless the agent has saved it anew meanwhile.
func (s *source) rewrite(unwanted []*rules.Rule, backup string) error {
	content, err := s.Without(unwanted)
	if err != nil {
		return err
	}
	target, perm, err := files.Target(s.Path)
	if err != nil {
		return err
	}
	if perm&0o200 == 0 {
		return fmt.Errorf("%s is read-only", target)
	}
	if now, err := files.Read(target, jsonread.MaxSettings); err != nil || !bytes.Equal(now, s.content) {
		return fmt.Errorf("%s has changed since it was read: run the command again", target)
	}
	if err := files.Replace(backup, s.content, perm); err != nil {
		return err
	}
	return files.Replace(target, content, perm)
}
