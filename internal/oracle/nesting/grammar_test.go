package nesting_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes one line. Its commands are harmless, and its literals are not.
type generator struct {
	*rand.Rand
	room int // how many more constructs may nest

	// Each line draws on only a few, so that those that work together meet often.
	noises, payloads []string
}

// generate returns the line with a number, which is the same whatever else is generated.
func generate(seed uint64, number int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	g.room = 1 + g.IntN(4)
	g.noises = []string{g.pick(noises...), g.pick(noises...)}
	g.payloads = []string{g.pick(payloads...), g.breakout()}
	line := g.list()
	if g.oneIn(5) && !strings.HasSuffix(line, "\n") {
		line += " " + g.comment()
	}
	if g.oneIn(5) { // a slip, which no grammar would think of
		at := g.IntN(len(line))
		line = line[:at] + g.pick(g.noises...) + line[at+g.IntN(2):]
	}
	return line
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// nests reports, one time in n, that a further construct is to be written.
func (g *generator) nests(n int) bool {
	if g.room == 0 || !g.oneIn(n) {
		return false
	}
	g.room--
	return true
}

func (g *generator) list() string {
	list := g.command()
	for g.oneIn(3) {
		if !strings.HasSuffix(list, "\n") {
			list += g.pick("; ", "; ", "; ", "\n", " && ", " | ", " &&\n", " "+g.comment())
		}
		list += g.command()
	}
	return list
}

// body is a list that a keyword or a brace can follow.
func (g *generator) body() string {
	list := g.list()
	if strings.HasSuffix(list, "\n") {
		return list
	}
	return list + g.pick("; ", "\n")
}

func (g *generator) command() string {
	if g.nests(6) {
		return g.compound()
	}
	if g.oneIn(60) { // seldom, since a program costs as much to start as several lines of builtins
		return "cat " + g.pick(g.quote(g.pick(".en{v,x}", ".en{u..w}", ".en[v]", "a .env")), g.hereDocument())
	}
	switch g.IntN(24) {
	case 8:
		return "y=(" + g.word() + " " + g.word() + "); " + g.use(g.pick(`"${y[@]}"`, "${y[@]}", `"${y[1]}"`, `"${y[*]}"`, "$y"))
	case 9:
		return g.pick("x=", "y=(a); y=", "((x = 1)); x=", "x=1; y=") + g.word() + "; " + g.use(g.pick("x", "$x", "1"))
	case 10:
		return `echo "$(cat ` + g.hereDocument() + `)"`
	case 1, 2, 3:
		return ": " + g.hereDocument()
	case 4:
		return g.pick(": <<<", ": <<< ", "x=") + g.word()
	case 5:
		return "x=" + g.word() + "; echo " + g.pick(`"$x"`, "$x", `"${x}"`, `"${x:-a}"`, `"${x#a}"`)
	case 6, 7:
		return "echo " + g.word() + g.pick(" ", " ", " \\\n") + g.word()
	}
	return "echo " + g.word()
}

// use hands a value to something that prints it, or that may evaluate it.
func (g *generator) use(value string) string {
	return fmt.Sprintf(g.pick("echo %s", "echo %s", "echo %s", "((%s))", "((x += %s))", "echo $((%s << 1))", "y+=(%s)", "shift %s", "local y=%s"), value)
}

func (g *generator) compound() string {
	switch g.IntN(16) {
	case 8:
		return g.pick("f() ", "function f ") + "{ " + g.body() + "}; f"
	case 9, 10:
		return "f() { " + g.use(g.pick(`"$@"`, "$@", `"$1"`, "$1", `"$*"`, "$#")) + "; }; f " + g.word()
	case 11:
		return "for ((i = 0; i < 1; i++)); do " + g.body() + "done"
	case 0:
		return "{ " + g.body() + "}"
	case 1:
		return "if " + g.body() + "then " + g.body() + "fi"
	case 2:
		return "for x in " + g.word() + "; do " + g.body() + "done"
	case 3:
		return "case " + g.word() + " in " + g.pick("", "(") + g.word() + ") :;; *) " + g.list() + ";; esac"
	case 4:
		return "[[ " + g.word() + g.pick(" == ", " =~ ", " < ") + g.word() + " ]]"
	case 5:
		return g.pick("sh", "bash") + " -c " + g.quote(g.list())
	case 6, 7:
		return "cat " + g.pick("", "< ") + "<(" + g.list() + ")"
	}
	return "(" + g.list() + g.pick("", "\n") + ")"
}

func (g *generator) word() string {
	word := g.part()
	for g.oneIn(5) {
		word += g.part()
	}
	return word
}

func (g *generator) part() string {
	switch {
	case g.nests(3):
		return `"` + g.substitution() + `"`
	case g.nests(5):
		return `"` + g.quotedParts() + `"`
	case g.nests(6):
		return g.substitution()
	case g.nests(12):
		return "{" + g.word() + "," + g.word() + "}"
	case g.nests(30):
		return "${x:-" + g.word() + "}"
	case g.oneIn(12):
		return escape(g.pick(g.noises...))
	case g.oneIn(11):
		return g.pick("a", "a#", `a\ #`, "{}", "{a,b}", "{1..2}", "${HOME}", "$?", "$((1 + 2))", `""`)
	}
	return g.quote(g.text())
}

// quotedParts returns the inside of double quotes, or a line of a here-document that expands.
func (g *generator) quotedParts() string {
	var b strings.Builder
	for range 1 + g.IntN(3) {
		switch {
		case g.nests(2):
			b.WriteString(g.substitution())
		case g.nests(20):
			b.WriteString("${x:-" + g.word() + "}")
		case g.oneIn(8):
			b.WriteString(g.pick("$HOME", "${HOME}", "$?", "$((1 + 2))"))
		default:
			b.WriteString(escapeQuoted(g.text()))
		}
	}
	return b.String()
}

func (g *generator) substitution() string {
	list := g.list()
	switch {
	case g.oneIn(4):
		return "`" + list + "`"
	case strings.HasPrefix(list, "("):
		return "$( " + list + ")"
	}
	return "$(" + list + g.pick("", "", " ", "\n") + ")"
}
