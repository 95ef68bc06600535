package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/jsonread"
)

// A document is a settings file that can be edited without disturbing its order,
// its spacing or its comments.
type document struct {
	root    hujson.Value
	newline string
	indent  string // one level
}

func parseDocument(data []byte) (*document, error) {
	data, err := jsonread.SettingsText(data)
	if err != nil {
		return nil, err
	}
	root, err := jsonread.ParseWithComments(data)
	if err != nil {
		return nil, err
	}
	top, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	doc := &document{root: root, newline: "\n", indent: "  "}
	if bytes.Contains(data, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	if len(top.Members) > 0 {
		_, indent := splitExtra(top.Members[0].Name.BeforeExtra)
		doc.indent = cmp.Or(strings.TrimLeft(indent, "\r\n"), doc.indent)
	}
	return doc, nil
}

// ensure returns a field of an object that is nested depth deep, adding it with the given value if it is missing.
func (d *document) ensure(parent *hujson.Value, depth int, name string, value any) (*hujson.Value, error) {
	fresh, err := d.render(value, depth+1)
	if err != nil {
		return nil, err
	}
	if found := jsonread.Member(parent, name); found != nil {
		if found.Value.Kind() != fresh.Value.Kind() {
			return nil, fmt.Errorf("%q has an unexpected type", name)
		}
		return found, nil
	}
	o := parent.Value.(*hujson.Object)
	fresh.BeforeExtra = hujson.Extra(" ")
	key := hujson.Value{BeforeExtra: d.makeRoom(&o.AfterExtra, len(o.Members), depth), Value: hujson.String(name)}
	o.Members = append(o.Members, hujson.ObjectMember{Name: key, Value: fresh})
	return jsonread.Member(parent, name), nil
}

// push appends to an array that is nested depth deep.
func (d *document) push(parent *hujson.Value, depth int, value any) error {
	fresh, err := d.render(value, depth+1)
	a := parent.Value.(*hujson.Array)
	fresh.BeforeExtra = d.makeRoom(&a.AfterExtra, len(a.Elements), depth)
	a.Elements = append(a.Elements, fresh)
	return err
}

func (d *document) render(value any, depth int) (hujson.Value, error) {
	var data bytes.Buffer
	if err := json.Indent(&data, []byte(marshal(value)), strings.Repeat(d.indent, depth), d.indent); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse(bytes.ReplaceAll(data.Bytes(), []byte("\n"), []byte(d.newline)))
}

// makeRoom returns what goes before a new last item. A comment at the end of the
// container moves there, so that it stays beside the item it was written for.
func (d *document) makeRoom(end *hujson.Extra, items, depth int) hujson.Extra {
	comments, space := splitExtra(*end)
	if items == 0 {
		space = d.newline + strings.Repeat(d.indent, depth)
	}
	*end = hujson.Extra(space)
	return hujson.Extra(comments + d.newline + strings.Repeat(d.indent, depth+1))
}

// remove deletes the items of an object or array for which drop is true, keeping
// the comments before them. It reports whether that left nothing at all.
func remove(parent *hujson.Value, drop func(*hujson.Value) bool) (emptied bool) {
	switch c := parent.Value.(type) {
	case *hujson.Object:
		return removeItems(&c.Members, &c.AfterExtra, drop, func(m *hujson.ObjectMember) (first, value *hujson.Value) {
			return &m.Name, &m.Value
		})
	case *hujson.Array:
		return removeItems(&c.Elements, &c.AfterExtra, drop, func(v *hujson.Value) (first, value *hujson.Value) {
			return v, v
		})
	}
	return false
}

func removeItems[T any](items *[]T, end *hujson.Extra, drop func(*hujson.Value) bool, parts func(*T) (first, value *hujson.Value)) (emptied bool) {
	var kept []T
	var orphans string
	adopt := func(extra *hujson.Extra) {
		if orphans != "" && !bytes.Contains(*extra, []byte("\n")) {
			orphans += "\n" // or a line comment would swallow what follows
		}
		*extra, orphans = append(hujson.Extra(orphans), *extra...), ""
	}
	for _, item := range *items {
		first, value := parts(&item)
		adopt(&first.BeforeExtra)
		if drop(value) {
			orphans, _ = splitExtra(first.BeforeExtra)
		} else {
			kept = append(kept, item)
		}
	}
	adopt(end)
	if len(kept) > 0 {
		// Anything after the last value would be written out with a comma.
		_, last := parts(&kept[len(kept)-1])
		*end, last.AfterExtra = slices.Concat(last.AfterExtra, *end), nil
	}
	emptied = len(*items) > 0 && len(kept) == 0 && len(bytes.TrimSpace(*end)) == 0
	if *items = kept; emptied {
		*end = nil
	}
	return emptied
}

// splitExtra parts the text between two values into its comments and the white space after them.
func splitExtra(extra hujson.Extra) (comments, space string) {
	comments = strings.TrimRight(string(extra), " \t\r\n")
	return comments, string(extra[len(comments):])
}
