package program

import "strings"

// IsPlainVariable reports whether a well-known variable names a mode, a tool or a folder, and so holds no secret.
func IsPlainVariable(name string) bool {
	const plain = " HOME PWD OLDPWD TMPDIR PATH USER LOGNAME SHELL TERM LANG LC_ALL HOSTNAME " +
		"LANGUAGE LC_CTYPE TZ COLUMNS LINES SHLVL COLORTERM TERM_PROGRAM DISPLAY EDITOR VISUAL PAGER MACHTYPE HOSTTYPE " +
		"CI NODE_ENV RAILS_ENV RACK_ENV APP_ENV FLASK_ENV MIX_ENV CC CXX GOOS GOARCH CGO_ENABLED " +
		"VIRTUAL_ENV CONDA_PREFIX CONDA_DEFAULT_ENV PYENV_ROOT PYENV_VERSION PYTHONPATH PYTHONHOME NVM_DIR NODE_PATH " +
		"GOPATH GOROOT GOBIN GOMODCACHE CARGO_HOME RUSTUP_HOME GEM_HOME JAVA_HOME ANDROID_HOME CUDA_HOME HOMEBREW_PREFIX " +
		"MANPATH LD_LIBRARY_PATH PKG_CONFIG_PATH XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR "
	return isWordOf(plain, name)
}

// IsModeVariable reports whether a variable is one that people set for their own code, and that the classic readers ignore.
func IsModeVariable(name string) bool {
	const modes = " CI DEBUG VERBOSE QUIET STAGE MODE ENVIRONMENT LOG_LEVEL PORT FORCE_COLOR " +
		"NODE_ENV RAILS_ENV RACK_ENV APP_ENV FLASK_ENV MIX_ENV GOOS GOARCH CGO_ENABLED PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE " +
		"FOO BAR BAZ VAR NAME TEST A B X Y foo bar x "
	return isWordOf(modes, name)
}

func isWordOf(padded, word string) bool {
	return !strings.Contains(word, " ") && strings.Contains(padded, " "+word+" ")
}
