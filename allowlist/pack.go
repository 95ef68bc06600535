package allowlist

// A Pack is a named widening of what allow means. All are off by default.
type Pack string

// The packs.
const (
	PackGH         Pack = "gh"
	PackTmp        Pack = "tmp"
	PackDeps       Pack = "deps"
	PackVersions   Pack = "versions"
	PackDocker     Pack = "docker"
	PackKubectl    Pack = "kubectl"
	PackSystem     Pack = "system"
	PackGitPrecise Pack = "git-precise"

	PackSecretsPrecise Pack = "secrets-precise"
)

// Packs returns every pack.
func Packs() []Pack {
	return []Pack{PackGH, PackTmp, PackDeps, PackSystem, PackVersions, PackDocker, PackKubectl, PackGitPrecise, PackSecretsPrecise}
}

// Summary says what the pack allows. It is empty for a name that is not a pack.
func (p Pack) Summary() string {
	switch p {
	case PackGH:
		return "viewing and listing with gh, and gh api GETs and GraphQL queries to GitHub"
	case PackTmp:
		return "reading in temporary folders"
	case PackDeps:
		return "reading the Go, Cargo and npm download caches"
	case PackVersions:
		return "version queries of interpreters, compilers and common tools"
	case PackDocker:
		return "docker's listings, status and logs, but never an environment"
	case PackKubectl:
		return "kubectl's listings, status and logs, but never an environment or a secret"
	case PackSystem:
		return "ps, df, lsof and similar programs, but never a process's environment"
	case PackGitPrecise:
		return "git commands that would start no configured program, and reading in the repository's work trees"
	case PackSecretsPrecise:
		return "using only a secret's name, and reading a file that has such a name but plainly holds none"
	}
	return ""
}
