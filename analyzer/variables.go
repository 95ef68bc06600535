package analyzer

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

func (j *judge) lookup(variable shell.Variable, s state) value {
	if v, set := s.vars[variable.Name]; set {
		return v
	}
	switch name := variable.Name; name {
	case "PWD":
		return text(s.pwd)
	case "HOME", "TMPDIR":
		return j.inherited(name)
	case "?", "$", "PIPESTATUS", "UID", "EUID", "PPID", "RANDOM", "SECONDS":
		return value{class: numeric}
	case "PATH", "OLDPWD", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "LC_ALL", "HOSTNAME", "OSTYPE", "BASH_VERSION", "ZSH_VERSION":
		// No secrets, but the shell or its start-up files may have changed them.
		return value{class: min(globFree, text(j.env.Get(name)+s.pwd).blurred())}
	}
	if shell.IsName(variable.Name) {
		j.report(reason.SecretVariable.At(variable.Span, "$%s is not set on this line, so it may hold a secret", variable.Name))
	} else {
		j.report(reason.UnknownValue.At(variable.Span, "$%s is not known until the command runs", variable.Name))
	}
	return value{}
}

func (j *judge) inherited(name string) value {
	if inherited := j.env.Get(name); inherited != "" {
		return text(inherited)
	}
	return value{}
}

// assign judges assignments that stand alone.
func (j *judge) assign(node shell.Simple, s state, in *input) flow {
	states := []state{s}
	for _, assign := range node.Assigns {
		var next []state
		for _, s := range states {
			for _, v := range j.alternatives(assign.Value, s, in) {
				next = union(next, []state{s.with(assign.Name, j.stored(assign, v, node.Export))})
			}
		}
		states = next
	}
	return flow{succeeded: states, failed: states}
}

// stored judges giving a variable the value v, and returns what it is known to hold from then on.
func (j *judge) stored(assign shell.Assign, v value, exported bool) value {
	switch {
	case isHarmlessSetting(assign.Name, v):
		return value{class: globFree} // the same name set before a command lasts in some shells
	case exported:
		j.checkSetting(assign.Name, v, assign.Span)
	default:
		j.checkAssignable(assign.Name, assign.Span)
	}
	return v
}

// checkSetting judges a variable that is handed to programs.
func (j *judge) checkSetting(name string, v value, at reason.Span) {
	if !isHarmlessSetting(name, v) {
		j.report(reason.UnsafeAssignment.At(at, "this value of %s is not known to be harmless to the program", name))
	}
}

func isHarmlessSetting(name string, v value) bool {
	if v.class != known {
		return false
	}
	switch name {
	case "LANG", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_NUMERIC", "LC_TIME":
		// In other multibyte encodings a quote or a backslash can be half of a character.
		territory, encoding, _ := strings.Cut(v.text, ".")
		return v.text == "C" || v.text == "POSIX" || shell.IsName(territory) && (encoding == "UTF-8" || encoding == "utf8")
	case "TZ":
		// Anything but a zone's name is a path to read.
		return shell.IsName(strings.NewReplacer("/", "", "+", "", "-", "").Replace(v.text)) && v.text[0] != '/'
	case "PAGER", "GIT_PAGER", "GH_PAGER":
		return v.text == "cat" || v.text == ""
	case "TERM":
		return v.text == "dumb"
	case "GIT_OPTIONAL_LOCKS", "GIT_TERMINAL_PROMPT":
		return v.text == "0"
	case "NO_COLOR", "CLICOLOR", "COLUMNS":
		// zsh evaluates COLUMNS, and after an error in that does not run the command.
		return strings.Trim(v.text, "0123456789") == ""
	}
	return false
}

// checkAssignable judges the name of a variable of the shell's own. Setting one
// matters if a shell gives it a meaning, or if it is exported already.
func (j *judge) checkAssignable(name string, at reason.Span) {
	_, exported := j.env.Lookup(name)
	if exported || !shell.IsName(name) || isReserved(name) {
		j.report(reason.UnsafeAssignment.At(at, "%s means something to bash, to zsh or to the programs they start", name).
			WithHint("use another name, in lower case"))
	}
}

// reservedNames are the special variables of bash and zsh, and those that start-up files often export.
const reservedNames = ` _ aliases argv builtins cdpath commands dirstack fignore fpath funcfiletrace funcsourcetrace funcstack
	functions functions_source functrace galiases histchars history historywords jobdirs jobstates jobtexts keymaps
	mailpath manpath mapfile module_path modules nameddirs options parameters patchars path pipestatus prompt psvar
	reswords saliases signals status sysparams errnos epochtime termcap terminfo userdirs usergroups watch widgets auto_resume
	ARGC ARGV0 BAUD CHILD_MAX COLUMNS COMPREPLY COPROC CPUTYPE DIRSTACK DIRSTACKSIZE EDITOR EGID EMACS ENV ERRNO EUID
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
	return allowlist.Inherits(name) || strings.HasSuffix(upper, "_PROXY") || strings.HasSuffix(name, "PATH") && !strings.HasSuffix(name, "_PATH") ||
		strings.HasSuffix(name, "_FUNCTIONS") || strings.HasSuffix(name, "_functions") || name == "GCONV_PATH" ||
		slices.ContainsFunc(reservedPrefixes[:], func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
