package gitprobe

import (
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

// readPlainConfig reads a repository's configuration without starting git. It succeeds only if the file has simple
// values, written as git itself writes them, and includes no other file. A missing file counts as empty.
func (d Disk) readPlainConfig(file string) (config Config, ok bool) {
	content, err := d.ReadFile(file, maxPlainFile)
	if err != nil {
		return nil, files.Missing(err)
	}
	return parsePlainConfig(string(content), "file:"+file)
}

func parsePlainConfig(text, origin string) (config Config, ok bool) {
	if strings.ContainsFunc(text, func(r rune) bool { return r == '\\' || r < ' ' && r != '\n' && r != '\t' }) {
		return nil, false
	}
	section := ""
	for line := range strings.SplitSeq(text, "\n") {
		switch line = strings.Trim(line, " \t"); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[':
			if section = plainSection(line); section == "" || strings.HasPrefix(section, "include") {
				return nil, false
			}
		default:
			name, value, hasValue := strings.Cut(line, "=")
			name, value = strings.TrimRight(name, " \t"), strings.TrimLeft(value, " \t")
			if section == "" || !hasValue || !isPlainName(name) || strings.ContainsAny(value, "\"#;\t") {
				return nil, false
			}
			config = append(config, Setting{Key: section + "." + strings.ToLower(name), Value: value, Scope: "local", Origin: origin})
		}
	}
	return config, true
}

// plainSection returns the start of the keys under a line [name] or [name "subsection"], or "" for any other.
func plainSection(line string) string {
	inside, closed := strings.CutSuffix(line[1:], "]")
	name, quoted, hasSubsection := strings.Cut(inside, ` "`)
	subsection, unquoted := strings.CutSuffix(quoted, `"`)
	switch {
	case !closed || !isPlainName(name):
		return ""
	case !hasSubsection:
		return strings.ToLower(name)
	case !unquoted || strings.Contains(subsection, `"`):
		return ""
	}
	return strings.ToLower(name) + "." + subsection
}

func isPlainName(name string) bool {
	return strings.IndexAny(name, text.Letters) == 0 && text.ConsistsOf(name, text.Letters+text.Digits+"-")
}
