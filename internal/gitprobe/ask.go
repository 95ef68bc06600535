package gitprobe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// noLazyFetchMinor is the minor version of git 2.45. Older versions may ignore GIT_NO_LAZY_FETCH.
const noLazyFetchMinor = 45

// maxListing is the most that is read of a list of files.
const maxListing = 32 << 20

// Ask runs a query that may compare files with the index. No filter runs, so a file that has one may
// seem changed although it is not.
func (r *Repository) Ask(ctx context.Context, input string, args ...string) (string, error) {
	if r.MayFetch(ctx) {
		return "", errors.New("in a partial clone, querying this git could make it fetch")
	}
	args, err := r.Unfiltered(append([]string{"-c", "core.quotePath=false"}, args...))
	if err != nil {
		return "", err
	}
	return r.OutputUpTo(ctx, maxListing, input, args)
}

// MayFetch reports whether a probe that misses an object could fetch it.
func (r *Repository) MayFetch(ctx context.Context) bool {
	if !slices.ContainsFunc(r.Config, Setting.MakesPartial) {
		return false
	}
	_, honoured := r.VersionAtLeast(ctx, noLazyFetchMinor)
	return !honoured
}

// Unfiltered is [Inert] with every filter off.
func (r *Repository) Unfiltered(args []string) ([]string, error) {
	var settings []string
	for _, filter := range r.Config.Filters() {
		if strings.Contains(filter.Key, "=") {
			return nil, fmt.Errorf("%s cannot be switched off", filter.Key)
		}
		settings = append(settings, "-c", filter.Key+"=", "-c", "filter."+filter.Subsection()+".required=false")
	}
	return Inert(append(settings, args...)...), nil
}

// List is Ask for an answer whose fields each end in NUL.
func (r *Repository) List(ctx context.Context, input string, args ...string) ([]string, error) {
	out, err := r.Ask(ctx, input, args...)
	if out == "" || err != nil {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00"), nil
}

// Attribute returns the value that each of the files has for an attribute. Their names are relative to the top of the work tree.
func (r *Repository) Attribute(ctx context.Context, attribute string, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	fields, err := r.List(ctx, strings.Join(names, "\x00"), "-C", r.Top, "check-attr", "--stdin", "-z", attribute)
	var values []string
	for i := 2; i < len(fields); i += 3 {
		values = append(values, fields[i])
	}
	return values, err
}

// Ignored returns those of the untracked files that git ignores. Their names are relative to the top of the work tree.
func (r *Repository) Ignored(ctx context.Context, names []string) (map[string]bool, error) {
	ignored := map[string]bool{}
	if len(names) == 0 {
		return ignored, nil
	}
	// With ./ in front, no name is taken for pathspec magic. If none is ignored, git fails without a message.
	fields, err := r.List(ctx, "./"+strings.Join(names, "\x00./"), "-C", r.Top, "check-ignore", "--stdin", "-z")
	if _, refused := errors.AsType[refusal](err); refused || ctx.Err() != nil {
		return nil, err
	}
	for _, name := range fields {
		ignored[strings.TrimPrefix(name, "./")] = true
	}
	return ignored, nil
}
