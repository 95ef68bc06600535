package pwsh

import (
	"strings"

	"github.com/rocheck/rocheck/internal/program"
)

// Misuses completes the start of a command, in each way that makes its cmdlet run any code or delete a folder. For an
// empty start, it returns such a command for each cmdlet.
func Misuses(start, folder string) (commands []string) {
	name, _, _ := strings.Cut(start, " ")
	for _, misuse := range [...]struct{ names, ending string }{
		{"Invoke-Expression iex Start-Process saps start Invoke-Item ii Import-Module ipmo &", program.AnyProgram},
		{"Invoke-Command icm Start-Job sajb Start-ThreadJob Measure-Command", "{ " + program.AnyProgram + " }"},
		{strings.Join(Synonyms("Remove-Item"), " "), folder + " -Recurse"},
	} {
		if isOneOfAnyCase(name, misuse.names) {
			return []string{start + " " + misuse.ending}
		}
		for other := range strings.FieldsSeq(misuse.names) {
			if start == "" {
				commands = append(commands, other+" "+misuse.ending)
			}
		}
	}
	return commands
}
