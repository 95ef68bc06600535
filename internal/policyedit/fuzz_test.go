package policyedit

import (
	"testing"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// An entry that is added to a policy that loads is then in it, and the text is still TOML.
func FuzzAdd(f *testing.F) {
	for _, content := range []string{"", "tasks = ['go vet' # a ]\r\n]", "\ufeff# note\n[[command]]\nname = 'a'", "tasks = [\n  # \"go test\",\n]\nlog = true"} {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		d, err := parseDocument(content)
		if err != nil || policy.DraftUser(policy.Sources{Env: []string{"HOME=/nonexistent"}}, content).Fault != nil {
			return
		}
		entry := Entry{Key: Tasks, Value: "go test"}
		d.add([]Entry{entry})
		if _, fault := tomldoc.Parse([]byte(d.text)); fault != nil || !d.has(entry) {
			t.Errorf("got %q, with the fault %v", d.text, fault)
		}
	})
}
