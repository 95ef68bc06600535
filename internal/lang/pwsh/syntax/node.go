// Package syntax recognises the part of PowerShell that versions 5.1 and 7 read alike and
// that rocheck can follow. Whatever else it meets is a finding, valid PowerShell or not.
package syntax

import "github.com/rocheck/rocheck/reason"

// A Script is a whole command line.
type Script struct {
	Body     []Node
	Commands []*Command // all of them, however deep, in the order of the text
}

// A Node is a statement or an expression.
type Node interface{ Span() reason.Span }

type at reason.Span

func (a at) Span() reason.Span { return reason.Span(a) }

// The statements.
type (
	// A Chain is pipelines joined by && and ||.
	Chain struct {
		at
		Links []Node
		Mixed bool // it has both operators, so a link may run though the one before it did not
	}

	// A Pipeline has one stage or more. Only the first can be an expression.
	Pipeline struct {
		at
		Stages []Stage
	}

	// An Assignment has the operator =, += or -=. One with ++ or -- has no value.
	Assignment struct {
		at
		Target   Node
		Operator string
		Value    Node
	}

	// An If has a body for each condition, and one more if it has an else.
	If struct {
		at
		Conditions []Node
		Bodies     []*Block
	}

	// A ForEach is the statement, not the cmdlet.
	ForEach struct {
		at
		Variable *Variable
		Items    Node
		Body     *Block
	}

	// A Loop is for or while. Any part of its head may be nil.
	Loop struct {
		at
		Start, Condition, Step Node
		Body                   *Block
	}

	// A Try has its body first, and then those of catch and finally.
	Try struct {
		at
		Bodies []*Block
	}

	// A Jump is break, continue, return or exit, with its value if it has one.
	Jump struct {
		at
		Value Node
	}
)

// A Stage is a [Command] or an expression, with its redirections.
type Stage struct {
	Node
	Redirects []Redirect
}

// A Redirect sends a stream to a file or, with no Target, merges it into the output.
type Redirect struct {
	at
	Output  bool // the stream is the ordinary output, or includes it
	Appends bool
	Target  Node
}

// A Command is a cmdlet or a program with its arguments.
type Command struct {
	at
	Name      *Text
	Arguments []Argument
	Piped     bool // a stage comes before it
}

// An Argument is -Parameter, a value, or -Parameter:value.
type Argument struct {
	at
	Parameter string
	Value     Node
}

// The expressions.
type (
	// A Text is a string that is known.
	Text struct {
		at
		Value string
		Bare  bool // it does not start with a quote
	}

	// A Template is a string with variables or subexpressions among its parts.
	Template struct {
		at
		Parts []Node
		Bare  bool
	}

	// A Number is a number in an expression. Among a command's arguments, a number is a bare [Text] instead.
	Number struct{ at }

	// A Variable has its name as it is written, without $ or env:.
	Variable struct {
		at
		Name        string
		Environment bool
	}

	// A List is values joined by commas.
	List struct {
		at
		Items []Node
	}

	// A Group is (...), $(...) or @(...).
	Group struct {
		at
		Body  []Node
		Array bool // it is @(...)
	}

	// A Block is {...}.
	Block struct {
		at
		Body []Node
	}

	// A Table is @{...}.
	Table struct {
		at
		Keys   []string // in lower case
		Values []Node
	}

	// A Type is [name], in lower case and without System. before it.
	Type struct {
		at
		Name string
	}

	// A Cast converts a value to a type.
	Cast struct {
		at
		Type  *Type
		Value Node
	}

	// A Member is a property or a call of a method. It is static if Of is a [Type].
	Member struct {
		at
		Of        Node
		Name      string
		Called    bool
		Arguments []Node
	}

	// An Index is value[key].
	Index struct {
		at
		Of, Key Node
	}

	// An Operation has its operator in lower case. Left is nil if it is unary.
	Operation struct {
		at
		Operator    string
		Left, Right Node
	}
)
