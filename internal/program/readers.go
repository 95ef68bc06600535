package program

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// FirstReaders are the names in the first release's table. Never add to them.
const FirstReaders = ": [ arch awk b2sum base32 base64 basename bash bc break bunzip2 bzcat bzip2 cal cat cd cksum cmp column comm " +
	"command continue cut date df diff dirname du echo egrep env exit expand expr factor false fd fdfind fgrep file find " +
	"fmt fold free gawk gdate getconf gfind ggrep gh git greadlink grep groups gsed gtimeout gunzip gzcat gzip hd head " +
	"hexdump hostname iconv id join jq locale logname ls lscpu lsof mawk md5 md5sum nawk netstat nice nl nproc numfmt od " +
	"paste pgrep pidof printf ps pwd read readlink realpath rev rg sed seq set sh sha1sum sha224sum sha256sum sha384sum " +
	"sha512sum shasum shuf sleep sort ss stat stdbuf strings sum sw_vers tac tail tar test time timeout tr tree true " +
	"tsort tty type uname unexpand uniq unxz unzip unzstd uptime vm_stat wait wc which whoami xargs xxd xz xzcat yes " +
	"zcat zipinfo zstd zstdcat"

// IsFirstReader reports whether a name is one of [FirstReaders].
func IsFirstReader(name string) bool {
	return text.IsOneOf(name, FirstReaders)
}

// An Inspection names the code in package inspect that looks at the files which
// decide whether a reader only reads: its settings, or its input.
type Inspection string

// The inspections.
const (
	BatSettings    Inspection = "bat-settings"
	PagerSettings  Inspection = "pager-settings"
	ShellcheckRC   Inspection = "shellcheck-rc"
	YAMLQuery      Inspection = "yaml-query"
	ScriptSyntax   Inspection = "script-syntax"
	ChecksumLists  Inspection = "checksum-lists"
	ObjectFiles    Inspection = "object-files"
	XMLDocuments   Inspection = "xml-documents"
	ZshSyntax      Inspection = "zsh-syntax"
	SQLiteDatabase Inspection = "sqlite-database"
	DockerSettings Inspection = "docker-settings"
	KubeSettings   Inspection = "kube-settings"
	GitHubContents Inspection = "github-contents"
	GitHubLogCache Inspection = "github-log-cache"
)

// Roles of the flags that are looked for outside the table.
const (
	AsksVersion   = "asks-version"
	ChecksSums    = "checks-sums"
	ParsesOnly    = "parses-only"
	FiltersJSON   = "filters-json"
	FetchesLog    = "fetches-log"
	LoadsEntities = "loads-entities"
	NamesSchema   = "names-schema"
)

// ListMembers is the hint of a decompressor that would print a whole archive. A pipe into tar -t answers it.
const ListMembers = "list them with tar -tf or unzip -l"

// MayOnlyReport reports whether some program does nothing but tell when it is given this word.
// A message about such a call says what the program can do, and not what it would.
func MayOnlyReport(word string) bool {
	return text.IsOneOf(word, "-n --dry-run --check -l --list --get-url -sf -v --help --version status") || strings.HasPrefix(word, "if=")
}
