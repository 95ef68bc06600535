package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// An Invocation is an argument list, sorted by what each word means as far as the catalogue knows the program.
type Invocation struct {
	Program     string // without its folder
	Subcommands int    // how many of Words are subcommands that the catalogue knows
	Model       program.Model
	Words       []allowlist.Arg // all that is neither a flag nor a known flag's value
	Flags       []Flag          // with bundles taken apart
}

// A Flag is one flag of an invocation.
type Flag struct {
	Names []string // its spellings: -f and --force
	Role  allowlist.Role
	Value string // its value, if it is known to have one
	// Unlisted says that the catalogue lacks the flag. The word after it, Next, may be its value.
	Unlisted bool
	Next     string
}

// Invocation returns the meaning of a program's arguments.
func (s *Step) Invocation() Invocation {
	return invocationOf(s.Argv)
}

// invocationOf reads an argument list, which starts with the program.
func invocationOf(argv []allowlist.Arg) Invocation {
	inv := Invocation{Program: path.Base(argv[0].Text)}
	taken := inv.readListed(argv)
	flagsOver := false
	for i := 1; i < len(argv); i++ {
		switch arg := argv[i]; {
		case taken[i]:
		case flagsOver || len(arg.Text) < 2 || arg.Text[0] != '-':
			inv.Words = append(inv.Words, arg)
		case arg.Text == "--":
			flagsOver = true
		case arg.Unknown && !strings.Contains(arg.Text, "="): // only the start of its name is known
		default:
			inv.Flags = append(inv.Flags, unlistedFlag(arg.Text, argv[i+1:]))
		}
	}
	if inv.Model == program.GitPush {
		inv.readRefspecs()
	}
	return inv
}

// readRefspecs spells git push +main as --force main, and :main as --delete main.
func (inv *Invocation) readRefspecs() {
	for i, word := range inv.Words {
		if name, forced := strings.CutPrefix(word.Text, "+"); forced {
			inv.Words[i].Text, inv.Flags = name, append(inv.Flags, Flag{Names: []string{"--force", "-f"}, Role: program.GitForce})
		}
		if name, deleted := strings.CutPrefix(inv.Words[i].Text, ":"); deleted && name != "" {
			inv.Words[i].Text, inv.Flags = name, append(inv.Flags, Flag{Names: []string{"--delete", "-d"}, Role: program.GitDelete})
		}
	}
}

// readListed fills in what the catalogue knows, and returns which of the words are its flags and their values.
func (inv *Invocation) readListed(argv []allowlist.Arg) (taken []bool) {
	taken = make([]bool, len(argv))
	entry := catalogue.Known(inv.Program)
	if entry == nil {
		return taken
	}
	numbered := slices.Clone(argv) // give each word a span of its own, since the words from one variable share one
	for i := range numbered {
		numbered[i].Span = reason.Span{Start: i, End: i + 1}
	}
	numbered[0].Text = inv.Program
	call, doubts := catalogue.Describe(entry, numbered)
	inv.Subcommands, inv.Model = strings.Count(call.Name, " "), call.Behavior.Model
	for i, row := range call.Behavior.FlagRows {
		use := call.Flags[i]
		inv.Flags = append(inv.Flags, Flag{Names: synonyms(row, use.Name), Role: use.Role, Value: use.Value.Text})
		taken[use.Span.Start], taken[use.Value.Span.Start], taken[use.Second.Span.Start] = true, true, true
	}
	for _, doubt := range doubts { // a bundle may also have letters that the catalogue lacks
		if doubt.Code == reason.UnknownFlag || strings.HasPrefix(string(doubt.Code), "flag-") {
			taken[doubt.Start] = false
		}
	}
	return taken
}

// synonyms returns the spellings in a row that mean the same as name. A row may list many different flags, as in "-a -b
// --brief". A short flag belongs to the next long one if it stands directly before it, or if it is that flag's initial.
func synonyms(row, name string) []string {
	var letters []string
	for spelling := range strings.FieldsSeq(row) {
		if len(spelling) == len("-x") {
			letters = append(letters, spelling)
			continue
		}
		same := []string{spelling}
		for i, letter := range letters {
			if strings.HasPrefix(spelling, "--") && (i == len(letters)-1 || strings.EqualFold(letter, spelling[1:3])) {
				same = append(same, letter)
			}
		}
		if letters = nil; slices.Contains(same, name) {
			return same
		}
	}
	return []string{name}
}

func unlistedFlag(word string, after []allowlist.Arg) Flag {
	name, value, attached := strings.Cut(word, "=")
	flag := Flag{Names: []string{name}, Value: value, Unlisted: true}
	if !attached && len(after) > 0 {
		flag.Next = after[0].Text
	}
	return flag
}

// longestBundle is the most letters that a word such as -rf may have to count as a bundle. A longer
// word, such as -force, is one flag.
const longestBundle = 4

// letters returns the flags that an unlisted one stands for if it is a bundle.
func (f Flag) letters() []string {
	name := f.Names[0][1:]
	if !f.Unlisted || name[0] == '-' || len(name) > longestBundle {
		return nil
	}
	var letters []string
	for _, letter := range name {
		letters = append(letters, "-"+string(letter))
	}
	return letters
}
