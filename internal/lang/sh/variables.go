package sh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func (r *runner) lookup(variable shell.Variable, s state) stream.Value {
	if v, set := s.vars[variable.Name]; set {
		return v
	}
	if v, known := r.argument(variable.Name, s); known {
		return v
	}
	if _, isArray := s.lists[variable.Name]; isArray {
		r.Report(reason.AmbiguousSyntax.At(variable.Span, "shells differ on $%s, which is an array", variable.Name).WithHint(`write "${` + variable.Name + `[@]}"`))
		return stream.Value{}
	}
	switch name := variable.Name; name {
	case "PWD":
		return stream.Text(s.pwd)
	case "HOME", "TMPDIR":
		return r.inherited(name)
	case "?", "$", "PIPESTATUS", "UID", "EUID", "PPID", "RANDOM", "SECONDS":
		return stream.Value{Class: stream.Numeric}
	case "PATH", "OLDPWD", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "LC_ALL", "HOSTNAME", "OSTYPE", "BASH_VERSION", "ZSH_VERSION":
		return r.plainValue(name, s)
	}
	switch {
	case !shell.IsName(variable.Name):
		r.Report(reason.UnknownValue.At(variable.Span, "$%s is not known until the command runs", variable.Name))
	case program.IsPlainVariable(variable.Name) && r.Refines():
		return r.plainValue(variable.Name, s)
	case variable.Tested || variable.Op == shell.Alternative:
		r.testPresence(variable)
	default:
		isSlice := variable.Op == shell.Rewrite && variable.Operand == ""
		r.Inherit(variable.Name, variable.Span, variable.Op != shell.Length && !isSlice)
	}
	return stream.Value{}
}

// plainValue returns the value of an inherited variable that holds no secret. The value is not exactly known, since the
// shell or its start-up files may have changed it.
func (r *runner) plainValue(name string, s state) stream.Value {
	return stream.Value{Class: min(stream.GlobFree, stream.Text(r.Env.Get(name)+s.pwd).Widened())}
}

func (r *runner) inherited(name string) stream.Value {
	if inherited := r.Env.Get(name); inherited != "" {
		return stream.Text(inherited)
	}
	return stream.Value{}
}

// assign judges assignments that stand alone.
func (r *runner) assign(node shell.Simple, s state, in *stream.Input) flow {
	states := []state{s}
	for _, assign := range node.Assigns {
		var next []state
		for _, s := range states {
			var values []stream.Value
			r.Keep(assign.Name, func() { values = r.alternatives(assign.Value, s, in) })
			for _, v := range values {
				next = union(next, []state{s.with(assign.Name, r.stored(assign, v, node.Export, s))})
			}
		}
		states = next
	}
	return flow{succeeded: states, failed: states}
}

// stored judges giving a variable the value v, and returns what it is known to hold from then on.
func (r *runner) stored(assign shell.Assign, v stream.Value, exported bool, s state) stream.Value {
	r.noteText(assign.Name, v, assign.Span)
	if exported {
		setting := r.CheckSetting(assign.Name, v, assign.Span)
		if r.Export(s.dir, setting); !slices.Contains(r.exports, setting) {
			r.exports = append(r.exports, setting)
		}
	}
	switch {
	case launch.IsHarmlessSetting(assign.Name, v):
		return stream.Value{Class: stream.GlobFree} // in some shells, a later NAME=value before a command changes it for good
	case !exported:
		r.checkAssignable(assign.Name, assign.Span)
	}
	return v
}

// exportedIn returns the settings that the exports so far may have left, with the values that they have by now.
func (r *runner) exportedIn(s state) []effect.Setting {
	settings := slices.Clone(r.exports)
	for i, setting := range settings {
		if !setting.Harmless {
			settings[i].Value = s.vars[setting.Name].Arg(setting.Value.Span)
		}
	}
	return settings
}

// checkAssignable judges the name of a shell variable that the line sets. Setting it is unsafe if a shell gives the
// name a meaning, or if it is already exported.
func (r *runner) checkAssignable(name string, at reason.Span) {
	_, exported := r.Env.Lookup(name)
	if exported || !shell.IsName(name) || isReserved(name) {
		r.Report(reason.UnsafeAssignment.At(at, "%s means something to bash, to zsh or to the programs they start", name).
			WithHint("use another name, in lower case"))
	}
}

// reservedNames are the special variables of bash and zsh, and those that start-up files often export. Binary is listed
// because grep may print that word in place of a line number, and arithmetic would then read it as a variable.
const reservedNames = ` _ aliases argv builtins cdpath commands dirstack fignore fpath funcfiletrace funcsourcetrace funcstack
	functions functions_source functrace galiases histchars history historywords jobdirs jobstates jobtexts keymaps
	mailpath manpath mapfile module_path modules nameddirs options parameters patchars path pipestatus prompt psvar
	reswords saliases signals status sysparams errnos epochtime termcap terminfo userdirs usergroups watch widgets auto_resume
	ARGC ARGV0 BAUD Binary CHILD_MAX COLUMNS COMPREPLY COPROC CPUTYPE DIRSTACK DIRSTACKSIZE EDITOR EGID EMACS ENV ERRNO EUID
	EXECIGNORE FCEDIT FIGNORE GID GLOBIGNORE GLOBSORT GROUPS HOME HOST HOSTFILE HOSTNAME HOSTTYPE IFS IGNOREEOF INPUTRC
	KEYBOARD_HACK KEYTIMEOUT LANG LANGUAGE LINENO LINES LISTMAX LOGCHECK LOGNAME MACHTYPE MAPFILE MODULE_PATH NULLCMD OLDPWD OPTARG
	OPTERR OPTIND OSTYPE PAGER PIPESTATUS POSIXLY_CORRECT POSTEDIT PPID PS0 PS1 PS2 PS3 PS4 PSVAR PWD RANDOM READNULLCMD
	RPROMPT RPROMPT2 RPS1 RPS2 SAVEHIST SECONDS SHLVL SPROMPT SRANDOM STTY TIMEFMT TIMEFORMAT TMOUT TZ UID USER USERNAME
	VENDOR VISUAL WORDCHARS ZBEEP ZDOTDIR `

var reservedPrefixes = [...]string{
	"BASH", "COMP_", "DYLD_", "EPOCH", "FUNCN", "GH_", "GIT_", "GITHUB_", "HIST", "LC_", "LD_", "MAIL", "PROMPT", "READLINE_",
	"REPORTMEMORY", "REPORTTIME", "SHELL", "SSH_", "SSL_", "TERM", "TMPDIR", "TMPPREFIX", "TMPSUFFIX", "TRY_BLOCK_", "TTY", "WATCH", "XDG_", "ZLE_", "ZSH_",
	"dis_", "zle_", "zsh_",
}

func isReserved(name string) bool {
	for reserved := range strings.FieldsSeq(reservedNames) {
		if name == reserved {
			return true
		}
	}
	upper := strings.ToUpper(name)
	return catalogue.Inherits(name) || strings.HasSuffix(upper, "_PROXY") || strings.HasSuffix(name, "PATH") && !strings.HasSuffix(name, "_PATH") ||
		strings.HasSuffix(name, "_FUNCTIONS") || strings.HasSuffix(name, "_functions") || name == "GCONV_PATH" ||
		text.HasAnyPrefix(name, reservedPrefixes[:]...)
}
