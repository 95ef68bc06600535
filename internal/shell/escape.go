package shell

import (
	"strconv"
	"strings"
)

// decodeEscapes returns the value of $'...', given what is between its quotes.
func decodeEscapes(rest string) (value string, ok bool) {
	var text strings.Builder
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		text.WriteString(plain)
		if !found {
			return text.String(), true
		}
		c, size := unescape(escape)
		if size == 0 {
			return "", false
		}
		text.WriteByte(c)
		rest = escape[size:]
	}
}

// unescape decodes what follows a backslash in $'...'. The size is 0 unless the escape means the same in every shell and version.
func unescape(escape string) (c byte, size int) {
	const letters, meanings = `abefnrtv\'"`, "\a\b\x1b\f\n\r\t\v\\'\""
	if escape == "" {
		return 0, 0
	}
	if i := strings.IndexByte(letters, escape[0]); i >= 0 {
		return meanings[i], 1
	}
	code, _, rest, err := strconv.UnquoteChar(`\`+escape, 0)
	// Of Go's escapes, accept only xHH and three octal digits. Refuse the bytes 1 and 127, with which bash marks quoted text.
	if size = len(escape) - len(rest); err != nil || size != len("xHH") || code <= 1 || code == 127 {
		return 0, 0
	}
	return byte(code & 0xff), size
}
