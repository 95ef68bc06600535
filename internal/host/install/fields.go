package install

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/text"
)

// fields is a JSON object that keeps its order.
type fields []field

type field struct {
	name  string
	value any // a string, a number, fields or a slice of these
}

// MarshalJSON implements [json.Marshaler].
func (f fields) MarshalJSON() ([]byte, error) {
	return f.encode(), nil
}

func (f fields) encode() []byte {
	members := make([]string, len(f))
	for i, m := range f {
		members[i] = marshal(m.name) + ":" + marshal(m.value)
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}

// equals reports whether a value has the same contents, however it is ordered and spaced.
func (f fields) equals(v hujson.Value) bool {
	v = v.Clone()
	v.Standardize()
	var ours, theirs any
	return json.Unmarshal(f.encode(), &ours) == nil && json.Unmarshal(v.Pack(), &theirs) == nil && reflect.DeepEqual(ours, theirs)
}

func marshal(value any) string {
	var data strings.Builder
	if err := text.JSONEncoder(&data).Encode(value); err != nil { // which leaves > and & readable
		panic(err) // only values that always encode get here
	}
	return strings.TrimSuffix(data.String(), "\n")
}
