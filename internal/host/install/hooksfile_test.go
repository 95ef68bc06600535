package install

import (
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/shell"
)

var testOptions = Options{Program: "/opt/it's here/rocheck", Guard: true}

// settingsSamples are files as people keep them.
var settingsSamples = []string{
	"{}",
	`{"z":1,"a":[1.50,"<\u00e9>"]}`,
	"{\n\t\"z\": 1,\n\t\"a\": {}\n}\n",
	"{\r\n    \"z\": 1\r\n}\r\n",
	"// mine\n{\n  \"z\": 1 // why\n  /* more */\n}\n",
	"{\n  \"hooks\": {\n    \"Stop\": [],\n    \"BeforeTool\": [\n      {\"hooks\": [{\"command\": \"lint\"}]} // keep\n    ]\n  },\n  \"z\": 1\n}\n",
	`{"hooks":{"Stop":[]},"hooks":{"BeforeTool":[1,null,{"hooks":"odd"}]}}`,
}

func TestUninstallRestoresEveryByte(t *testing.T) {
	gemini := geminiTarget()
	format, r := gemini.format, gemini.registration(testOptions)
	for _, before := range settingsSamples {
		installed, err := format.with([]byte(before), r)
		if err != nil {
			t.Fatalf("%q: %v", before, err)
		}
		if strings.Contains(before, "\r\n") && strings.Count(string(installed), "\n") != strings.Count(string(installed), "\r\n") {
			t.Errorf("mixed line ends in %q", installed)
		}
		if after, err := format.without(installed); err != nil || string(after) != before {
			t.Errorf("%q came back as %q, %v", before, after, err)
		}
	}
}

func TestEveryHostReadsBackWhatItInstalls(t *testing.T) {
	for _, h := range All() {
		format, r := h.format, h.registration(testOptions)
		old, err := format.with(nil, h.registration(Options{Program: "/old/rocheck", Desk: true}))
		if err != nil {
			t.Fatal(err)
		}
		data, err := format.with(old, r)
		if err != nil {
			t.Fatal(err)
		}
		if lines, err := format.lines(data); err != nil || len(lines) != 1 || !slices.Equal(shell.Split(host.HookCommand(lines[0]), ""), r.argv) {
			t.Errorf("%s: got %q, %v; want %q", h.Name, lines, err, r.argv)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for _, sample := range settingsSamples {
		f.Add(sample)
	}
	f.Add(`{"hooks":{"BeforeTool":[ // why` + "\n" + `{"hooks":[{"command":"rocheck hook"}]},{"hooks":[]}]}}`)
	f.Add(`{"hooks":{"BeforeTool":[{"a":1} /* b */ ,{"command":"rocheck hook"}]}}`)
	gemini := geminiTarget()
	format, r := gemini.format, gemini.registration(testOptions)
	f.Fuzz(func(t *testing.T, before string) {
		once, err := format.with([]byte(before), r)
		if err != nil {
			return
		}
		if twice, err := format.with(once, r); err != nil || string(twice) != string(once) {
			t.Fatalf("%q, installed again, is %q, %v", once, twice, err)
		}
		after, err := format.without(once)
		if err != nil {
			t.Fatal(err)
		}
		if lines, err := format.lines(after); err != nil || lines != nil {
			t.Errorf("%q still has %q, %v", after, lines, err)
		}
	})
}

func geminiTarget() *Target {
	all := All()
	return all[slices.IndexFunc(all, func(t *Target) bool { return t.Agent == &agents.Gemini })]
}
