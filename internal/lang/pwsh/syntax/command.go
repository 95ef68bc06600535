package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// atWordEnd reports whether a word may end here. PowerShell also starts a new word after a closing quote or bracket.
// That is seldom what the writer meant, so it does not count.
func (p *parser) atWordEnd() bool {
	return p.done() || p.seesAny(" \t\r\n;|)},") || p.sees("&&")
}

func (p *parser) expectWordEnd() {
	if !p.atWordEnd() {
		p.unexpected()
	}
}

func (p *parser) command(piped bool) Stage {
	start, command := p.pos, &Command{Piped: piped}
	p.commands = append(p.commands, command)
	command.Name = p.commandName()
	command.at = p.since(start)
	stage := Stage{Node: command}
	for !p.atStatementEnd() && !p.seesAny("|&") {
		if p.seesRedirect() {
			stage.Redirects = append(stage.Redirects, p.redirect())
			continue
		}
		command.Arguments = append(command.Arguments, p.argument())
		command.at = p.since(start)
	}
	return stage
}

func (p *parser) commandName() *Text {
	if p.take("&") {
		p.skipBlanks()
		if start := p.pos; p.seesAny(`'"$({`) {
			name, known := p.value().(*Text)
			if !known {
				p.refuse(start, "a command that is computed")
			}
			return name
		}
	}
	start := p.pos
	if !p.take("%") && !p.take("?") && p.seesAny(letters+`_./\~`) {
		p.takeAll(nameCharacters + `-./\:~`)
	}
	name := &Text{p.since(start), p.source[start:p.pos], true}
	switch {
	case name.Value == "", p.sees(","), !p.atWordEnd() && !p.seesAny("({"):
		p.unexpected()
	case name.Value[0] == '.' && (!strings.ContainsAny(name.Value, `/\`) || strings.IndexAny(name.Value, digits) == 1):
		p.refuse(start, "dot-sourcing")
	}
	return name
}

func (p *parser) seesRedirect() bool {
	return p.sees(">") || p.seesAny("123456*") && strings.HasPrefix(p.rest()[1:], ">")
}

func (p *parser) redirect() Redirect {
	start := p.pos
	redirect := Redirect{Output: p.seesAny(">1*")}
	isOutput := p.seesAny(">1")
	p.pos += strings.IndexByte(p.rest(), '>') + 1
	if !isOutput && p.take("&1") {
		p.expectWordEnd()
		return Redirect{at: p.since(start)}
	}
	redirect.Appends = p.take(">")
	if p.skipBlanks(); p.sees("-") {
		p.unexpected()
	}
	redirect.Target = p.value()
	redirect.at = p.since(start)
	return redirect
}

func (p *parser) argument() Argument {
	start := p.pos
	if p.take("--") {
		if p.atWordEnd() {
			return Argument{at: p.since(start), Parameter: "-"}
		}
		p.pos = start
	}
	name := p.parameter()
	if name != "" && !p.take(":") {
		// PowerShell would split -n1.env at the dot, and keep the $x of -n$x as it stands.
		if !p.atWordEnd() && !p.seesAny("({") {
			p.unexpected()
		}
		return Argument{at: p.since(start), Parameter: name}
	}
	value := p.values()
	if p.findings != nil {
		return Argument{}
	}
	return Argument{at{Start: start, End: value.Span().End}, name, value} // without the blanks after it
}

// parameter takes -Name and returns the name, or "". With a quote in it, the word is a plain value.
func (p *parser) parameter() string {
	start := p.pos
	if p.take("-") && p.seesAny(letters+"_?") {
		if name := p.takeAll(nameCharacters + `-=+%/\^~`); name == "" {
			p.unexpected()
		} else if !p.seesAny(`'"`) {
			return name
		}
	}
	if p.findings == nil {
		p.pos = start
	}
	return ""
}

// values reads one value of a command, or several that commas join.
func (p *parser) values() Node {
	start := p.pos
	items := []Node{p.value()}
	for end := p.pos; ; end = p.pos {
		if p.skipBlanks(); !p.take(",") {
			if len(items) == 1 {
				return items[0]
			}
			return &List{at{Start: start, End: end}, items}
		}
		p.skipLines()
		items = append(items, p.value())
	}
}

func (p *parser) value() (value Node) {
	start := p.pos
	switch {
	case p.sees("{"):
		value = p.body()
	case p.sees("$?"):
		value = p.variable()
	case p.seesAny(`'"(@`) || p.sees("$") && !p.seesVariableInPath():
		value = p.postfix()
	case p.parameter() != "":
		p.refuse(start, "a parameter in the place of a value")
	default:
		value = p.bareWord()
	}
	if text, known := value.(*Text); known && text.Value == "--%" {
		p.refuse(start, "--%")
	}
	p.expectWordEnd()
	return value
}

// seesVariableInPath reports whether the next word is like $dir/file, which is one word, and not like $dir.Name or $dir[0].
func (p *parser) seesVariableInPath() bool {
	name := p.rest()[1:]
	if hasPrefixFold(name, "env:") {
		name = name[len("env:"):]
	}
	after := strings.TrimLeft(name, nameCharacters)
	return after != name && strings.IndexAny(after, `/\`) == 0
}

// seesOtherToken reports whether PowerShell may take the start of a word for a token of its own:
// an operator before a quote or a variable, a label, or a parameter whose name is not ASCII.
func (p *parser) seesOtherToken() bool {
	after := strings.TrimLeft(p.rest(), "-+*%.:!=[?")
	operator := p.rest()[:len(p.rest())-len(after)]
	next, _ := utf8.DecodeRuneInString(after)
	return p.seesAny("@]") || operator != "" && strings.ContainsRune(`'"$`, next) ||
		operator == ":" && isNameRune(next) || operator == "-" && after != "" && next >= utf8.RuneSelf
}

func (p *parser) bareWord() Node {
	word := template{start: p.pos, bare: true}
	if p.atWordEnd() || p.seesOtherToken() {
		p.unexpected()
	}
	for !p.atWordEnd() {
		switch r, size := utf8.DecodeRuneInString(p.rest()); {
		case p.seesAny(nameCharacters + `-./\:*?%~^+=!@[]`), r >= utf8.RuneSelf && unicode.IsLetter(r):
			word.text.WriteRune(r)
			p.pos += size
		case p.take("'"):
			word.text.WriteString(p.singleQuoted())
		case p.take(`"`):
			p.doubleQuoted(&word)
		case p.sees("$") && !p.sees("$("):
			word.add(p.variable())
		default:
			p.unexpected()
		}
	}
	return word.node(p.pos)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
