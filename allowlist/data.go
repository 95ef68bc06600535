package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/jq"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/sql"
	"github.com/rocheck/rocheck/reason"
)

// namesFormat marks a flag whose value is the format of what is read or printed.
const namesFormat Role = "names-format"

// dataTools query structured files.
var dataTools = []*Command{
	{
		// Two programs have this name: one in Go with a language of its own, and one
		// in Python that hands its filter and its unknown flags to jq.
		Name:    "yq",
		Summary: "query YAML, with an expression that sees only its input",
		Style:   Permuted,
		Shared:  []*Options{&yqOptions},
		Subcommands: []*Command{{
			Name: "eval e eval-all ea", Summary: "the same, in the Go program's longer spelling", Style: Permuted,
			Shared: []*Options{&yqOptions}, Operands: []Kind{Source}, Rest: File, Check: checkYq,
		}},
		Bare:     true,
		Operands: []Kind{Source},
		Rest:     File,
		Helpers:  []string{"jq"},
		Check:    checkYq,
		Behavior: program.Behavior{Does: program.SomeForms, Inspect: program.YAMLQuery},
	},
	{
		Name:    "xmllint",
		Summary: "check and query XML, without loading external entities",
		Style:   Words,
		Flags: []Flag{
			{Names: "--noout --format --nonet --noblanks --nocdata --nowarning --recover --html --version"},
			{Names: "--xpath", Value: Text},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file", Hint: dropToPrint},
			{Names: "--noent --c14n --valid --xinclude --schema", Code: reason.FlagReads, Does: "load the files and URLs that a document names"},
		},
		Rest:     File,
		Env:      []string{"XML_CATALOG_FILES"},
		Check:    checkNoURL,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:    "sqlite3",
		Summary: "query a database that is opened with -readonly",
		Style:   Words,
		Flags: []Flag{
			{Names: "-readonly --readonly", Role: onlyPrints},
			{Names: "-version --version -safe -bail -batch -header -noheader -box -column -csv -json -line -list -markdown -table -tabs"},
		},
		Operands: []Kind{File},
		Rest:     Source,
		Check:    checkSQLite,
		Behavior: program.Behavior{Does: program.SomeForms, Inspect: program.SQLiteDatabase},
	},
	{
		Name:    "pdftotext",
		Summary: "print the text of a PDF, given - for its output",
		Style:   Words,
		Flags: []Flag{
			{Names: "-layout -raw -nopgbrk -q"},
			{Names: "-f -l", Value: Number},
		},
		Operands: []Kind{File, Source},
		Check:    checkPDFToText,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "pdfinfo",
		Summary:  "describe a PDF",
		Style:    Words,
		Flags:    []Flag{{Names: "-box -meta -isodates -rawdates"}, {Names: "-f -l", Value: Number}},
		Operands: []Kind{File},
		Check:    checkNoURL,
	},
	{
		Name:    "openssl",
		Summary: "show certificates and digests",
		Style:   Words,
		Subcommands: []*Command{
			{
				Name: "x509", Summary: "show a certificate", Style: Words, Check: checkNoURL,
				Flags: []Flag{
					{Names: "-in", Value: File},
					{Names: "-noout -text -subject -issuer -serial -dates -startdate -enddate -fingerprint -sha1 -sha256"},
				},
			},
			{Name: "dgst", Summary: "print digests", Style: Words, Flags: []Flag{{Names: "-md5 -sha1 -sha256 -sha384 -sha512 -hex -binary -r"}}, Rest: File},
			{Name: "version", Summary: "print the version of openssl", Style: Words, Flags: []Flag{{Names: "-a -v"}}},
		},
		Env:      []string{"OPENSSL_CONF", "OPENSSL_CONF_INCLUDE", "OPENSSL_MODULES", "OPENSSL_ENGINES"},
		Behavior: program.Behavior{Does: program.SomeForms},
	},
}

var yqOptions = Options{
	Flags: []Flag{
		{Names: "-r -e --exit-status -n --null-input -c -C -M -V --version"},
		{Names: "-P --prettyPrint -N --no-doc"}, // Go only
		{Names: "-y --yaml-output -Y"},          // Python only
		{Names: "-o -p", Value: Text, Role: namesFormat},
		{Names: "-I", Value: Number},
	},
	Forbidden: []Forbidden{
		{Names: "-i --inplace --in-place", Code: reason.FlagWrites, Does: "rewrite its files", Hint: dropToPrint},
		{Names: "-s --split-exp", Code: reason.FlagWrites, Does: "write a file for each result, where it is the Go program"},
	},
}

// checkYq requires an expression that is harmless in both languages.
func checkYq(call *Call) []reason.Finding {
	for _, use := range call.Uses(namesFormat) {
		// To the Python program this value may be an operand.
		if value := use.Value; value.Unknown || !spells("yaml y json j props csv tsv xml toml", strings.TrimPrefix(value.Text, "=")) {
			return ask(reason.BadArgument.At(value.Span, "%s is not a format that yq is known to have", value.Text))
		}
	}
	return checkSources(call, jq.CheckYq)
}

func checkSQLite(call *Call) []reason.Finding {
	if len(call.Operands) == 0 && len(call.Flags) == 1 && spells("-version --version", call.Flags[0].Name) {
		return nil
	}
	if len(call.Operands) < 2 || call.Operands[1].Loose {
		return ask(reason.CommandRuns.At(call.Span, "without a statement on the line, sqlite3 takes commands from its input"))
	}
	if !call.Has(onlyPrints) {
		return ask(reason.CommandWrites.At(call.Span, "sqlite3 may create or change the database").WithHint("add -readonly"))
	}
	return append(checkNoURL(call), checkSources(call, sql.Check)...)
}

func checkPDFToText(call *Call) []reason.Finding {
	if len(call.Operands) < 2 || call.Operands[1].Text != "-" {
		return ask(reason.OperandWrites.At(call.Span, "pdftotext would write a file").WithHint("give - as the second operand"))
	}
	return checkNoURL(call)
}
