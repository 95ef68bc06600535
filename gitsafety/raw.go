package gitsafety

import (
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/gitprobe"
)

// eachChange runs a probe that prints git's raw format, and hands take every name in it.
func (v *visit) eachChange(probe []string, take func(name string, gitlink bool) error) error {
	changes := rawReader{take: take}
	probe, err := v.repo.Unfiltered(probe)
	if err == nil {
		err = v.repo.Fields(v.ctx, probe, changes.read)
	}
	if v.namesNoObject(err) {
		return nil
	}
	return err
}

// A rawReader reads the fields of --raw -z: ":MODE MODE ID ID STATUS" and then one name, or two for a rename or copy.
type rawReader struct {
	take    func(name string, gitlink bool) error
	due     int // names still to come
	gitlink bool
}

func (r *rawReader) read(field string) error {
	if r.due > 0 {
		r.due--
		return r.take(field, r.gitlink)
	}
	header := strings.TrimLeft(field, "\n")
	if header == "" {
		return nil
	}
	words := strings.Fields(strings.TrimLeft(header, ":"))
	if header[0] != ':' || len(words) < 5 {
		return errors.New("git listed the changes in an unknown form")
	}
	r.due, r.gitlink = 1, slices.Contains(words, gitprobe.GitlinkMode)
	if status, merge := words[len(words)-1], header[1] == ':'; !merge && (status[0] == 'R' || status[0] == 'C') {
		r.due = 2
	}
	return nil
}
