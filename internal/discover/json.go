package discover

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// parseJSON takes comments and trailing commas too.
func parseJSON(content string) (gjson.Result, error) {
	const mostBrackets = 10_000 // as many as encoding/json lets nest; the other parsers recurse without limit
	data := []byte(content)
	if !json.Valid(data) {
		if strings.Count(content, "[")+strings.Count(content, "{") > mostBrackets {
			return gjson.Result{}, errors.New("it is not valid JSON")
		}
		var err error
		if data, err = hujson.Standardize(data); err != nil {
			return gjson.Result{}, errors.New("it is not valid JSON: " + strings.TrimPrefix(err.Error(), "hujson: "))
		}
	}
	return gjson.ParseBytes(data), nil
}

func (p *Project) readJSON(dir, name string) gjson.Result {
	content, _ := p.read(filepath.Join(dir, name)) // a manifest's faults are reported with its scripts
	doc, _ := parseJSON(content)
	return doc
}

// texts returns a string, or those of a list.
func texts(value gjson.Result) []string {
	var all []string
	for _, item := range value.Array() {
		if item.Type == gjson.String {
			all = append(all, item.Str)
		}
	}
	return all
}
