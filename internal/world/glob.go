package world

import (
	"context"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// The budget of one glob.
const (
	maxGlobEntries = 200_000
	maxGlobMatches = 10_000
)

// Matches are the words that a glob becomes.
type Matches struct {
	Names []string // none if nothing matches
	Exact bool     // false if some shell or locale may match only a part of them
}

// Glob expands a pattern, whose literal characters are escaped by backslashes, to
// all that bash or zsh could match. It reports the folders outside that the shell
// would have to list, but does not judge the matches themselves.
func (p *Project) Glob(ctx context.Context, dir, pattern string, at reason.Span) (Matches, []reason.Finding) {
	if hasSlashInBrackets(pattern) {
		return Matches{}, []reason.Finding{reason.AmbiguousSyntax.At(at, "bash and zsh read a slash between brackets differently").
			WithHint("quote the brackets, or leave the slash out")}
	}
	g := globber{project: p, dir: dir, at: at, matches: Matches{Exact: true}}
	g.expand(ctx, "", strings.Split(pattern, "/"), Yes)
	if g.findings != nil {
		return Matches{}, g.findings
	}
	slices.Sort(g.matches.Names)
	g.matches.Names = slices.Compact(g.matches.Names)
	return g.matches, nil
}

type globber struct {
	project  *Project
	dir      string
	at       reason.Span
	spent    int
	matches  Matches
	findings []reason.Finding
}

// expand matches parts below prefix, which is empty or ends in a slash.
func (g *globber) expand(ctx context.Context, prefix string, parts []string, sure Answer) {
	part, rest := parts[0], parts[1:]
	if name, ok := literal(part); ok {
		if len(rest) > 0 {
			g.expand(ctx, prefix+name+"/", rest, sure)
		} else if g.exists(prefix, name) && (name == "" || g.mayLookIn(prefix)) {
			g.add(prefix+name, sure)
		}
		return
	}
	entries := g.list(ctx, prefix)
	if part == "**" || part == "***" {
		g.recurse(ctx, prefix, parts, entries)
	}
	dotted := strings.HasPrefix(part, ".") || strings.HasPrefix(part, `\.`)
	if dotted && g.exists(prefix, "") {
		// Before version 5.2, which macOS does not have, bash matches these two.
		for _, name := range [...]string{".", ".."} {
			g.take(ctx, prefix+name, rest, min(Maybe, Match(part, name)))
		}
	}
	for _, entry := range entries {
		if (dotted || entry.Name[0] != '.') && (len(rest) == 0 || entry.Type.IsDir() || entry.IsLink()) {
			g.take(ctx, prefix+entry.Name, rest, min(sure, Match(part, entry.Name)))
		}
	}
}

// recurse lets "**" stand for any number of folders, as zsh does, and bash with
// globstar. In zsh "***" follows links as well.
func (g *globber) recurse(ctx context.Context, prefix string, parts []string, entries []Entry) {
	if len(parts) > 1 {
		g.expand(ctx, prefix, parts[1:], Maybe)
	} else if g.exists(prefix, "") {
		g.add(prefix, Maybe)
	}
	for _, entry := range entries {
		if entry.Name[0] != '.' && (entry.Type.IsDir() || entry.IsLink() && parts[0] == "***") {
			g.take(ctx, prefix+entry.Name, parts, Maybe)
		}
	}
}

func (g *globber) take(ctx context.Context, name string, rest []string, sure Answer) {
	switch {
	case sure == No || g.findings != nil:
	case len(rest) > 0:
		g.expand(ctx, name+"/", rest, sure)
	default:
		g.add(name, sure)
	}
}

func (g *globber) add(name string, sure Answer) {
	if name == "" {
		return
	}
	g.matches.Names = append(g.matches.Names, name)
	g.matches.Exact = g.matches.Exact && sure == Yes
	if len(g.matches.Names) > maxGlobMatches {
		g.giveUp()
	}
}

// exists reports whether a folder has an entry. A dangling link counts, as it does for shells. So does a name that
// cannot be resolved, so that Check reports it later.
func (g *globber) exists(prefix, name string) bool {
	folder, err := g.project.Resolve(g.dir, prefix)
	if err != nil || !folder.Mode.IsDir() {
		return err != nil
	}
	found := g.project.lstat(Join(folder.Path, name))
	return found.info != nil || found.err != nil
}

// mayLookIn reports whether a folder is inside the project. The matches would reveal the names in it.
func (g *globber) mayLookIn(prefix string) bool {
	if g.findings == nil {
		g.findings = g.project.CheckInside(g.dir, prefix, g.at)
	}
	return g.findings == nil
}

func (g *globber) list(ctx context.Context, prefix string) []Entry {
	folder, err := g.project.Resolve(g.dir, prefix)
	if err == nil && folder.Exists && !folder.Mode.IsDir() || !g.mayLookIn(prefix) {
		return nil
	}
	entries, err := g.project.List(folder.Path)
	if g.spent += 1 + len(entries); err != nil || g.spent > maxGlobEntries || ctx.Err() != nil {
		g.giveUp()
		return nil
	}
	return entries
}

func (g *globber) giveUp() {
	g.findings = []reason.Finding{reason.WalkLimit.At(g.at, "this glob covers more files than rocheck checks").
		WithHint("start it in a smaller folder")}
}

// literal returns the one name that a part of a pattern stands for, if it has no wildcard.
func literal(part string) (string, bool) {
	var name strings.Builder
	for i := 0; i < len(part); i++ {
		switch c := part[i]; {
		case c == '*', c == '?', c == '[' && strings.Contains(part[i:], "]"):
			return "", false
		case c == '\\' && i+1 < len(part):
			i++
		}
		name.WriteByte(part[i])
	}
	return name.String(), true
}

func hasSlashInBrackets(pattern string) bool {
	open := -1
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[' && open < 0:
			open = i
		case c == ']' && open >= 0 && closesSet(pattern[open+1:i]):
			open = -1
		case c == '/' && open >= 0:
			return strings.Contains(pattern[i:], "]")
		}
	}
	return false
}

// closesSet reports whether a "]" after set ends it, and is neither its first member nor the end of a class.
func closesSet(set string) bool {
	return strings.TrimLeft(set, "!^") != "" && !strings.HasSuffix(set, ":")
}
