package gitprobe

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// A Setting is one line of git's configuration.
type Setting struct {
	Key    string // section and name in lower case, a subsection as it was written
	Value  string // "true" if it has none
	Scope  string
	Origin string // "file:PATH", or "command line:"
}

// A Config is every setting in the order git reads them.
type Config []Setting

// ReadConfig lists the configuration. Flags may choose a scope or a file.
func ReadConfig(ctx context.Context, p Prober, flags ...string) (Config, error) {
	// The --config-env does nothing, but a git that is too old fails on it. That saves a separate query for the version.
	start := []string{"--config-env=rocheck.probe=GIT_TRACE2", "config"}
	p.env = append(slices.Clip(p.env), "LC_ALL=C") // loading a locale is a tenth of this probe's time
	out, err := p.Output(ctx, "", slices.Concat(start, flags, []string{"--list", "-z", "--show-scope", "--show-origin"})...)
	if err != nil {
		return nil, err
	}
	config, err := parseConfig(out)
	if p.Disk.OnWindows() {
		config.respell(p.Disk)
	}
	return config, err
}

// respell gives rocheck's form to the paths that Git for Windows reports.
func (c Config) respell(disk Disk) {
	const files = "core.hookspath core.worktree core.attributesfile core.excludesfile include.path includeif.*.path " +
		"blame.ignorerevsfile diff.orderfile mailmap.file format.signaturefile fsck.skiplist lfs.storage"
	for i, s := range c {
		if file, inFile := strings.CutPrefix(s.Origin, "file:"); inFile {
			c[i].Origin = "file:" + disk.FromNative(file)
		}
		if text.IsOneOf(s.Pattern(), files) {
			c[i].Value = disk.FromNative(s.Value)
		}
	}
}

func parseConfig(listing string) (Config, error) {
	fields := strings.Split(listing, "\x00")
	last := len(fields) - 1
	if last%3 != 0 || fields[last] != "" {
		return nil, errors.New("git listed its configuration in an unknown form")
	}
	settings := make(Config, 0, last/3)
	for entry := range slices.Chunk(fields[:last], 3) {
		key, value, hasValue := strings.Cut(entry[2], "\n")
		if !hasValue {
			value = "true"
		}
		settings = append(settings, Setting{Key: key, Value: value, Scope: entry[0], Origin: entry[1]})
	}
	return settings, nil
}

// Get returns the setting that counts for a key: the last. It is the zero value if there is none.
func (c Config) Get(key string) Setting {
	for _, s := range slices.Backward(c) {
		if s.Key == key {
			return s
		}
	}
	return Setting{}
}

// dependsOnPWD reports whether an include depends on the repository's path. Git also matches that path as the shell spells it.
func (c Config) dependsOnPWD() bool {
	return slices.ContainsFunc(c, func(s Setting) bool { return strings.HasPrefix(s.Key, "includeif.gitdir") })
}

// Pattern returns the key with a star for its subsection: "diff.*.textconv".
func (s Setting) Pattern() string {
	first, last := strings.IndexByte(s.Key, '.'), strings.LastIndexByte(s.Key, '.')
	if first == last {
		return s.Key
	}
	return s.Key[:first] + ".*" + s.Key[last:]
}

// Subsection returns the middle of the key, or "".
func (s Setting) Subsection() string {
	_, rest, _ := strings.Cut(s.Key, ".")
	return rest[:max(0, strings.LastIndexByte(rest, '.'))]
}

// IsOn reports whether the setting is present and is not one of git's spellings of false.
func (s Setting) IsOn() bool {
	return !IsOff(s.Value)
}

// IsOff reports whether a value is one of git's spellings of false.
func IsOff(value string) bool {
	return value == "" || text.IsOneOf(strings.ToLower(value), "false no off 0")
}

// Masked returns the setting as "key = value", with any credential hidden.
func (s Setting) Masked() string {
	return redact.Mask(s.plain())
}

func (s Setting) plain() string {
	return s.Key + " = " + s.Value
}

// HoldsCredential reports whether Masked hides anything.
func (s Setting) HoldsCredential() bool {
	return s.Masked() != s.plain()
}

// FileOf returns the real path of the file that a setting came from, or "" if there is none.
func (r *Repository) FileOf(s Setting) string {
	if file, ok := strings.CutPrefix(s.Origin, "file:"); ok {
		return r.Disk.Resolve(r.Base(), file)
	}
	return ""
}

// MakesPartial reports whether the setting makes git fetch the objects that it misses.
func (s Setting) MakesPartial() bool {
	return s.Pattern() == "remote.*.promisor" && s.IsOn() || text.IsOneOf(s.Pattern(), "remote.*.partialclonefilter extensions.partialclone")
}

// All returns every value of a key, in order.
func (c Config) All(key string) []string {
	var values []string
	for _, s := range c {
		if s.Key == key {
			values = append(values, s.Value)
		}
	}
	return values
}

// Filters returns the settings in force that name a filter's program.
func (c Config) Filters() []Setting {
	var filters []Setting
	for _, s := range c {
		if text.IsOneOf(s.Pattern(), "filter.*.clean filter.*.smudge filter.*.process") && s.Value != "" && c.Get(s.Key) == s {
			filters = append(filters, s)
		}
	}
	return filters
}
