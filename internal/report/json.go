package report

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/reason"
)

// A Reference shows the table and the reason codes. A [Printer] and [JSON] are the two.
type Reference interface {
	Codes(infos []reason.Info)
	Code(info reason.Info)
	Table(rules *policy.Policy)
	Pack(pack allowlist.Pack, rules *policy.Policy)
	Entry(name string, entry *allowlist.Command, needs allowlist.Pack)
	Refusal(name string, why *allowlist.Forbidden)
}

// JSON writes each answer as one object. Its fields are a promise, listed in docs/cli.md.
type JSON struct {
	Out *json.Encoder
}

func (j JSON) write(answer any) {
	_ = j.Out.Encode(answer) // as for text, the command line watches the stream for errors
}

type codeJSON struct {
	Code        reason.Code   `json:"code"`
	Title       string        `json:"title"`
	Explanation string        `json:"explanation"`
	Effect      reason.Effect `json:"effect"`
	Hazard      bool          `json:"hazard"`
	Asks        exampleJSON   `json:"asks,omitzero"`
	Passes      exampleJSON   `json:"passes,omitzero"`
}

type exampleJSON struct {
	Command string `json:"command,omitempty"`
	Given   string `json:"given,omitempty"`
}

func codeOf(info reason.Info) codeJSON {
	return codeJSON{
		Code: info.Code, Title: info.Title, Explanation: info.Explanation, Effect: info.Effect, Hazard: info.Hazard,
		Asks: exampleJSON{info.Asks.Command, info.Asks.Given}, Passes: exampleJSON{info.Passes.Command, info.Passes.Given},
	}
}

// Codes writes all that is known of every code.
func (j JSON) Codes(infos []reason.Info) {
	var codes []codeJSON
	for _, info := range infos {
		codes = append(codes, codeOf(info))
	}
	j.write(map[string]any{"codes": codes})
}

// Code writes all that is known of one code.
func (j JSON) Code(info reason.Info) {
	j.write(codeOf(info))
}

type summaryJSON struct {
	Name    string         `json:"name"`
	Names   []string       `json:"names"`
	Summary string         `json:"summary"`
	Pack    allowlist.Pack `json:"pack,omitempty"`
}

func summaries(entries []*allowlist.Command) []summaryJSON {
	all := []summaryJSON{}
	for _, entry := range entries {
		all = append(all, summaryJSON{entry.Names()[0], entry.Names(), entry.Summary, entry.Pack})
	}
	slices.SortStableFunc(all, func(a, b summaryJSON) int { return strings.Compare(a.Name, b.Name) })
	return all
}

type packJSON struct {
	Kind     string         `json:"kind"`
	Name     allowlist.Pack `json:"name"`
	Summary  string         `json:"summary"`
	On       bool           `json:"on"`
	Programs []string       `json:"programs"`
}

func packOf(pack allowlist.Pack, rules *policy.Policy) packJSON {
	return packJSON{"pack", pack, pack.Summary(), slices.Contains(rules.Rules.Packs, pack), programsOf(pack)}
}

// Table writes the built-in programs, the packs, and what the policy adds.
func (j JSON) Table(rules *policy.Policy) {
	var packs []packJSON
	for _, pack := range allowlist.Packs() {
		packs = append(packs, packOf(pack, rules))
	}
	j.write(map[string]any{"programs": summaries(slices.Collect(allowlist.All())), "packs": packs, "policy": rules.Settings()})
}

// Pack writes what one pack allows, and whether it is on.
func (j JSON) Pack(pack allowlist.Pack, rules *policy.Policy) {
	j.write(packOf(pack, rules))
}

type entryJSON struct {
	Kind string `json:"kind"`
	summaryJSON
	NeedsPack   allowlist.Pack  `json:"needs_pack,omitempty"`
	Subcommands []summaryJSON   `json:"subcommands"`
	Flags       []flagJSON      `json:"flags"`
	Forbidden   []forbiddenJSON `json:"forbidden"`
	Operands    []string        `json:"operands"`
	Rest        string          `json:"rest,omitempty"`
	Env         []string        `json:"env"`
}

type flagJSON struct {
	Names    []string `json:"names"`
	Values   []string `json:"values"`
	Attached bool     `json:"attached,omitempty"`
}

type forbiddenJSON struct {
	Names []string    `json:"names"`
	Code  reason.Code `json:"code"`
	Does  string      `json:"does"`
	Hint  string      `json:"hint,omitempty"`
}

// Entry writes what the table accepts and forbids for a program or subcommand, here called name.
func (j JSON) Entry(name string, entry *allowlist.Command, needs allowlist.Pack) {
	e := entryJSON{
		Kind: "entry", summaryJSON: summaryJSON{Name: name, Names: entry.Names(), Summary: entry.Summary}, NeedsPack: needs,
		Subcommands: summaries(entry.Subcommands), Flags: []flagJSON{}, Forbidden: []forbiddenJSON{},
		Operands: kindNames(entry.Operands...), Env: append([]string{}, entry.Env...),
	}
	if entry.Rest != allowlist.None {
		e.Rest = entry.Rest.String()
	}
	for flag := range entry.AllFlags() {
		e.Flags = append(e.Flags, flagJSON{strings.Fields(flag.Names), kindNames(flag.Value, flag.Second), flag.Arity == allowlist.Attached})
	}
	for row := range entry.AllForbidden() {
		e.Forbidden = append(e.Forbidden, forbiddenJSON{strings.Fields(row.Names), row.Code, row.Does, row.Hint})
	}
	j.write(e)
}

func kindNames(kinds ...allowlist.Kind) []string {
	names := []string{}
	for _, kind := range kinds {
		if kind != allowlist.None {
			names = append(names, kind.String())
		}
	}
	return names
}

// Refusal writes why a program or subcommand has no entry.
func (j JSON) Refusal(name string, why *allowlist.Forbidden) {
	j.write(map[string]any{"kind": "refusal", "name": name, "code": why.Code, "does": why.Does})
}
