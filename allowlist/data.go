package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/jq"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/sql"
	"github.com/rocheck/rocheck/internal/text"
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
			Name: "eval e eval-all ea", Summary: "query YAML, with the subcommands of the Go version", Style: Permuted,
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
			{Names: "--noout -noout --format -format --nonet --noblanks --nocdata --nowarning --recover --html --xmlout --version"},
			{Names: "--quiet --pedantic --nsclean --dropdtd --huge --stream --debug --timing"},
			{Names: "--xpath", Value: Text},
			{Names: "--pretty", Value: Number},
			{Names: "--encode", Value: Source},
			{Names: "--noent --c14n --c14n11 --exc-c14n --valid --loaddtd", Role: program.LoadsEntities},
			{Names: "--schema", Value: File, Role: program.NamesSchema},
		},
		Forbidden: []Forbidden{
			{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file", Hint: dropToPrint},
			{Names: "--xinclude", Code: reason.FlagReads, Does: "load the files and URLs that a document names"},
		},
		Rest:     File,
		Env:      []string{"XML_CATALOG_FILES"},
		Check:    checkXmllint,
		Behavior: program.Behavior{Does: program.SomeForms, Inspect: program.XMLDocuments},
	},
	{
		Name:    "sqlite3",
		Summary: "query a database that is opened with -readonly",
		Style:   Words,
		Flags: []Flag{
			{Names: "-readonly --readonly", Role: onlyPrints},
			{Names: "-version --version -safe -bail -batch -header -noheader -box -column -csv -json -line -list -markdown -table -tabs"},
			{Names: "-html -quote -ascii -echo --header --csv --json --column --line --table"},
			{Names: "-separator -nullvalue", Value: Text},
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
			{Names: "-layout -raw -nopgbrk -nodiag -bbox -bbox-layout -htmlmeta -tsv -q"},
			{Names: "-f -l", Value: Number},
			{Names: "-enc", Value: Source},
		},
		Operands: []Kind{File, Source},
		Check:    checkPDFToText,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:     "pdfinfo",
		Summary:  "describe a PDF",
		Style:    Words,
		Flags:    []Flag{{Names: "-box -meta -custom -js -struct -dests -url -isodates -rawdates"}, {Names: "-f -l", Value: Number}},
		Operands: []Kind{File},
		Check:    checkNoURL,
	},
	{
		Name:     "pdffonts",
		Summary:  "list the fonts of a PDF",
		Style:    Words,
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
					{Names: "-noout -text -subject -issuer -serial -dates -startdate -enddate -fingerprint -md5 -sha1 -sha256 -sha512"},
					{Names: "-pubkey -modulus -hash -subject_hash -issuer_hash -purpose -email -ocsp_uri"},
					{Names: "-inform -ext -nameopt -certopt -checkend -checkhost", Value: Text},
				},
			},
			{
				Name: "crl", Summary: "show a list of revoked certificates", Style: Words, Check: checkNoURL,
				Flags: []Flag{{Names: "-in", Value: File}, {Names: "-inform", Value: Text}, {Names: "-noout -text -issuer -lastupdate -nextupdate"}},
			},
			{Name: "md5 sha1 sha256 sha384 sha512", Summary: "print one kind of digest", Style: Words, Flags: []Flag{{Names: "-hex -binary -r"}}, Rest: File},
			{Name: "dgst", Summary: "print digests", Style: Words, Flags: []Flag{{Names: "-md5 -sha1 -sha256 -sha384 -sha512 -hex -binary -r"}}, Rest: File},
			{Name: "version", Summary: "print the version of openssl", Style: Words, Flags: []Flag{{Names: "-a -v -b -d -f -o -p"}}},
		},
		Env:      []string{"OPENSSL_CONF", "OPENSSL_CONF_INCLUDE", "OPENSSL_MODULES", "OPENSSL_ENGINES"},
		Behavior: program.Behavior{Does: program.SomeForms},
	},
}

var yqOptions = Options{
	Flags: []Flag{
		{Names: "-r -e --exit-status -n --null-input -c -C -M -V --version"},
		{Names: "-P --prettyPrint -N --no-doc --no-colors"},           // Go only
		{Names: "-y --yaml-output -Y -j -S --sort-keys --raw-output"}, // Python only
		{Names: "-o -p --output-format --input-format", Value: Text, Role: namesFormat},
		{Names: "--unwrapScalar", Value: Text, Arity: Attached},
		{Names: "-I", Value: Number},
	},
	Forbidden: []Forbidden{
		{Names: "-i --inplace --in-place", Code: reason.FlagWrites, Does: "rewrite its files", Hint: dropToPrint},
		{Names: "-s --split-exp", Code: reason.FlagWrites, Does: "write a file for each result, if it is the Go version"},
	},
}

// checkYq requires an expression that is harmless in both languages.
func checkYq(call *Call) []reason.Finding {
	for _, use := range call.Uses(namesFormat) {
		// To the Python program this value may be an operand.
		if value := use.Value; value.Unknown || !text.IsOneOf(strings.TrimPrefix(value.Text, "="), "yaml y json j props csv tsv xml toml") {
			return ask(reason.BadArgument.At(value.Span, "%s is not a format that yq is known to have", value.Text))
		}
	}
	if len(call.Operands) == 1 && jq.IsYqDocument(call.Operands[0].Text) {
		call.Operands[0].Kind = File
	}
	return checkSources(call, jq.CheckYq)
}

func checkXmllint(call *Call) []reason.Finding {
	return append(checkEncoding(call, "--encode"), checkNoURL(call)...)
}

// checkEncoding requires a well-known encoding, since a program may look for a table or a module of that name.
func checkEncoding(call *Call, flag string) []reason.Finding {
	for _, use := range call.Flags {
		if use.Name == flag && !text.IsOneOf(strings.ToLower(use.Value.Text), "utf-8 utf8 ascii ascii7 latin1 iso-8859-1") {
			return ask(reason.BadArgument.At(use.Value.Span, "%s is not an encoding that %s is known to have built in", use.Value.Text, call.Name))
		}
	}
	return nil
}

func checkSQLite(call *Call) []reason.Finding {
	if len(call.Operands) == 0 && len(call.Flags) == 1 && text.IsOneOf(call.Flags[0].Name, "-version --version") {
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
	return append(checkEncoding(call, "-enc"), checkNoURL(call)...)
}
