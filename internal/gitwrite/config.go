package gitwrite

import "strings"

// isPlainSetting reports whether a key can neither name a program nor change which files git touches.
func isPlainSetting(key string) bool {
	const (
		sections = "user author committer color advice column log status push pull fetch rebase branch rerere grep i18n"
		keys     = "init.defaultbranch core.autocrlf core.eol core.safecrlf core.filemode core.quotepath core.abbrev core.whitespace " +
			"core.longpaths core.commentchar merge.ff merge.conflictstyle diff.algorithm diff.renames diff.colormoved tag.sort " +
			"commit.verbose commit.cleanup http.postbuffer http.version gc.auto"
	)
	key = strings.ToLower(key)
	section, _, _ := strings.Cut(key, ".")
	return isOneOf(key, keys) || isOneOf(section, sections) && !strings.HasSuffix(key, ".mergeoptions")
}
