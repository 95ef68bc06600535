// Package nettools works out which hosts a program would contact, and what it would send them.
package nettools

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
)

// Describe records the effects of a call, and reports whether its entry has a model here.
func Describe(step *effect.Step, call *allowlist.Call) bool {
	switch call.Behavior.Model {
	case program.Curl:
		describeCurl(step, call)
	case program.Wget:
		describeWget(step, call)
	case program.Rsync, program.SecureCopy:
		describeTransfer(step, call)
	case program.RemoteShell, program.Socket:
		describeSession(step, call)
	case program.Mail:
		describeMail(step, call)
	default:
		return false
	}
	step.Values(call)
	recordFlags(step, call)
	return true
}

// Models reports whether the effects of a model's programs say exactly when they send something.
func Models(model program.Model) bool {
	return slices.Contains([]program.Model{
		program.Curl, program.Wget, program.Rsync, program.SecureCopy, program.RemoteShell, program.Socket, program.Mail,
	}, model)
}

// Contact records the connection of a program that has no model here, by its traits and the roles of its flags.
func Contact(step *effect.Step, call *allowlist.Call) {
	words := operands(call)
	host, address := "", allowlist.Arg{Span: call.Span}
	switch i := slices.IndexFunc(words, func(word allowlist.Arg) bool { return strings.Contains(word.Text, "://") }); {
	case call.Behavior.Model == program.UsesGit:
		host = "api.github.com"
	case call.Has(program.GivesURL):
		address, _ = last(call, program.GivesURL)
		host = parseAddress(address).host
	case call.Behavior.To != "":
	case len(words) > 0:
		address = words[max(i, 0)]
		host = parseAddress(address).host
	}
	recordFlags(step, call)
	if !call.Behavior.Does.Has(program.Sends) {
		step.Connect(host, address, nil)
		return
	}
	content := gather(step, call)
	for _, operand := range call.Operands {
		if operand.Kind == allowlist.File {
			content.addFile(operand.Arg)
		}
	}
	if call.Behavior.Model == program.FileSession {
		content.addUploads(call)
	}
	content.addRedirected()
	to := cmp.Or(call.Behavior.To, shown(address), "another machine")
	if action := slices.Concat(strings.Fields(call.Name)[1:], allShown(words)); call.Behavior.To != "" && len(action) > 0 {
		to += ": " + strings.Join(action, " ")
	}
	step.Connect(host, address, content.message(cmp.Or(publishedPackage(step, call.Behavior), to)))
}

// Request records what a request with an HTTP method puts at stake at a URL. This machine's own services are taken for those of a test.
func Request(step *effect.Step, method string, url allowlist.Arg) {
	// What is known of localhost:$PORT is enough.
	if strings.EqualFold(method, "DELETE") && !IsLoopback(parseAddress(allowlist.Arg{Text: url.Text}).host) {
		target := redact.Mask(strings.ReplaceAll(step.Outline(url), effect.Gap, "..."))
		step.Endanger(program.Destroys, step.Name+" would have another machine delete "+target, "")
	}
}

// Mention records that a program which could do anything is given the URL of another machine.
func Mention(step *effect.Step, word allowlist.Arg) {
	u, err := url.Parse(word.Text)
	if err == nil && u.Scheme != "" && u.Hostname() != "" && !IsLoopback(u.Hostname()) {
		step.Connect(u.Hostname(), word, &effect.Message{To: word.Text})
	}
}

// recordFlags records what those flags do whose roles mean the same for every program.
func recordFlags(step *effect.Step, call *allowlist.Call) {
	for _, use := range call.Flags {
		switch value := use.Value.Arg; use.Role {
		case program.UsesFile:
			useFile(step, value)
		case program.UsesSettings:
			useFile(step, value)
			step.Doubt(use.Span, "%s may give %s any further flag", shown(value), call.Name)
		case program.SavesRecord:
			save(step, value, effect.Replaces, call.Has(program.SavesParents))
		case program.AppendsRecord:
			save(step, value, effect.Appends, false)
		case program.ViaProgram, program.SSHOption:
			recordHelper(step, use)
		case program.NotModelled:
			step.Doubt(use.Span, "rocheck does not follow what %s makes %s do", use.Name, call.Name)
		}
	}
}

func operands(call *allowlist.Call) []allowlist.Arg {
	words := make([]allowlist.Arg, len(call.Operands))
	for i, operand := range call.Operands {
		words[i] = operand.Arg
	}
	return words
}

// values returns the values of the flags that have a role.
func values(call *allowlist.Call, role allowlist.Role) []allowlist.Arg {
	var words []allowlist.Arg
	for _, use := range call.Uses(role) {
		words = append(words, use.Value.Arg)
	}
	return words
}

// last returns the value of the last flag that has a role.
func last(call *allowlist.Call, role allowlist.Role) (value allowlist.Arg, given bool) {
	if all := values(call, role); all != nil {
		return all[len(all)-1], true
	}
	return allowlist.Arg{}, false
}

// part returns the word with other text, which ends where the word does.
func part(word allowlist.Arg, text string) allowlist.Arg {
	word.Text = text
	return word
}
