package program

import "strings"

// A Form is one way of calling a program whose grammar is too large to list. The first
// form of an entry that fits a call says what it does, so exceptions stand first.
// Forms are guesses: they may cause a prompt, and never approve.
type Form struct {
	// Words are the first operands, in order, and the flags that stand anywhere:
	// "compose down -v|--volumes". Each is a list of alternatives, in which * is any text.
	// A flag may need a value, as in "-o|--output=json|yaml". The word ... is any run of
	// operands, and $ is the end of the line. With no words the form fits every call.
	Words string

	Harm  Harm
	Does  string // completes "docker compose down would ..."
	Safer string // a sentence with a safer spelling, if there is one

	Edits  bool // it changes, in place, the files that stand after Words
	Copies bool // the last two operands of Words are a file here, and its copy in a container

	// Shows names a file whose values it prints. That is sought in the working folder and at each
	// path that the call names. The values of a secret that the call names are printed too.
	Shows string
	// Saves names the file that it fills with credentials, unless an operand after Words names another.
	Saves string

	Runs      Language // of what stands after Words
	Elsewhere bool     // that runs on another machine or in a container
	OnFile    bool     // the last operand of Words is the file that it changes
	Repeats   bool     // that gets each word after :::, or else each line of the input, as an argument
	Inline    string   // the flags whose value is the code, separated by spaces
	Valued    string   // the other flags that take the next word
	Skip      int      // how many operands stand before the code, such as a container's name
}

// A Harm is what a call puts at stake, other than files of this machine.
type Harm uint8

// The harms.
const (
	Harmless Harm = iota
	Fetches       // nothing: though the program can send, this form only asks

	Destroys
	Publishes
	PrintsCredential
	PrintsEnvironment // the variables that its operands name, or else all
	ChangesSystem
	RunsDownload
)

// A Language is the kind of code that a program is given.
type Language uint8

// The languages.
const (
	Argv        Language = iota + 1 // a program and its arguments
	OwnArgv                         // the same, from the last of Words on: python manage.py
	ShellWords                      // words that are joined into shell source
	Script                          // inline code, or else a file, or else the standard input
	InputScript                     // the standard input, whatever the operands
	SQL
	Redis
	Mongo
)

// Example returns arguments that fit the form and, where it runs queries, destroy something.
func (f Form) Example() []string {
	first := func(alternatives string) string {
		word, _, _ := strings.Cut(alternatives, "|")
		if word == "*" || word == "..." {
			return "x"
		}
		return strings.ReplaceAll(word, "*", "")
	}
	var args []string
	for word := range strings.FieldsSeq(f.Words) {
		if names, values, valued := strings.Cut(word, "="); valued && strings.HasPrefix(word, "--") {
			args = append(args, first(names)+"="+first(values))
		} else if valued && word[0] == '-' {
			args = append(args, first(names), first(values))
		} else if word != "$" {
			args = append(args, first(word))
		}
	}
	if query := map[Language]string{SQL: "DROP TABLE x", Redis: "FLUSHALL", Mongo: "db.dropDatabase()"}[f.Runs]; query != "" {
		flag, _, _ := strings.Cut(f.Inline, " ")
		args = append(append(args, strings.Fields(flag)...), query)
	}
	return args
}
