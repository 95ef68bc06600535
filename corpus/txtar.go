package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

const keywords = caseWords + " link executable git git-config untracked staged modified" +
	" profile packs secrets not-secrets read-roots ask-first guard deny tasks grants dir root env shell"

func (p *parser) archive(source string) {
	archive := txtar.Parse(trimMarkers(source))
	lines := strings.Split(string(archive.Comment), "\n")
	current := new(setting)
	for i := 0; i < len(lines); i++ {
		number, line := i+1, strings.TrimLeft(lines[i], " ")
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		keyword, code, value, err := splitLine(line)
		switch {
		case err != nil:
		case isCaseWord(keyword):
			more := continuation(lines[i+1:])
			i += len(more)
			err = p.addCase(number, keyword, code, strings.Join(append([]string{value}, more...), "\n"), current)
		default:
			next := *current
			current = &next
			err = p.directive(number, keyword, strings.TrimSpace(value), current)
		}
		p.report(number, err)
	}
	number := len(lines)
	for i, file := range archive.Files {
		p.report(number, p.file.layout.addFile(number, file.Name, string(file.Data)))
		p.warnOfCases(file, number+1, i == len(archive.Files)-1)
		number += 1 + strings.Count(string(file.Data), "\n")
	}
	p.file.layout.validate(p.report)
}

// warnOfCases finds a case that was written below a "-- NAME --". That is not an error, since a file may hold any text.
// YAML may well look like a case, so there only the end of the archive counts, where people append.
func (p *parser) warnOfCases(file txtar.File, first int, isLast bool) {
	lines := strings.Split(strings.TrimRight(string(file.Data), " \t\n"), "\n")
	isYAML := files.HasExtension(file.Name, ".yaml") || files.HasExtension(file.Name, ".yml")
	for i, line := range lines {
		if line == "" || isYAML && (!isLast || i < len(lines)-1 || line[0] == ' ') {
			continue
		}
		if keyword, _, command, err := splitLine(line); err == nil && isCaseWord(keyword) && command != "" {
			p.file.Warnings = append(p.file.Warnings, fmt.Sprintf(
				`%s:%d: this line is part of the file %s, and is not run: a case goes above the first "-- NAME --"`, p.file.Name, first+i, file.Name))
			return
		}
	}
}

// trimMarkers removes the blanks after a "-- NAME --", which would make it part of the file above.
func trimMarkers(source string) []byte {
	trimmed := make([]byte, 0, len(source))
	for line := range strings.Lines(source) {
		if marker := strings.TrimRight(line, " \t\n"); strings.HasPrefix(marker, "-- ") && strings.HasSuffix(marker, " --") {
			line = marker + "\n"
		}
		trimmed = append(trimmed, line...)
	}
	return trimmed
}

// splitLine takes "KEYWORD: VALUE" or "KEYWORD CODE: VALUE" apart.
func splitLine(line string) (keyword, code, value string, err error) {
	if line[0] == '\t' {
		return "", "", "", errors.New("a tab continues a command, but no case is directly above")
	}
	head, value, found := strings.Cut(line, ":")
	words := strings.Fields(strings.ToLower(head))
	if !found || len(words) == 0 || len(words) > 2 {
		return "", "", "", errors.New(`expected "allow: COMMAND", the same with ask, grant, prompt, refuse or quiet, or a line that sets up the project; a tab continues a command`)
	}
	keyword, code = words[0], strings.Join(words[1:], "")
	if known := strings.Fields(keywords); !slices.Contains(known, keyword) {
		return "", "", "", fmt.Errorf("unknown keyword %q%s", keyword, text.Suggest(keyword, known))
	}
	if code != "" && !isCaseWord(keyword) {
		return "", "", "", fmt.Errorf("expected a colon after %q", keyword)
	}
	return keyword, code, strings.TrimLeft(value, " \t"), nil
}

// continuation returns the leading lines that begin with a tab, less that tab.
func continuation(lines []string) []string {
	var more []string
	for _, line := range lines {
		rest, ok := strings.CutPrefix(line, "\t")
		if !ok {
			break
		}
		more = append(more, rest)
	}
	return more
}

func (p *parser) addCase(line int, decision, code, command string, s *setting) error {
	want, err := p.codes.expectation(decision, code)
	p.file.Cases = append(p.file.Cases, Case{Line: line, Command: command, Want: want, setting: s})
	return err
}
