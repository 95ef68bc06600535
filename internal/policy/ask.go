package policy

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// askFirst reads an entry of ask or deny. Each reading is a program and its words.
func (d *decoder) askFirst(v *tomldoc.Value, loosely bool) spelling {
	s := spelling{written: strings.Join(strings.Fields(v.Text), " ")}
	if strings.ContainsAny(v.Text, "*?()|&;<>$`'\"") {
		d.fail(v.Line, `%q is not plain words: write a program and its words, as in "git log"`, v.Text)
		return s
	}
	if s.add(s.written); !loosely {
		return s
	}
	var first []string
	for _, item := range splitList(v.Text, func(i int) bool { return separatesCommands(v.Text, i) }) {
		words := commandWords(item)
		if len(words) == 0 || !canMatch(words) {
			d.warn(v.Line, `the entry %.80q may match nothing: write a program and its words, as in "git log"`, item)
			continue
		}
		s.add(strings.Join(words, " "))
		if name, subcommand, ok := strings.Cut(words[0], "-"); ok && name == "git" { // as its manual pages are named
			s.add(strings.Join(append([]string{name, subcommand}, words[1:]...), " "))
		}
		if first == nil {
			first = words
		} else if len(first) > 1 && len(words) == 1 { // git log, show
			s.add(strings.Join(first[:len(first)-1], " ") + " " + words[0])
		}
	}
	return s
}

// askReadings returns the layer's entries of ask, as the analyzer takes them.
func (l *Layer) askReadings() []string {
	var all []string
	for _, entry := range l.ask {
		all = append(all, entry.readings...)
	}
	return all
}

// separatesCommands tells the comma of a list from one in a flag's value, as in cut -f 1,2.
func separatesCommands(entry string, i int) bool {
	return entry[i] == ',' && (strings.IndexAny(entry[i+1:], " \t\r\n") == 0 || i+1 == len(entry) || !strings.Contains(entry[:i], " -"))
}

// commandWords returns the words of one command, less those that only say that more may follow.
func commandWords(item string) []string {
	words := slices.DeleteFunc(strings.Fields(strings.TrimRight(item, ":=…")), func(word string) bool {
		return word == "..." || strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]")
	})
	if len(words) == 0 || isAgentTool(words[0]) || strings.Contains(words[0], "/") || words[0] == strings.ToLower(words[0]) {
		return words
	}
	for i, word := range words { // Git Log
		if !strings.HasPrefix(word, "-") {
			words[i] = strings.ToLower(word)
		}
	}
	return words
}

// canMatch reports whether the analyzer can ever meet these words, which it sees after expansion.
func canMatch(words []string) bool {
	program := path.Base(words[0])
	return isName(program) && !strings.Contains(program, ":") && !isAgentTool(program) &&
		!slices.ContainsFunc(words[1:], func(word string) bool {
			return word[0] == '~' || strings.ContainsAny(word, `\‘’“”–—`) || strings.Contains(word, "{") && strings.Contains(word, ",")
		})
}

func isAgentTool(name string) bool {
	return text.IsOneOf(name, "Bash Shell Read Edit Write Glob WebFetch WebSearch") || strings.HasPrefix(name, "mcp__")
}
