// Package text deals with other people's text: it reads it from their files,
// shows it on a terminal or in a command, and finds what a misspelt word meant.
package text

import (
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8, going by its byte order mark if it has one.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, byMark())
}

// Decode is [NewReader] for data that is already in memory.
func Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(byMark(), data)
	return decoded, err
}

func byMark() transform.Transformer {
	return xunicode.BOMOverride(encoding.Nop.NewDecoder())
}

// UnixLines returns s without the carriage return that Windows puts at the end of each line.
func UnixLines(s string) string {
	return strings.ReplaceAll(s, "\r\n", "\n")
}

// ShellQuote returns s as one word of a POSIX shell, in single quotes.
func ShellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Visible writes control, bidirectional and invalid characters as escapes, so
// that s stays one line of plain text wherever it is shown.
func Visible(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if unicode.IsPrint(r) && (r != utf8.RuneError || size > 1) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}
