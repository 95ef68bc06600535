package gitwrite

import (
	"cmp"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// configure describes git config. A plain setting is one of git's records, and any other an edit of the file.
func (v *visit) configure() {
	edits := v.Has(program.GitEdit) || v.Behavior.Does.Has(program.RunsCode)
	if len(v.Operands) < 2 && !edits && !v.Has(program.GitRemoves) && !v.Behavior.Does.Has(program.Deletes) {
		return
	}
	manner := effect.Records
	// The second operand of rename-section is a name too.
	renames := !strings.Contains(v.operand(0), ".") || strings.HasSuffix(v.Name, "rename-section")
	if !isPlainSetting(v.operand(0)) || renames {
		manner = effect.Edits
		v.step.Does |= program.HooksGit
	}
	v.past.configured = v.past.configured || !strings.HasPrefix(v.operand(0), "user.")
	file := v.settingsFile()
	if file == "" {
		v.step.Add(effect.Effect{Op: effect.Write})
		return
	}
	if v.Has(program.GitNamedFile) {
		manner = effect.Edits
	}
	place := v.step.Follow(v.located(v.word(file)))
	names := edits || namesProgram(v.operand(0), v.operand(1)) || renames && namesProgram(v.operand(1), "")
	if v.step.Note(factIf(names, effect.NamesProgram), func() { v.step.Write(place, manner) }); place.Path != "" {
		v.step.Write(v.step.Entry(v.word(place.Path+".lock")), effect.Records)
	}
	if edits {
		v.runEditor()
	}
}

// settingsFile returns the file that git config changes, or "" if it is not known.
func (v *visit) settingsFile() string {
	env := v.step.Line().Env
	exists := func(file string) bool {
		target, _ := v.step.Line().Project.Resolve("/", file)
		return target.Exists
	}
	switch {
	case v.Has(program.GitNamedFile):
		return v.value(program.GitNamedFile)
	case v.Has(program.GitSystemFile):
		return env.Get("GIT_CONFIG_SYSTEM")
	case v.Has(program.GitUserFile):
		usual := world.Join(env.Home(), ".gitconfig")
		if other := cmp.Or(env.Get("XDG_CONFIG_HOME"), env.Home()+"/.config") + "/git/config"; !exists(usual) && exists(other) {
			usual = other
		}
		return cmp.Or(env.Get("GIT_CONFIG_GLOBAL"), usual)
	case v.repo.CommonDir == "" || v.Has(allowlist.GitSelects):
		return ""
	}
	return world.Join(v.repo.CommonDir, "config")
}

// isIdleSetting reports whether a KEY=VALUE of -c leaves the effects as the probes find them.
func isIdleSetting(setting string) bool {
	section, _, _ := strings.Cut(strings.ToLower(setting), ".")
	return text.IsOneOf(section, "user author committer") || strings.EqualFold(setting, "commit.gpgsign=false")
}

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
	return text.IsOneOf(key, keys) || text.IsOneOf(section, sections) && !strings.HasSuffix(key, ".mergeoptions")
}

// namesProgram reports whether a key, or some key of a whole section, names a program or a file of further settings.
func namesProgram(key, value string) bool {
	const (
		sections = "filter credential include includeif pager hook"
		names    = "hookspath fsmonitor editor pager sshcommand askpass gitproxy alternaterefscommand external command cmd textconv driver " +
			"program defaultkeycommand difffilter templatedir uploadpack receivepack packobjectshook vcs sendmailcmd tocmd cccmd"
	)
	key = strings.ToLower(key)
	section, _, named := strings.Cut(key, ".")
	switch name := key[strings.LastIndexByte(key, '.')+1:]; {
	case section == "alias":
		return strings.HasPrefix(value, "!")
	case !named:
		return text.IsOneOf(section, sections+" core gpg")
	default:
		return text.IsOneOf(section, sections) || text.IsOneOf(name, names) || name == "path" && text.IsOneOf(section, "difftool mergetool browser man")
	}
}
