package world

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/redact"
)

// maxGitConfig is the size of the largest git configuration that is searched for credentials.
const maxGitConfig = 1 << 20

// IsSecret reports whether a path, absolute or relative to the root, has a secret's name. It need not exist.
// What it holds plays no part: see [Project.HoldsSecret].
func (p *Project) IsSecret(name string) bool {
	name = path.Clean(Locate(p.root, p.Plainly(name)))
	if !p.isSecret(name, false) {
		return false
	}
	info := p.lstat(name).info
	return info == nil || !info.IsDir() || p.isSecret(name, true)
}

// IsSecretFile is like IsSecret, but assumes that an absolute path names a file, whatever is there now. It is needed
// because git prints files from its history.
func (p *Project) IsSecretFile(name string) bool {
	return p.isSecret(path.Clean(name), false)
}

func (p *Project) isSecret(name string, folder bool) bool {
	return p.rank(name, folder) != noSecret
}

// A secretRank decides which reason code comes first for a secret that is also outside the project. Codes are stable,
// so adding a name to the secrets must not change the code that it had.
type secretRank uint8

const (
	noSecret      secretRank = iota
	furtherSecret            // outside-project comes first, and then secret-file
	firstSecret              // only secret-file is reported
)

// rank judges a clean absolute path. The built-in names apply only to files. So a Go package called credentials is not
// a secret, and neither is a virtual environment called .env.
func (p *Project) rank(name string, folder bool) secretRank {
	switch {
	case !folder:
		return p.SecretsIn(path.Dir(name)).rank(path.Base(name))
	case p.IsListed(name):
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

	listed, excepted *folderPatterns // by the policy's secrets and not-secrets
}

// SecretsIn prepares to judge the files of a real folder.
func (p *Project) SecretsIn(dir string) Secrets {
	folded := fold(dir)
	return Secrets{
		project: p, dir: dir, folded: folded, all: isSecretFolder(folded), place: placeOf(p.foldedRoot, folded),
		listed: p.patternsIn(p.secrets, dir), excepted: p.patternsIn(p.notSecrets, dir),
	}
}

// Has reports whether a search that opens the file of this name in the folder reads a secret.
func (s Secrets) Has(name string) bool {
	return s.rank(name) != noSecret && !s.project.HoldsNoSecret(Join(s.dir, name))
}

func (s Secrets) rank(name string) secretRank {
	folded := fold(name)
	if s.listed.has(folded) {
		return firstSecret
	}
	if rank := s.builtInRank(name, folded); rank != noSecret && !s.excepted.has(folded) {
		return rank
	}
	return noSecret
}

func (s Secrets) builtInRank(name, folded string) secretRank {
	switch {
	case s.all && !strings.HasSuffix(folded, ".pub"), isSecretName(path.Base(s.folded), folded),
		isGitConfig(s.folded, folded) && s.project.holdsCredential(Join(s.dir, name)):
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

// fold maps to one string all the spellings that some filesystem treats as the same name. It ignores letter case,
// Unicode composition, and the invisible characters that HFS+ skips.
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
