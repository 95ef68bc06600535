package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
)

// A line is a program's arguments, read loosely by its row.
type line struct {
	tool
	operands []allowlist.Arg
	sent     []string // the values of the row's body flags
	files    []string // and of its uploads
}

func lists(names, name string) bool {
	return slices.Contains(strings.Fields(names), name)
}

// readLine returns the first row that fits argv.
func readLine(argv []allowlist.Arg) (line, bool) {
	// On macOS, SUDO is sudo. And npx takes NAME@VERSION.
	program, _, _ := strings.Cut(strings.ToLower(path.Base(argv[0].Text)), "@")
	program = strings.TrimSuffix(program, ".exe")
	unversioned := strings.TrimRight(program, "0123456789.") // python3.13
	for _, row := range tools {
		if !lists(row.programs, program) && !lists(row.programs, unversioned) {
			continue
		}
		l := line{tool: row}
		l.read(argv[1:])
		hasSubcommand := row.subcommands == "" || len(l.operands) > 0 && lists(row.subcommands, l.operands[0].Text)
		hasWord := row.with == "" || slices.ContainsFunc(argv[1:], func(arg allowlist.Arg) bool { return mentions(row.with, arg.Text) })
		if hasSubcommand && hasWord {
			return l, true
		}
	}
	return line{}, false
}

// mentions reports whether word is one of names, also with a value or in a bundle.
func mentions(names, word string) bool {
	name, _, _ := strings.Cut(word, "=")
	bundle := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
	return lists(names, name) || bundle && strings.ContainsFunc(word[1:], func(r rune) bool { return r != '-' && lists(names, "-"+string(r)) })
}

func (l *line) read(args []allowlist.Arg) {
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i].Text, "-") {
			l.operands = append(l.operands, args[i])
			continue
		}
		name, value, attached := l.valuedFlag(args[i].Text)
		if name == "--url" && attached {
			l.operands = append(l.operands, allowlist.Arg{Text: value})
		}
		if !l.takesValue(name) {
			continue
		}
		if !attached && i+1 < len(args) {
			i++
			value = shown(args[i])
		}
		l.addValue(name, value)
	}
}

func (t tool) takesValue(flag string) bool {
	return lists(t.body, flag) || lists(t.uploads, flag) || lists(t.valued, flag)
}

// valuedFlag splits a word into a flag and its value. Of a bundle, it takes the first letter that has one.
func (t tool) valuedFlag(word string) (name, value string, attached bool) {
	if strings.HasPrefix(word, "--") {
		return strings.Cut(word, "=")
	}
	for i := 1; i < len(word); i++ {
		if name := "-" + word[i:i+1]; t.takesValue(name) {
			return name, word[i+1:], i+1 < len(word)
		}
	}
	return word, "", false
}

func (l *line) addValue(flag, value string) {
	before, file, found := strings.Cut(value, "@")
	switch {
	case lists(l.uploads, flag) && value == "-", lists(l.body, flag) && value == "@-":
		l.sent = append(l.sent, "(its standard input)")
	case lists(l.uploads, flag):
		l.files = append(l.files, value)
	case lists(l.body, flag) && found && (before == "" || strings.HasSuffix(before, "=")):
		l.files = append(l.files, file)
	case lists(l.body, flag):
		l.sent = append(l.sent, value)
	}
}

// outbound describes what the line sends, and to where.
func (l line) outbound() Send {
	send := Send{Destination: l.to, Attachments: l.files}
	var words []string
	for _, operand := range l.operands {
		words = append(words, shown(operand))
	}
	remote := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "://") })
	if l.does&copies != 0 {
		remote = slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ":") })
		send.Attachments = slices.Clone(words[:max(remote, 0)])
	}
	switch {
	case l.does&fans != 0 && len(words) > 0:
		send.Destination = strings.Join(words, ", ")
	case remote >= 0:
		send.Destination = words[remote]
	case l.to != "" && len(words) > 0:
		send.Destination += ": " + strings.Join(words, " ")
	case l.to == "" && len(words) > 0:
		send.Destination, l.sent = words[0], append(l.sent, strings.Join(words[1:], " "))
	case l.to == "":
		send.Destination = "another machine"
	}
	send.Preview = strings.TrimSpace(strings.Join(l.sent, "\n"))
	return send
}

func shown(arg allowlist.Arg) string {
	if arg.Unknown {
		return arg.Text + "(not known until it runs)"
	}
	return arg.Text
}
