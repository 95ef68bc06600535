package inspect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// AsksVersion reports whether a call is a version query and no more.
func AsksVersion(call *allowlist.Call) bool {
	return call.Has(program.AsksVersion) && call.Command == call.Program
}

// checkNoShim requires a version query to reach the program itself. A version manager
// puts a script, or a link to itself, under the program's name. That picks a version
// by the project's files, and may download it or run the project's hooks.
func (s Site) checkNoShim(call *allowlist.Call) []reason.Finding {
	if s.Program == "" {
		return nil
	}
	target, err := s.find(s.Program)
	if err == nil && isNamedAfter(path.Base(target.Path), call.Program) && !strings.Contains(s.Program+target.Path, "shims/") && !s.isScript(target.Path) {
		return nil
	}
	return ask(reason.CommandRuns.At(call.Span, "%s stands in for %s, and the project's files may choose what it starts", s.Program, call.Name))
}

// isNamedAfter reports whether a file's name is one such as python3.13, vim.basic or x86_64-linux-gnu-gcc-12.
func isNamedAfter(file string, entry *allowlist.Command) bool {
	stem := func(name string) string { return strings.TrimRight(name, "0123456789.") }
	return slices.ContainsFunc(append(strings.Split(file, "-"), file), func(part string) bool {
		part, _, _ = strings.Cut(part, ".")
		return slices.ContainsFunc(entry.Names(), func(name string) bool { return stem(name) == stem(part) })
	})
}

// isScript takes a large file for compiled, and a small one that it cannot read for a script.
func (s Site) isScript(file string) bool {
	const maxScript = 256 << 10
	if s.Project.Size(file) > maxScript {
		return false
	}
	data, _ := s.read(file, maxScript)
	return strings.HasPrefix(data, "#!") || !strings.Contains(data, "\x00")
}
