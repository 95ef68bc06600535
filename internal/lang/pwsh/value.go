package pwsh

import "slices"

// maxTexts bounds the possible strings that are tracked for one value.
const maxTexts = 20_000

// A shape says what kind of objects a value is made of.
type shape uint8

const (
	mixed   shape = iota // anything, files included
	files                // what Get-ChildItem yields, whose methods change the disk
	objects              // matches, errors and the like; they are not files, but some of their properties lead into PowerShell's internals
	data                 // strings, numbers, dates and parsed documents, at every depth
)

// A count says how many of its texts a known value holds. Each count includes those after it, except
// that listed does not include one.
type count uint8

const (
	gaps     count = iota // any of them, with $null in between
	optional              // any of them, or else it is $null
	some                  // any of them
	listed                // all of them, in order
	one                   // exactly one of them
)

// A value is what is known of an expression or of a command's output. The zero value means that nothing is known. Only
// an evaluation that cannot fail gives the count listed or one.
type value struct {
	shape shape
	known bool // each item is one of texts; for a file, its full name is
	count count
	texts []string
}

func anyData() value { return value{shape: data} }

func nothing() value { return value{shape: data, known: true, count: some} }

func oneText(s string) value { return value{shape: data, known: true, count: one, texts: []string{s}} }

func (v value) isExact() bool { return v.known && v.count >= listed }

func (v value) isOne() bool { return v.known && v.count == one }

func (v value) isEmpty() bool {
	return v.known && v.shape == data && len(v.texts) == 0 && v.count < listed
}

func (v value) equal(other value) bool {
	return v.shape == other.shape && v.known == other.known && v.count == other.count && slices.Equal(v.texts, other.texts)
}

// forget returns a value of the same shape whose items are not known.
func (v value) forget() value { return value{shape: v.shape} }

// atMost returns the value with its count lowered to limit, if it was more exact than that.
func (v value) atMost(limit count) value {
	v.count = min(v.count, limit)
	return v
}

// item returns one item of the value, as $_ holds it.
func (v value) item() value {
	if v.known && v.count >= some {
		v.count = one
	}
	return v
}

// or returns what is known of a value that is either v or other.
func (v value) or(other value) value {
	switch {
	case v.equal(other):
		return v
	case v.isEmpty():
		return other.atMost(v.count)
	case other.isEmpty():
		return v.atMost(other.count)
	case v.shape != other.shape && min(v.shape, other.shape) <= files:
		return value{}
	case v.shape != other.shape, !v.known, !other.known, len(v.texts)+len(other.texts) > maxTexts:
		return value{shape: min(v.shape, other.shape)}
	}
	both := value{shape: v.shape, known: true, count: min(v.count, other.count), texts: slices.Concat(v.texts, other.texts)}
	if both.count == listed {
		both.count = some
	}
	slices.Sort(both.texts)
	both.texts = slices.Compact(both.texts)
	return both
}

// repeated returns what is known of a stream into which a value is put any number of times.
func (v value) repeated() value {
	if v.count == optional {
		v.count = gaps
	}
	return v.atMost(some)
}

// then returns the stream of v followed by next.
func (v value) then(next value) value { return v.repeated().or(next.repeated()) }

// asData returns the value's texts as strings.
func (v value) asData() value {
	v.shape = data
	return v
}

// mapTexts returns the strings that a function makes of the value's texts.
func (v value) mapTexts(change func(string) string) value {
	if !v.known {
		return anyData()
	}
	texts := make([]string, len(v.texts))
	for i, s := range v.texts {
		texts[i] = change(s)
	}
	return value{shape: data, known: true, count: v.count, texts: texts}
}

// joined returns each of v's strings with a separator and the single string of next after it.
func (v value) joined(separator string, next value) value {
	const maxLength = 4096
	if !v.known || !next.isOne() || len(v.texts)*len(next.texts) > maxTexts || v.count == listed && len(next.texts) != 1 {
		return anyData()
	}
	all := value{shape: data, known: true, count: v.count}
	for _, head := range v.texts {
		for _, tail := range next.texts {
			if len(head)+len(tail) > maxLength {
				return anyData()
			}
			all.texts = append(all.texts, head+separator+tail)
		}
	}
	return all
}
