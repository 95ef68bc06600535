package install

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// A hooksFile is a JSON file whose "hooks" holds a list for each event. The items
// of a list are groups, each with a matcher and entries, or else the entries themselves.
type hooksFile struct {
	flat     bool // no groups, and a version at the top
	bare     bool // the events stand at the top, with no "hooks" around them
	own      bool // the file is rocheck's, so it goes with its last hook
	comments bool // the host accepts them
	entry    func(r registration, event string) fields
}

func commandEntry(r registration, _ string) fields {
	return fields{{"type", "command"}, {"command", r.line()}, {"timeout", r.seconds}}
}

// parse refuses what the host would refuse, since a hook added there would never run.
func (f hooksFile) parse(data []byte) (*document, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	for v := range doc.root.All() {
		object, array := jsonread.Members(v), jsonread.Elements(v)
		if len(object) > 0 && object[len(object)-1].Value.AfterExtra != nil || len(array) > 0 && array[len(array)-1].AfterExtra != nil {
			return nil, errors.New("not valid JSON: a comma follows the last item of a list or an object")
		}
	}
	if !f.comments && !doc.root.IsStandard() {
		return nil, errors.New("not valid JSON: it has a comment")
	}
	return doc, nil
}

// events returns the object that has a list for each event, or nil.
func (f hooksFile) events(doc *document) *hujson.Value {
	if f.bare {
		return &doc.root
	}
	return jsonread.Member(&doc.root, "hooks")
}

func (f hooksFile) lines(data []byte) ([]string, error) {
	doc, err := f.parse(data)
	if err != nil {
		return nil, err
	}
	return f.strip(doc, nil), nil
}

func (f hooksFile) triggers(data []byte) []trigger {
	doc, err := f.parse(data)
	if err != nil {
		return nil
	}
	var found []trigger
	for _, event := range jsonread.Members(f.events(doc)) {
		for _, item := range jsonread.Elements(&event.Value) {
			entries := append(slices.Clip(jsonread.Elements(jsonread.Member(&item, "hooks"))), item)
			if slices.ContainsFunc(entries, func(entry hujson.Value) bool { return ownLine(&entry) != "" }) {
				found = append(found, trigger{jsonread.StringOf(&event.Name), jsonread.StringOf(jsonread.Member(&item, "matcher"))})
			}
		}
	}
	return found
}

// ownLine returns the command line of an entry that is rocheck's, or else "".
func ownLine(entry *hujson.Value) string {
	line := cmp.Or(jsonread.StringOf(jsonread.Member(entry, "command")), jsonread.StringOf(jsonread.Member(entry, "bash")))
	if runtime.GOOS == "windows" {
		line = cmp.Or(jsonread.StringOf(jsonread.Member(entry, "commandWindows")), jsonread.StringOf(jsonread.Member(entry, "powershell")), line)
	}
	if host.HookArgv(line, "") == nil {
		return ""
	}
	return line
}

func (f hooksFile) with(data []byte, r registration) ([]byte, error) {
	doc, err := f.parse(data)
	if err != nil {
		return nil, err
	}
	if f.flat {
		if _, err := doc.ensure(&doc.root, 0, "version", 1); err != nil {
			return nil, err
		}
	}
	hooks, depth := &doc.root, 0
	if !f.bare {
		if hooks, err = doc.ensure(hooks, 0, "hooks", fields{}); err != nil {
			return nil, err
		}
		depth++
	}
	// Adding before stripping keeps the keys where they are, and an item that is already right where it is.
	var wanted []hujson.ValueTrimmed
	for _, t := range r.triggers {
		list, err := doc.ensure(hooks, depth, t.event, []fields{})
		if err != nil {
			return nil, err
		}
		item := f.item(t, r)
		i := slices.IndexFunc(jsonread.Elements(list), item.equals)
		if i < 0 {
			i = len(jsonread.Elements(list))
			if err := doc.push(list, depth+1, item); err != nil {
				return nil, err
			}
		}
		wanted = append(wanted, jsonread.Elements(list)[i].Value)
	}
	f.strip(doc, wanted)
	return doc.root.Pack(), nil
}

// item is what goes in an event's list.
func (f hooksFile) item(t trigger, r registration) fields {
	var item fields
	if t.matcher != "" {
		item = fields{{"matcher", t.matcher}}
	}
	entry := f.entry(r, t.event)
	if f.flat {
		return append(item, entry...)
	}
	return append(item, field{"hooks", []fields{entry}})
}

func (f hooksFile) without(data []byte) ([]byte, error) {
	doc, err := f.parse(data)
	if err != nil || len(f.strip(doc, nil)) == 0 {
		return data, err
	}
	if f.own && len(jsonread.Members(&doc.root)) == 1 && jsonread.Member(&doc.root, "version") != nil || f.bare && strings.TrimSpace(doc.root.String()) == "{}" {
		return nil, nil
	}
	return doc.root.Pack(), nil
}

// strip removes rocheck's entries, but for those in the spared items, and whatever
// held nothing else. It returns their command lines.
func (f hooksFile) strip(doc *document, spared []hujson.ValueTrimmed) (lines []string) {
	dropEntry := func(entry *hujson.Value) bool {
		line := ownLine(entry)
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		return line != ""
	}
	dropItem := func(item *hujson.Value) bool {
		if item.Value.Kind() != '{' || slices.Contains(spared, item.Value) {
			return false
		}
		if entries := jsonread.Member(item, "hooks"); entries != nil {
			return remove(entries, dropEntry)
		}
		return dropEntry(item)
	}
	hooks := f.events(doc)
	if len(jsonread.Members(hooks)) > 0 && remove(hooks, func(list *hujson.Value) bool { return remove(list, dropItem) }) {
		remove(&doc.root, func(v *hujson.Value) bool { return v.Value == hooks.Value })
	}
	return lines
}
