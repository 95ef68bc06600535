package reason

import "fmt"

// A Span is a range of bytes in the judged command, End excluded.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Finding is one reason to ask. Its texts quote the command and the
// filesystem as they are, so escape them before they reach a terminal.
type Finding struct {
	Code Code `json:"code"`
	Span
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"` // the spelling that would pass, if there is one
	Pack    string `json:"pack,omitempty"` // the pack that would clear it, if there is one

	// Rule is the key and the entry of a policy that cause it, if any do: "ask: git log".
	Rule string `json:"rule,omitempty"`
	// Layer is whose policy has the rule: managed, user, project or superproject.
	Layer string `json:"layer,omitempty"`
}

// At returns a finding with this code and a message formatted as by [fmt.Sprintf].
func (c Code) At(span Span, format string, args ...any) Finding {
	return Finding{Code: c, Span: span, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns f with the given hint.
func (f Finding) WithHint(hint string) Finding {
	f.Hint = hint
	return f
}

// WithPack returns f, saying that turning on pack would clear it.
func (f Finding) WithPack(pack string) Finding {
	f.Pack = pack
	return f.WithHint(fmt.Sprintf("packs = [%q] in your policy allows this", pack))
}
