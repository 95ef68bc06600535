package compat_test

import (
	"regexp"
	"strings"
	"testing"
)

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// flagsIn returns each flag of a help text as it would be typed, with a value if it takes one.
func flagsIn(help string) []string {
	values := map[string]string{
		"PROFILE": "strict", "FORMAT": "json", "N": "3", "DURATION": "5s", "NAME": "claude", "API": "openai", "HOST:PORT": "127.0.0.1:0",
	}
	flags := []string{"--help", "-h"}
	for _, row := range regexp.MustCompile(`(?m)^  (?:(-\w), )?(--[\w-]+)(?: ([A-Z:]+))?  `).FindAllStringSubmatch(help, -1) {
		value := ""
		if row[3] != "" {
			value = "=x"
		}
		if known, ok := values[row[3]]; ok {
			value = "=" + known
		}
		for name := range strings.FieldsSeq(row[1] + " " + row[2]) {
			flags = append(flags, name+value)
		}
	}
	return flags
}

// Flags are parsed in order, so --help shows the usage only if the flag before it is known and has its value.
func TestSubcommandsAndFlags(t *testing.T) {
	t.Parallel()
	g, h := openGolden(t, "answers/flags"), newHome(t)
	commands := g.names("commands", func() []string {
		commands := []string{"rocheck-desk", "rocheck-desk score"}
		for _, name := range matches(`(?m)^  ([a-z]+)  +[A-Z]`, h.do("--help")) {
			commands = append(commands, "rocheck "+name)
		}
		return commands
	})
	for _, command := range commands {
		help := func(flag string) result {
			return h.start("", append(strings.Fields(command), flag, "--help")...).wait()
		}
		for _, flag := range g.names(command, func() []string { return flagsIn(help("--help").stdout) }) {
			if r := help(flag); r.exit != 0 || !strings.Contains(r.stdout, command) {
				t.Errorf("%s no longer takes %s: %s", command, flag, r.stderr)
			}
		}
		g.hold(command+" --no-such-flag", help("--no-such-flag").answer())
	}
}

func TestReasonCodes(t *testing.T) {
	t.Parallel()
	g, h := openGolden(t, "answers/codes"), newHome(t)
	for _, code := range g.names("codes", func() []string { return matches(`(?m)^([a-z-]+)  +\S`, h.do("explain")) }) {
		h.do("explain", code)
	}
	g.hold("an unknown code", h.run("", "explain", "no-such-code").answer())
}

// The command lines run in turn, in one home.
func TestCommandLines(t *testing.T) {
	t.Parallel()
	g, h := openGolden(t, "answers/commands"), newHome(t)
	h.unpack("commands.txtar")
	for _, line := range commandLines(t, "commands.txtar") {
		g.hold(line, h.runLine(line).answer())
	}
	for _, command := range []string{"ls", "rm README.md"} {
		first, _, _ := strings.Cut(h.run("", "check", command).stdout, "\n")
		g.hold("the first line for "+command, first)
	}
}
