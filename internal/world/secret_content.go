package world

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// This file judges a file by what it holds now.

const (
	maxSettings = 64 << 10 // the largest file that is searched for a credential
	maxHarmless = 1 << 20  // the largest that can be shown to hold none
)

// Precisely returns a view of the project in which a secret's name is not enough:
// using only the name passes, and so does reading a file that plainly holds no secret.
func (p *Project) Precisely() *Project {
	view := *p
	view.config.Precise = true
	return &view
}

// IsPrecise reports whether the project is such a view.
func (p *Project) IsPrecise() bool { return p.config.Precise }

// IsListed reports whether the policy's own secrets match a real path. Those apply whatever the file holds.
func (p *Project) IsListed(file string) bool { return p.matches(p.secrets, file) }

// HoldsSecret reports whether something secret lies at a real path now, by the precise rules.
func (p *Project) HoldsSecret(file string) bool {
	if !p.IsSecret(file) {
		return p.credentialIn(file) != ""
	}
	found := p.lstat(file)
	return (found.info != nil || found.err != nil) && !p.isHarmless(file, file)
}

// HoldsNoSecret reports whether the view is precise, and the file at a real path is a secret only by its name.
func (p *Project) HoldsNoSecret(file string) bool {
	return p.config.Precise && p.IsSecretFile(file) && p.isHarmless(file, file)
}

// spares reports whether a use of the file at a real path passes, although the name that leads to it is a secret's.
func (p *Project) spares(name, file string, how use) bool {
	switch {
	case !p.config.Precise:
		return false
	case how == usesName: // in a folder that the policy lists as secret, the names are secret too
		return !p.IsListed(path.Dir(name))
	}
	return how == readsFile && p.isHarmless(name, file)
}

// isHarmless reports whether a file has one of the forms that, under this name, hold no secret.
func (p *Project) isHarmless(name, file string) bool {
	info := p.lstat(file).info
	if info == nil || !info.Mode().IsRegular() || Within("/proc", file) || p.IsListed(name) {
		return false
	}
	content, err := p.System().ReadFile(file, maxHarmless)
	return err == nil && hasHarmlessForm(fold(path.Base(name)), string(content))
}

// credentialIn names the credential in a small settings file at a real path, or returns "".
func (p *Project) credentialIn(file string) string {
	if isSourceCode(fold(path.Ext(file))) {
		return ""
	}
	credential, seen := p.credentials[file]
	if size := p.Size(file); seen || size == 0 || size > maxSettings || p.matches(p.notSecrets, file) {
		return credential
	}
	content, _ := p.System().ReadFile(file, maxSettings) // what cannot be read here, the command cannot read either
	if decoded, err := text.Decode(content); err == nil {
		content = decoded
	}
	if settings := string(content); !strings.HasPrefix(settings, "#!") {
		credential = redact.Find(settings)
	}
	p.credentials[file] = credential
	return credential
}

// isSourceCode reports whether an extension is that of source code or docs. It excludes those under which a private
// key is often saved by mistake.
func isSourceCode(extension string) bool {
	return isSourceOrDoc(extension) && extension != ".pub" && extension != ".crt"
}
