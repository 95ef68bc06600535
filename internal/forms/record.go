package forms

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/query"
	"github.com/rocheck/rocheck/internal/redact"
)

// Record records what the call puts at stake.
func (m Match) Record(step *effect.Step) {
	// A flag after the name of a command or a script is that one's own.
	starts := m.Runs != 0 && m.Runs < program.SQL
	if !starts && (m.Harm == program.Fetches || step.Does.Has(program.Sends) && onlyTells(step.Argv)) {
		step.Does &^= program.Sends
	}
	if !m.Found || !starts && onlyTells(m.argv) {
		return
	}
	switch m.Runs {
	case program.SQL, program.Redis, program.Mongo:
		m.recordQueries(step)
	case program.Script, program.InputScript, program.ShellWords:
		m.recordDownload(step)
	}
	m.recordFiles(step)
	switch m.Harm {
	case program.Harmless, program.Fetches:
	case program.PrintsEnvironment:
		m.recordVariables(step)
	default:
		step.Endanger(m.Harm, m.shown(step)+" would "+m.Does, m.Safer)
	}
}

// maxShown is the most words of a call that a message quotes.
const maxShown = 8

// shown returns the start of the call, which names what is at stake.
func (m Match) shown(step *effect.Step) string {
	words := slices.Clone(m.argv[:min(len(m.argv), maxShown)])
	words[0].Text = path.Base(words[0].Text)
	text := strings.ReplaceAll(joined(step, words), effect.Gap, "...")
	if len(m.argv) > maxShown {
		text += " ..."
	}
	return redact.Mask(text)
}

func (m Match) recordQueries(step *effect.Step) {
	for _, text := range m.queries(step) {
		if statement := query.Destructive(m.Runs, text); statement != "" {
			message := path.Base(m.argv[0].Text) + " would destroy data with " + statement
			if m.OnFile && !step.Remote {
				step.EndangerFile(step.Follow(m.argv[m.next-1]), message, m.Safer)
			} else {
				step.Endanger(program.Destroys, message, m.Safer)
			}
			return
		}
	}
}

func (m Match) recordVariables(step *effect.Step) {
	names := slices.DeleteFunc(slices.Clone(m.argv[m.next:]), isFlag)
	if len(names) == 0 {
		RecordEnvironment(step)
	}
	for _, name := range names {
		if IsCredential(name.Text, step.Line().Env.Get(name.Text)) {
			step.Endanger(program.PrintsCredential, m.argv[0].Text+" would print the credential in "+name.Text,
				`To see whether it is set: test -n "$`+name.Text+`"`)
		}
	}
}

// RecordEnvironment records that a step prints every variable.
func RecordEnvironment(step *effect.Step) {
	step.Endanger(program.PrintsEnvironment, step.Name+" would print the environment, with any credential in it",
		"To see the names alone: env | cut -d= -f1")
}

// IsCredential reports whether a variable holds a credential, by its name or by its value.
func IsCredential(name, value string) bool {
	return redact.IsSecretName(name) || strings.Contains(value, "://") && redact.Mask(value) != value
}

// recordDownload records an interpreter whose code comes from curl or wget.
func (m Match) recordDownload(step *effect.Step) {
	words, inline := m.Code()
	var runs func(*effect.Outlet) bool
	switch {
	case (inline || m.Runs == program.ShellWords) && len(words) > 0:
		// Text around a substitution makes it data for the code that stands on the line.
		runs = func(o *effect.Outlet) bool { return words[0].Text == "" && step.Takes(o, words[0].Span) }
	case inline:
		return
	case m.Runs == program.InputScript || len(words) == 0 || words[0].Text == "-" || words[0].Text == "/dev/stdin":
		runs = step.Reads
		if file := step.Stdin.File; file.Text != "" {
			RecordDownloaded(step, file)
		}
	default:
		RecordDownloaded(step, words[0])
		return
	}
	for _, fetcher := range fetchers(step) {
		if slices.ContainsFunc(fetcher.Onward(""), runs) {
			endangerByDownload(step, fetcher)
		}
	}
}

// RecordDownloaded records that a step runs a file, if curl or wget has saved it earlier on the line.
func RecordDownloaded(step *effect.Step, file allowlist.Arg) {
	for _, fetcher := range fetchers(step) {
		place := step.Follow(file)
		isFile := func(target string) bool { return target != "" && (target == place.Path || target == place.Origin) }
		saved := slices.ContainsFunc(step.Line().Effects, func(e effect.Effect) bool {
			return e.Step == fetcher && e.Op == effect.Write && (isFile(e.Target) || file.Unknown && e.Word.Unknown)
		})
		redirected := slices.ContainsFunc(fetcher.Onward(""), func(o *effect.Outlet) bool {
			if o == nil || o.Sink != effect.Redirected {
				return false
			}
			target, _ := step.Line().Project.Resolve(o.Dir, o.File.Text)
			return o.File.Unknown == file.Unknown && (o.File.Text == file.Text || isFile(target.Path))
		})
		if saved || redirected {
			endangerByDownload(step, fetcher)
		}
	}
}

// fetchers returns the steps so far that run curl or wget.
func fetchers(step *effect.Step) []*effect.Step {
	var found []*effect.Step
	for _, other := range step.Line().Steps {
		if other.Model == program.Curl || other.Model == program.Wget {
			found = append(found, other)
		}
	}
	return found
}

func endangerByDownload(step, fetcher *effect.Step) {
	source := "the network"
	for _, e := range slices.Backward(step.Line().Effects) {
		if e.Step == fetcher && e.Op == effect.Network && e.Target != "" {
			source = e.Target
		}
	}
	step.Endanger(program.RunsDownload, step.Name+" would run code that "+fetcher.Name+" downloads from "+source+", and that nobody has read",
		"Save it to a file, read that, and run it with a later command")
}
