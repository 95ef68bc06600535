package doctor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
)

// checkShell looks for definitions that make a name in the table run something
// else, and for options that change what a line means.
// Claude Code and Codex load them into the shell that runs a command.
func (d *Doctor) checkShell() {
	home := d.Env.Home()
	if home == "" {
		return
	}
	scan := rcScanner{home: home, warn: func(err error) { d.report(Note, "shell", err.Error(), "") }}
	for _, name := range []string{".bashrc", ".bash_aliases", ".bash_profile", ".bash_login", ".profile"} {
		scan.file(filepath.Join(home, name))
	}
	for _, name := range []string{".zshenv", ".zprofile", ".zshrc", ".zlogin"} {
		scan.file(filepath.Join(cmp.Or(d.Env.Get("ZDOTDIR"), home), name))
	}

	before := len(d.checks)
	for _, def := range scan.found {
		if entry := d.allowable(def.name); entry != nil {
			d.reportShadow(entry, def)
		}
	}
	if len(d.checks) == before {
		d.report(OK, "shell", "no alias or function in your shell's start-up files replaces a program that rocheck knows", "")
	}
	for _, option := range scan.options {
		d.report(Problem, "shell", fmt.Sprintf("%s:%d: %s %s; rocheck judges commands without it", option.file, option.line, option.name, option.value),
			"remove it, if you can do without it")
	}
}

// allowable returns the entry of a program that the policy could allow, or nil.
func (d *Doctor) allowable(name string) *allowlist.Command {
	rules := d.rules.Rules
	entry := cmp.Or(allowlist.Find(rules.Commands, name), allowlist.Lookup(name))
	if entry == nil || slices.Contains(rules.Ask, name) || entry.Pack != "" && !slices.Contains(rules.Packs, entry.Pack) {
		return nil
	}
	return entry
}

func (d *Doctor) reportShadow(entry *allowlist.Command, def definition) {
	what := fmt.Sprintf("%s:%d: alias %s='%s'", def.file, def.line, def.name, def.value)
	if def.function {
		what = fmt.Sprintf("%s:%d: the function %s", def.file, def.line, def.name)
	}
	if addsPlainFlags(entry, def) {
		d.report(Note, "shell", what+" only adds harmless flags", "")
		return
	}
	d.report(Problem, "shell", fmt.Sprintf("%s runs in place of the %s that rocheck judges", what, def.name),
		fmt.Sprintf("rename or remove it, or put ask = [%q] in your policy", def.name))
}

// addsPlainFlags reports whether def is like ls='ls --color=auto': the program
// itself, with accepted flags that no verdict depends on.
func addsPlainFlags(entry *allowlist.Command, def definition) bool {
	words := strings.Fields(def.value)
	if len(words) == 0 || words[0] != def.name || strings.ContainsAny(def.value, ";&|<>$`()\n") {
		return false
	}
	argv := make([]allowlist.Arg, len(words))
	for i, word := range words {
		argv[i].Text = word
	}
	call, findings := entry.Match(argv)
	return len(findings) == 0 && call.Command == entry && len(call.Operands)+len(call.Wrapped) == 0 &&
		!slices.ContainsFunc(call.Flags, func(flag allowlist.Use) bool { return flag.Role != "" || flag.Value.Kind.IsPath() })
}
