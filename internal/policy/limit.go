package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// A limit is one key of a managed file's [limit]: all that lower layers may still have under it.
type limit struct {
	key       string
	permitted []string
	file      string
}

// Limits are those of every managed file. A value has to pass each one, and with none everything passes.
type Limits []limit

// Tiers returns the names of the desk's tiers, the lowest first.
func Tiers() []string {
	return []string{"always-ask", "reads-only", "all-tools"}
}

// limits reads [limit]. In place of a list, false permits nothing and true everything.
func (d *decoder) limits(table *tomldoc.Value) (all Limits) {
	if table == nil {
		return nil
	}
	// A file that is read alone is being tested or compared, and may be meant for the organisation.
	if origin := d.layer.Origin; origin != Managed && (origin != User || !d.sources.alone()) {
		d.fail(table.Line, "only the organisation's policy can have [limit]; 'rocheck test FILE' checks a draft of it")
		return nil
	}
	d.table(table, tableKeys("limit")...)
	for _, v := range table.Items {
		l := limit{key: v.Key, file: d.layer.Path}
		switch {
		case v.Key == "tier":
			highest := choose(d, v.Line, "tier", strings.ToLower(strings.TrimSpace(d.text(v))), Tiers(), strings.Clone)
			l.permitted = Tiers()[:slices.Index(Tiers(), highest)+1]
		case v.Kind != tomldoc.Bool:
			l.permitted = each(d.texts(v), func(item *tomldoc.Value) string { return d.permitted(v.Key, item) })
		case d.boolean(v):
			continue
		}
		all = append(all, l)
	}
	return all
}

// permitted reads one entry of a limit, into the form that a lower layer's entries have.
func (d *decoder) permitted(key string, v *tomldoc.Value) string {
	switch key {
	case "packs":
		return string(d.pack(v))
	case "grants":
		return string(d.grant(v))
	case "read-roots", "scratch", "projects", "always":
		if !filepath.IsAbs(v.Text) && !strings.HasPrefix(v.Text, "~") || strings.ContainsAny(v.Text, "*?") {
			d.fail(v.Line, "the limit on %s takes whole paths that start with ~/ or /, not %s", key, v.Text)
		}
		return world.RealPath(filepath.Clean(d.expandHome(v, d.sources.Env.Home())))
	case "commands":
		if !isName(v.Text) {
			d.fail(v.Line, `the limit on commands takes the bare names of programs, such as "myco", not %q`, v.Text)
		}
	case "tasks", "reviewer":
		return strings.Join(strings.Fields(v.Text), " ")
	}
	return v.Text
}

func (l limit) permits(value string) bool {
	return slices.ContainsFunc(l.permitted, func(entry string) bool {
		switch l.key {
		case "read-roots", "scratch", "projects", "always":
			return world.Holds(entry, world.RealPath(value))
		case "tasks": // further words could make it wider, as in "make test deploy"
			start, isPattern := strings.CutSuffix(entry, "*")
			rest, starts := strings.CutPrefix(value, start)
			return starts && (rest == "" || isPattern && !strings.ContainsAny(rest, " /@"))
		}
		return entry == value
	})
}

// Refuse returns an error that names the limit which does not permit a value under a key, or nil.
func (limits Limits) Refuse(key, value string) error {
	for _, l := range limits {
		if l.key == key && !l.permits(value) {
			return fmt.Errorf("your organisation's policy does not permit %q (limit.%s in %s)", value, key, l.file)
		}
	}
	return nil
}

// Admit reports whether a lower layer may have these tasks and grants.
func (limits Limits) Admit(permits judge.Permits) bool {
	_, cut := limits.cut(&Layer{permissions: permissions{permits: permits}})
	return cut == nil
}

// A cutter filters one file's permissions, and notes what it drops.
type cutter struct {
	limits  Limits
	file    string
	notices []string
}

// cut returns what is left of a lower layer's permissions, and a notice for each that is not.
func (limits Limits) cut(l *Layer) (left permissions, notices []string) {
	if left = l.permissions; limits == nil {
		return left, nil
	}
	c := &cutter{limits: limits, file: l.Path}
	left.packs = keep(c, "packs", left.packs, packName)
	left.permits.Grants = keep(c, "grants", left.permits.Grants, grantName)
	left.permits.Tasks = keep(c, "tasks", left.permits.Tasks, taskText)
	left.readRoots = keep(c, "read-roots", left.readRoots, strings.Clone)
	left.readTools = keep(c, "read-tools", left.readTools, strings.Clone)
	left.scratch = keep(c, "scratch", left.scratch, strings.Clone)
	left.programs = keep(c, "commands", left.programs, func(program *allowlist.Command) string { return program.Names()[0] })
	left.always = keep(c, "always", left.always, func(a always) string { return a.program })
	left.notSecrets = keep(c, "not-secrets", left.notSecrets, spelling.String)
	left.accepted = keep(c, "accept", left.accepted, acceptedRule)
	return left, c.notices
}

func keep[T any](c *cutter, key string, entries []T, name func(T) string) (kept []T) {
	for _, entry := range entries {
		if err := c.limits.Refuse(key, name(entry)); err == nil {
			kept = append(kept, entry)
		} else if len(c.notices) < mostWarnings {
			c.notices = append(c.notices, fmt.Sprintf("%s: an entry is ignored, since %v", c.file, err))
		}
	}
	return kept
}

// Cuts returns a notice for each thing that a lower layer would loosen, were it not for the limits.
func (limits Limits) Cuts(l *Layer) []string {
	if err := limits.bar(l); err != nil {
		return []string{fmt.Sprintf("%s loosens nothing, since %v", l.Path, err)}
	}
	_, notices := limits.cut(l)
	return notices
}

// bar returns why a project's file may loosen nothing at all, or nil.
func (limits Limits) bar(l *Layer) error {
	if l.Origin != Project || !l.Loosens() {
		return nil
	}
	return limits.Refuse("projects", l.Dir)
}

// String is the limit as a file would have it.
func (l limit) String() string {
	if l.key == "tier" && len(l.permitted) > 0 {
		return fmt.Sprintf("tier = %q", l.permitted[len(l.permitted)-1])
	}
	return fmt.Sprintf("%s = [%s]", l.key, strings.Join(each(l.permitted, func(entry string) string { return fmt.Sprintf("%q", entry) }), ", "))
}
