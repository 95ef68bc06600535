package shell

import (
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/internal/text"
)

// This file reads the words of settings and start-up files. It expands nothing
// but a leading home folder, and no verdict rests on it.

// Limits on what Split and Scan parse at once, which bound the parser's recursion.
const (
	maxLine   = 16 << 10
	maxScript = 128 << 10
)

// Join makes a command line of words, quoting those that need it.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || word[0] == '=' || strings.ContainsFunc(word, needsQuotes) {
			quoted[i] = text.ShellQuote(word)
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	return !strings.ContainsRune(text.Letters+text.Digits+"_-./=", r)
}

// Split returns the words of a line that is one plain command, or else nil.
func Split(line, home string) []string {
	if len(line) > maxLine {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	stmt := file.Stmts[0]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || stmt.Negated || stmt.Background || len(stmt.Redirs)+len(call.Assigns) > 0 {
		return nil
	}
	for node := range syntax.Preorder(call) {
		if _, nested := node.(*syntax.Stmt); nested {
			return nil
		}
	}
	return wordsOf(call.Args, line, home)
}

// A Statement is a command, or the definition of a function, in a script.
type Statement struct {
	Line       int
	Words      []string
	Assigns    []string // the variables that it sets
	Function   string   // the name that it defines, if it is no command
	InFunction bool
}

// Scan returns the statements of a bash or zsh script, at any depth. If neither grammar accepts the script, Scan reads
// it one line at a time, and whole is false.
func Scan(script, home string) (found []Statement, whole bool) {
	if len(script) <= maxScript {
		if found, whole = scan(script, home, 0); whole {
			return found, true
		}
	}
	const missingTokens = 8 // how many missing ends of blocks the parser may supply for one line
	found = nil
	for i, line := range strings.Split(script, "\n") {
		if len(line) > maxLine {
			continue
		}
		for _, keyword := range [...]string{"then ", "else ", "do "} {
			line = strings.TrimPrefix(strings.TrimSpace(line), keyword)
		}
		statements, _ := scan(line, home, missingTokens)
		for _, statement := range statements {
			statement.Line = i + 1
			found = append(found, statement)
		}
	}
	return found, false
}

func scan(source, home string, missingTokens int) (found []Statement, ok bool) {
	for _, language := range [...]syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
		parser := syntax.NewParser(syntax.Variant(language), syntax.RecoverErrors(missingTokens))
		if file, err := parser.Parse(strings.NewReader(source), ""); err == nil {
			return statementsOf(file, source, home, false), true
		}
	}
	return nil, false
}

func statementsOf(root syntax.Node, source, home string, inFunction bool) (found []Statement) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			found = append(found, Statement{
				Line: int(node.Pos().Line()), Words: wordsOf(node.Args, source, home), Assigns: namesOf(node.Assigns), InFunction: inFunction,
			})
		case *syntax.DeclClause:
			found = append(found, Statement{
				Line: int(node.Pos().Line()), Words: []string{node.Variant.Value}, Assigns: namesOf(node.Args), InFunction: inFunction,
			})
		case *syntax.FuncDecl:
			for _, name := range append([]*syntax.Lit{node.Name}, node.Names...) { // zsh may give none, or several
				if name != nil {
					found = append(found, Statement{Line: int(node.Pos().Line()), Function: name.Value, InFunction: inFunction})
				}
			}
			if node.Body != nil {
				found = append(found, statementsOf(node.Body, source, home, true)...)
			}
			return false
		}
		return true
	})
	return found
}

func namesOf(assigns []*syntax.Assign) (names []string) {
	for _, assign := range assigns {
		if assign.Name != nil && !assign.Naked {
			names = append(names, assign.Name.Value)
		}
	}
	return names
}

func wordsOf(args []*syntax.Word, source, home string) []string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = textOf(arg.Parts, source, false)
		for _, prefix := range [...]string{"~/", "$HOME/", "${HOME}/"} {
			if rest, ok := strings.CutPrefix(words[i], prefix); ok {
				words[i] = filepath.Join(home, rest)
			}
		}
	}
	return words
}

// textOf takes the quotes off a word, and leaves its expansions as they are written.
func textOf(parts []syntax.WordPart, source string, quoted bool) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(withoutEscapes(part.Value, quoted))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(textOf(part.Parts, source, true))
		default:
			if start, end := part.Pos().Offset(), part.End().Offset(); start < end && end <= uint(len(source)) {
				b.WriteString(source[start:end])
			}
		}
	}
	return b.String()
}

func withoutEscapes(literal string, quoted bool) string {
	var b strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!quoted || strings.IndexByte("$`\"\\", literal[i+1]) >= 0) {
			i++
		}
		b.WriteByte(literal[i])
	}
	return b.String()
}

// WithoutQuotes drops every quote and backslash, at any depth of nesting. The result therefore contains each literal
// word of the line, and of any script that is quoted in it.
func WithoutQuotes(line string) string {
	return strings.NewReplacer("\\\n", "", `\`, "", `"`, "", `'`, "").Replace(line)
}
