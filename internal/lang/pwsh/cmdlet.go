package pwsh

import "strings"

// A cmdlet is one entry of the table.
type cmdlet struct {
	name    string
	aliases string
	// windows lists the aliases that exist only on Windows. Elsewhere those names are native programs, or nothing.
	windows string

	// parameters lists all that the cmdlet has in 5.1 or 7, except the common ones. The list must be complete, because
	// whether a prefix is ambiguous depends on the other parameters. Each item is a name and its aliases, joined by |,
	// and then its kind, as in Path=path. An item with no kind is a switch.
	parameters string
	// positions are the parameters that unnamed values go to, in order.
	positions string

	job job
}

// The kinds of parameter.
const (
	kindSwitch     = ""
	kindLateSwitch = "late"       // a switch that the file system provider adds, and that is bound after the others
	kindValue      = "value"      // it is only printed, compared or used as a number
	kindPath       = "path"       // the cmdlet's job judges it
	kindInput      = "input"      // it takes the place of the pipeline
	kindProperties = "properties" // see [runner.properties]
	kindBlock      = "block"      // it is run for each item
	kindAction     = "action"     // what to do on an error and the like
	kindRefused    = "no"         // it does more than the job describes
)

// plainActions are the actions that neither prompt nor enter the debugger.
const plainActions = "SilentlyContinue Ignore Continue Stop 0"

// commonParameters belong to every cmdlet.
const commonParameters = "Verbose|vb ErrorAction|ea=action WarningAction|wa=action InformationAction|infa=action ProgressAction|proga=no " +
	"Debug|db=no ErrorVariable|ev=no WarningVariable|wv=no InformationVariable|iv=no OutVariable|ov=no OutBuffer|ob=no PipelineVariable|pv=no"

// otherAliases are programs of the catalogue that on Windows, in 5.1 or 7, stand for a cmdlet which the table lacks.
const otherAliases = "clear curl fc help history kill man more mount ps set start wget"

// cmdletFor returns the entry that a command's name stands for, or nil.
func (r *runner) cmdletFor(name string) *cmdlet {
	for i := range cmdlets {
		entry := &cmdlets[i]
		if isOneOfAnyCase(name, entry.name) || isOneOfAnyCase(name, entry.aliases) || r.windows && isOneOfAnyCase(name, entry.windows) {
			return entry
		}
	}
	return nil
}

// Synonyms returns every name, on any system, of the cmdlets that a word may stand for.
func Synonyms(word string) []string {
	var all []string
	for i := range cmdlets {
		if names := cmdlets[i].name + " " + cmdlets[i].aliases + " " + cmdlets[i].windows; isOneOfAnyCase(word, names) {
			all = append(all, strings.Fields(names)...)
		}
	}
	return all
}

// A parameter is one item of an entry's list.
type parameter struct {
	names []string // its full name comes first
	kind  string
}

func parseParameters(list string) []parameter {
	var all []parameter
	for item := range strings.FieldsSeq(list) {
		names, kind, _ := strings.Cut(item, "=")
		all = append(all, parameter{strings.Split(names, "|"), kind})
	}
	return all
}

func (p parameter) isSwitch() bool { return p.kind == kindSwitch || p.kind == kindLateSwitch }

// abbreviates reports whether a word is a name or the start of it, in any letter case.
func abbreviates(word, name string) bool {
	return len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

// find returns the parameters that a name may stand for. That is the one with exactly this name, or else all whose
// names start with it. As in PowerShell, the cmdlet's own parameters take precedence over the common ones.
func (c *cmdlet) find(name string) []parameter {
	var found []parameter
	for _, list := range [...]string{c.parameters, commonParameters} {
		var longer []parameter
		for _, p := range parseParameters(list) {
			begins := false
			for _, own := range p.names {
				if strings.EqualFold(own, name) {
					return []parameter{p}
				}
				begins = begins || abbreviates(name, own)
			}
			if begins {
				longer = append(longer, p)
			}
		}
		if found == nil {
			found = longer
		}
	}
	return found
}
