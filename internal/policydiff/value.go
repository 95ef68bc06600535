package policydiff

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/revision"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

const (
	wholeFile  = "" // the one key of a file that is neither JSON nor TOML
	deepestKey = 8  // anything nested deeper is compared as one value
)

// A value is a setting that is not a table, in a spelling that layout and comments do not change.
type value struct {
	text string
	line int
}

// readValues returns the values of a file by their dotted keys.
func readValues(file revision.File) (map[string]value, error) {
	values := map[string]value{}
	data, err := text.Decode(file.Content)
	switch extension := text.FoldCase(path.Ext(file.Name)); {
	case err != nil:
	case hasFrontMatter(file.Name):
		addFrontMatter(values, string(data))
	case extension == ".toml":
		root, fault := tomldoc.Parse(data)
		if fault != nil {
			return nil, errors.New("it is not valid TOML")
		}
		addTOML(values, nil, root)
	case extension != ".json" && extension != ".jsonc":
		values[wholeFile] = value{text: string(data)}
	case len(bytes.TrimSpace(data)) > 0:
		root, err := jsonread.ParseWithComments(data)
		if err != nil {
			return nil, errors.New("it is not valid JSON") // the parser's own words may quote a credential
		}
		addJSON(values, nil, &root, text.LinesOf(data))
	}
	return values, err
}

// below quotes a key that would otherwise pass for several, or for none.
func below(keys []string, key string) []string {
	if key == "" || strings.ContainsAny(key, `."`) {
		key = strconv.Quote(key)
	}
	return append(slices.Clip(keys), key)
}

func addTOML(values map[string]value, keys []string, v *tomldoc.Value) {
	if v.Kind != tomldoc.Table && v.Kind != tomldoc.InlineTable || len(keys) == deepestKey {
		values[strings.Join(keys, ".")] = value{spell(v), v.Line}
		return
	}
	for _, field := range v.Items {
		addTOML(values, below(keys, field.Key), field)
	}
}

func addJSON(values map[string]value, keys []string, v *hujson.Value, lines text.Lines) {
	object, isObject := v.Value.(*hujson.Object)
	if !isObject || len(keys) == deepestKey || len(keys) > 0 && len(object.Members) == 0 {
		values[strings.Join(keys, ".")] = value{spellJSON(v.Clone()), lines.At(v.StartOffset)}
		return
	}
	last := map[string]*hujson.Value{} // which counts, where a key is set twice
	for i, member := range object.Members {
		last[jsonread.StringOf(&member.Name)] = &object.Members[i].Value
	}
	for key, member := range last {
		addJSON(values, below(keys, key), member, lines)
	}
}

// spellJSON sorts the keys of objects.
func spellJSON(v hujson.Value) string {
	v.Minimize()
	var decoded any
	if json.Unmarshal(v.Pack(), &decoded) != nil {
		return v.String()
	}
	sorted, _ := json.Marshal(decoded) // what was decoded encodes
	return string(sorted)
}
