package gitprobe

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// These variables, named without their GIT_, leave a read harmless. With any other, the command asks.
const (
	// These matter only to commands that edit or connect, or with a terminal.
	idleVariables = "EDITOR SEQUENCE_EDITOR PAGER ASKPASS SSH TERMINAL_PROMPT MERGE_AUTOEDIT PROXY_COMMAND ALLOW_PROTOCOL " +
		"PROTOCOL_FROM_USER LFS_SKIP_SMUDGE OPTIONAL_LOCKS NO_LAZY_FETCH ADVICE FLUSH"
	idlePrefixes = "AUTHOR_ COMMITTER_ SSH_ SSL_ HTTP_ PROXY_SSL_"
	// These affect the probes just as they affect the command. GIT_CONFIG is not listed: it affects only git config,
	// and would hide the real settings from the probe.
	probedVariables = "CONFIG_NOSYSTEM CONFIG_GLOBAL CONFIG_SYSTEM CONFIG_COUNT CONFIG_PARAMETERS " +
		"CEILING_DIRECTORIES DISCOVERY_ACROSS_FILESYSTEM NO_REPLACE_OBJECTS ATTR_NOSYSTEM"
	probedPrefixes = "CONFIG_KEY_ CONFIG_VALUE_"
	// These belong to shell prompts, images and CI systems, and git does not read them. They are
	// listed one by one, since git has its own that look alike, such as GIT_COMMIT_GRAPH_PARANOIA.
	foreignVariables = "BRANCH LOCAL_BRANCH COMMIT PREVIOUS_COMMIT PREVIOUS_SUCCESSFUL_COMMIT URL DEPTH STRATEGY SUBMODULE_STRATEGY " +
		"PREFIX TOKEN USER USERNAME EMAIL USER_NAME USER_EMAIL PASSWORD HOME INSTALL_ROOT " +
		"SHA SHA1 SHORT_SHA HASH SHORT_HASH REV REVISION REF REF_NAME TAG TAG_NAME VERSION DESCRIBE BRANCH_NAME " +
		"COMMIT_SHA COMMIT_HASH COMMIT_ID COMMIT_SHORT COMMIT_MESSAGE COMMIT_DATE COMMIT_AUTHOR COMMIT_REF " +
		"REPO REPO_URL REPOSITORY REMOTE REMOTE_URL CHECKOUT CHECKOUT_DIR CLONE_PATH CLEAN_FLAGS FETCH_EXTRA_FLAGS " +
		"SUBMODULE_DEPTH SUBMODULE_PATHS SUBMODULE_UPDATE_FLAGS"
	foreignPrefixes = "PS1_ PROMPT_ COMPLETION_"
)

// IsUnsafeVariable reports whether a NAME=value of the environment can change what git runs, reads or writes.
func IsUnsafeVariable(entry string) bool {
	name, value, _ := strings.Cut(entry, "=")
	rest, ours := strings.CutPrefix(name, "GIT_")
	return ours && !isHarmlessVariable(rest, value)
}

func isHarmlessVariable(name, value string) bool {
	if text.IsOneOf(name, idleVariables+" "+probedVariables+" "+foreignVariables) || strings.HasPrefix(name, "TRACE") && IsOff(value) && name != "TRACE_REDACT" {
		return true
	}
	return slices.ContainsFunc(strings.Fields(idlePrefixes+" "+probedPrefixes+" "+foreignPrefixes), func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}
