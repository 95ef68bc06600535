package results

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

func writeSARIF(w io.Writer, report Report) error {
	var ids []string
	rules, found := []object{}, []object{}
	for _, e := range report.shown() {
		index := slices.Index(ids, e.Rule.ID)
		if index < 0 {
			index = len(ids)
			ids, rules = append(ids, e.Rule.ID), append(rules, sarifRule(e.Rule))
		}
		found = append(found, object{
			"ruleId":    e.Rule.ID,
			"ruleIndex": index,
			"level":     [...]string{Error: "error", Warning: "warning", Note: "note"}[e.Level],
			"message":   object{"text": sarifText(e.describe())},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": sarifURI(e.File)},
				"region":           object{"startLine": e.Line},
			}}},
		})
	}
	driver := object{"name": "rocheck", "version": report.Version, "informationUri": "https://github.com/rocheck/rocheck", "rules": rules}
	return encode(w, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": driver}, "results": found}},
	})
}

func sarifRule(rule Rule) object {
	return object{
		"id":               rule.ID,
		"shortDescription": object{"text": rule.Title},
		"fullDescription":  object{"text": rule.Explanation},
		"help":             object{"text": rule.Help},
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
