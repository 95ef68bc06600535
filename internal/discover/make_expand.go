package discover

import (
	"strconv"
	"strings"
)

// unknownValue stands for what only the runner could tell. The analyzer knows no such variable either.
const unknownValue = "${VALUE}"

// variables are those of a makefile, unexpanded.
type variables map[string]string

func makeDefaults(dir string) variables {
	return variables{"MAKE": "make", "RM": "rm -f", "CURDIR": dir}
}

// An expansion has a budget, since variables may refer to themselves or double at each level.
type expansion struct {
	variables
	arguments []string // of the innermost call
	budget    int      // bytes that may still be expanded
	depth     int
}

// longestExpansion is the budget for the variables in one text.
const longestExpansion = 64 << 10

// expand returns the shell source that a text of make stands for.
func (f *makefile) expand(values variables, text string) string {
	if !f.manifest.spend(len(text)) {
		return text
	}
	e := expansion{variables: values, budget: longestExpansion + len(text)}
	expanded := e.text(text)
	f.manifest.spend(longestExpansion - max(e.budget, 0))
	return expanded
}

// extend adds to a variable, unless it is already too long to be expanded.
func (v variables) extend(name, value string) {
	if len(v[name]) <= longestExpansion {
		v[name] += " " + value
	}
}

func (e *expansion) text(text string) string {
	const deepest = 20
	if e.budget -= len(text) + 1; e.budget < 0 || e.depth == deepest {
		return unknownValue
	}
	e.depth++
	defer func() { e.depth-- }()
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$")
		if b.WriteString(before); !found || rest == "" {
			return b.String()
		}
		reference, length := rest[:1], 1
		if reference == "(" || reference == "{" {
			end := indexOutsideBrackets(rest[1:], ")}")
			if end < 0 {
				return b.String() + rest
			}
			reference, length = rest[1:1+end], end+2
		}
		b.WriteString(e.reference(reference))
		text = rest[length:]
	}
}

func (e *expansion) reference(reference string) string {
	function, rest, isCall := strings.Cut(reference, " ")
	switch n, err := strconv.Atoi(reference); {
	case reference == "$":
		return "$"
	case err == nil && n > 0 && n < len(e.arguments):
		e.budget -= len(e.arguments[n])
		return e.arguments[n]
	case isCall:
		return e.function(function, rest)
	}
	if value, known := e.variables[e.text(reference)]; known {
		return e.text(value)
	}
	return unknownValue
}

func (e *expansion) function(name, text string) string {
	switch name {
	case "shell":
		return "$(" + e.text(text) + ")"
	case "info", "warning", "error":
		return ""
	case "wildcard", "strip", "abspath", "realpath":
		return e.text(text)
	}
	var arguments []string
	for comma := 0; comma >= 0; text = text[comma+1:] {
		if comma = indexOutsideBrackets(text, ","); comma < 0 {
			arguments = append(arguments, e.text(text))
		} else {
			arguments = append(arguments, e.text(text[:comma]))
		}
	}
	switch name {
	case "if":
		return strings.Join(arguments[1:], " ")
	case "foreach":
		return arguments[len(arguments)-1]
	case "call":
		outer := e.arguments
		defer func() { e.arguments = outer }()
		e.arguments = arguments
		return e.text(e.variables[strings.TrimSpace(arguments[0])])
	}
	return unknownValue
}

// indexOutsideBrackets returns where the first of some characters stands outside any (...) or {...}, or -1.
func indexOutsideBrackets(text, chars string) int {
	depth := 0
	for i, r := range text {
		switch {
		case depth == 0 && strings.ContainsRune(chars, r):
			return i
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		}
	}
	return -1
}
