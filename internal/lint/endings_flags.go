package lint

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
)

// deepestSubcommand is how many subcommands are added to a call, as in "git stash drop".
const deepestSubcommand = 2

// byFlags goes through the subcommands below a call. For each that changes or sends something,
// it pairs every flag that has a meaning to the models with the sample project's names.
// The subcommands so far may start with the value that the call's last flag needs.
func (c call) byFlags(subcommands []string) (endings []string) {
	described, doubted := catalogue.Describe(c.entry, c.with(subcommands...))
	if operands := operandsFor(described); operands != nil {
		if operands[0] == "" && slices.Contains(subcommands, newName) {
			operands = []string{unmergedWork} // a new branch takes where it starts, and no files
		}
		for _, flag := range flagsOf(described) {
			for _, operand := range operands {
				words := slices.Concat(subcommands, strings.Fields(flag), strings.Fields(operand))
				if _, doubts := catalogue.Describe(c.entry, c.with(words...)); len(words) > 0 && len(doubts) <= len(doubted) {
					endings = append(endings, strings.Join(words, " "))
				}
			}
		}
	}
	if len(subcommands) < deepestSubcommand && len(described.Operands) == 0 {
		for _, name := range c.subcommandsOf(described) {
			endings = append(endings, c.byFlags(append(slices.Clip(subcommands), name))...)
		}
	}
	return endings
}

// subcommandsOf returns those that the table accepts below a call, and those that it forbids.
func (c call) subcommandsOf(described *allowlist.Call) (names []string) {
	listed := c.entry
	for _, word := range strings.Fields(described.Name)[1:] {
		if listed = allowlist.Find(listed.Subcommands, word); listed == nil {
			return nil
		}
	}
	for row := range listed.AllForbidden() {
		names = append(names, slices.DeleteFunc(strings.Fields(row.Names), isFlag)...)
	}
	for _, sub := range listed.Subcommands {
		names = append(names, sub.Names()[0])
	}
	return names
}

// operandsFor returns the operands that may make a call do harm, or nil if it only reads or creates.
func operandsFor(described *allowlist.Call) []string {
	model, does := described.Behavior.Model, described.Behavior.Does
	switch {
	case model == program.Curl, model == program.Wget:
		return []string{"https://example.com"}
	case model == program.SecureCopy, model == program.Rsync:
		return []string{editedFile + " example.com:"}
	case model == program.Socket:
		return []string{"example.com 80"}
	case model == program.Mail:
		return []string{"someone@example.com"}
	case described.Command.Rest == program.RemovedFile:
		return []string{unsavedDir}
	case described.Program.Behavior.Model == program.Git && does.Has(program.Writes|program.Deletes|program.Sends):
		return []string{"", "-- .", unmergedWork, editedFile}
	case does.Has(program.Sends) && described.Behavior.Runners == nil, nettools.Models(model):
		return []string{"", "example.com"}
	}
	return nil
}

// flagsOf returns no flag, and then each that has a role and either takes no value or sends it.
func flagsOf(described *allowlist.Call) []string {
	flags := []string{""}
	for row := range described.Command.AllFlags() {
		name, _, _ := strings.Cut(row.Names, " ")
		switch {
		case row.Role == program.SendsFile:
			flags = append(flags, name+" "+editedFile)
		case row.Role == program.SendsData:
			flags = append(flags, name+" @"+editedFile)
		case row.Role != "" && row.Value == allowlist.None && !nettools.Models(described.Behavior.Model):
			flags = append(flags, name)
		}
	}
	return flags
}
