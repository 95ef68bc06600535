package jsonread

import "unicode/utf8"

// A Clipper copies JSON text, less the ends of long strings, so that a document
// that carries a whole file costs no more memory than any other. What it keeps is still JSON.
type Clipper struct {
	Limit int    // about how many bytes of each string are kept
	Mark  string // ends a string that was cut short

	inString bool
	length   int  // of the current string so far
	escaped  bool // the last byte was a backslash that begins an escape
	digits   int  // how many digits of a \u escape are still to come
	dropping bool
}

// Append adds the next part of the text to kept.
func (c *Clipper) Append(kept, part []byte) []byte {
	for len(part) > 0 {
		if c.dropping {
			part = part[c.countDropped(part):]
			continue
		}
		n := c.countKept(part)
		kept, part = append(kept, part[:n]...), part[n:]
		if c.dropping {
			kept = append(kept, c.Mark...)
		}
	}
	return kept
}

// countKept returns how many bytes come before a string grows too long.
func (c *Clipper) countKept(part []byte) int {
	for i, b := range part {
		c.length++
		switch {
		case !c.inString:
			c.inString, c.length = b == '"', 0
		case c.escaped && b == 'u':
			c.escaped, c.digits = false, 4
		case c.escaped:
			c.escaped = false
		case b == '"':
			c.inString, c.digits = false, 0
		case c.digits > 0:
			c.digits--
		case c.length > c.Limit && utf8.RuneStart(b):
			c.dropping = true
			return i
		case b == '\\':
			c.escaped = true
		}
	}
	return len(part)
}

// countDropped returns how many bytes come before the string's closing quote.
func (c *Clipper) countDropped(part []byte) int {
	escaped := c.escaped
	for i, b := range part {
		if b == '"' && !escaped {
			c.escaped, c.dropping = false, false
			return i
		}
		escaped = b == '\\' && !escaped
	}
	c.escaped = escaped
	return len(part)
}
