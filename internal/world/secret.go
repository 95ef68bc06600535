package world

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/redact"
)

// maxGitConfig is the size of the largest git configuration that is searched for credentials.
const maxGitConfig = 1 << 20

// IsSecret reports whether a path, absolute or relative to the root, is a secret. It need not exist.
func (p *Project) IsSecret(name string) bool {
	name = path.Clean(Locate(p.root, name))
	if !p.isSecret(name, false) {
		return false
	}
	info := p.lstat(name).info
	return info == nil || !info.IsDir() || p.isSecret(name, true)
}

// IsSecretFile is IsSecret for a file, whatever is at its absolute path now: git prints files from history.
func (p *Project) IsSecretFile(name string) bool {
	return p.isSecret(path.Clean(name), false)
}

func (p *Project) isSecret(name string, folder bool) bool {
	return p.rank(name, folder) != noSecret
}

// A secretRank decides the code of a secret that is also outside the project. Codes
// are stable, so a name that joins the secrets must not change it.
type secretRank uint8

const (
	noSecret      secretRank = iota
	furtherSecret            // outside-project, and then secret-file
	firstSecret              // secret-file alone
)

// rank judges a clean absolute path. The built-in names are those of files:
// a Go package called credentials, or a virtual environment called .env, is no secret.
func (p *Project) rank(name string, folder bool) secretRank {
	switch {
	case !folder:
		return p.SecretsIn(path.Dir(name)).rank(path.Base(name))
	case p.matchesPattern(name):
		return firstSecret
	}
	return noSecret
}

// Secrets tells which files of one folder are secrets.
type Secrets struct {
	project *Project
	dir     string
	folded  string
	all     bool // it is a folder of credentials
	place   place
}

// SecretsIn prepares to judge the files of a real folder.
func (p *Project) SecretsIn(dir string) Secrets {
	folded := fold(dir)
	return Secrets{project: p, dir: dir, folded: folded, all: isSecretFolder(folded), place: placeOf(p.foldedRoot, folded)}
}

// Has reports whether a file of this name in the folder is a secret.
func (s Secrets) Has(name string) bool {
	return s.rank(name) != noSecret
}

func (s Secrets) rank(name string) secretRank {
	folded := fold(name)
	switch {
	case s.all && !strings.HasSuffix(folded, ".pub"), isSecretName(path.Base(s.folded), folded),
		isGitConfig(s.folded, folded) && s.project.holdsCredential(Join(s.dir, name)),
		s.project.patterns != nil && s.project.matchesPattern(Join(s.dir, name)):
		return firstSecret
	case s.hasFurther(folded):
		return furtherSecret
	}
	return noSecret
}

func isGitConfig(dir, name string) bool {
	return name == ".gitconfig" || (name == "config" || name == "config.worktree") && strings.Contains(dir+"/", ".git/")
}

func (p *Project) holdsCredential(config string) bool {
	content, err := p.System().ReadFile(config, maxGitConfig)
	if err != nil {
		return !files.Missing(err)
	}
	return redact.Mask(string(content)) != string(content)
}

// A secretPattern is one of the user's own secrets, folded.
type secretPattern struct {
	dir  string // where glob starts; empty if it is a name, to be found at any depth
	glob string // empty if dir itself is the secret
}

func (p *Project) compileSecrets() []secretPattern {
	var patterns []secretPattern
	for _, pattern := range p.config.Secrets {
		if pattern = strings.TrimRight(pattern, "/"); pattern == "" {
			continue
		}
		if !doublestar.ValidatePattern(pattern) {
			pattern = Escape(pattern)
		}
		if !strings.Contains(pattern, "/") {
			patterns = append(patterns, secretPattern{glob: fold(pattern)})
			continue
		}
		// The fixed start of a pattern may hold links, and the secret is the same by either name.
		dir, glob := doublestar.SplitPattern(pattern + "/")
		if !path.IsAbs(dir) {
			dir = Join(p.root, dir)
		}
		for _, dir := range slices.Compact([]string{path.Clean(dir), p.real(dir)}) {
			if dir != "" {
				patterns = append(patterns, secretPattern{dir: fold(dir), glob: fold(strings.TrimSuffix(glob, "/"))})
			}
		}
	}
	return patterns
}

// matchesPattern reports whether a pattern matches the path or a folder above it.
func (p *Project) matchesPattern(name string) bool {
	if p.patterns == nil {
		return false
	}
	absolute, relative := fold(name), fold(p.relative(name))
	return slices.ContainsFunc(p.patterns, func(pattern secretPattern) bool {
		if pattern.dir == "" {
			return p.respell(name) != p.root && pattern.matchesComponent(relative)
		}
		return Within(pattern.dir, absolute) && pattern.matchesStart(strings.TrimPrefix(absolute[len(pattern.dir):], "/"))
	})
}

func (s secretPattern) matchesComponent(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if doublestar.MatchUnvalidated(s.glob, part) {
			return true
		}
	}
	return false
}

func (s secretPattern) matchesStart(name string) bool {
	for ; s.glob != "" && name != "." && name != ""; name = path.Dir(name) {
		if doublestar.MatchUnvalidated(s.glob, name) {
			return true
		}
	}
	return s.glob == ""
}

// fold maps alike all the spellings that some filesystem takes for one name: it
// ignores case, composition, and the invisible characters that HFS+ skips.
func fold(name string) string {
	if isASCII(name) {
		return strings.ToLower(name)
	}
	lower := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKC.String(name))
	return strings.ReplaceAll(lower, "ß", "ss")
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
