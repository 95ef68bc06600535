package results

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// writeSARIF makes each failure a result, whose rule is the code that the command got.
func writeSARIF(w io.Writer, run Run) error {
	var codes []reason.Code
	rules, found := []object{}, []object{}
	for _, r := range run.failures() {
		code := cmp.Or(r.Got().Code, r.Verdict.Code)
		index := slices.Index(codes, code)
		if index < 0 {
			index = len(codes)
			codes, rules = append(codes, code), append(rules, sarifRule(code))
		}
		found = append(found, object{
			"ruleId":    code,
			"ruleIndex": index,
			"level":     "error",
			"message":   object{"text": sarifText(describe(r))},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": sarifURI(r.File)},
				"region":           object{"startLine": r.Line},
			}}},
		})
	}
	driver := object{"name": "rocheck", "version": run.Version, "informationUri": "https://github.com/rocheck/rocheck", "rules": rules}
	return encode(w, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": driver}, "results": found}},
	})
}

func sarifRule(code reason.Code) object {
	info, _ := reason.Lookup(code)
	return object{
		"id":               code,
		"shortDescription": object{"text": info.Title},
		"fullDescription":  object{"text": info.Explanation},
		"help":             object{"text": "Run: rocheck explain " + code},
	}
}

// sarifText keeps a command from passing for a placeholder, {0}, or a link, [text](target).
func sarifText(text string) string {
	return strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)
}

func sarifURI(file string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
	}
	return uri.String()
}
