package nettools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// sshSettings is why no line that starts ssh is described completely.
const sshSettings = "the settings of ssh may name another host or a program, and it keeps a list of known hosts"

// describeSession records a program that sends its input, and for ssh a command, to the host that it names first.
func describeSession(step *effect.Step, call *allowlist.Call) {
	words := operands(call)
	if len(words) == 0 {
		step.Incomplete("rocheck cannot tell what %s does without a host", call.Name)
		return
	}
	sent := &content{step: step}
	if call.Behavior.Model == program.RemoteShell {
		sent.texts = []string{strings.Join(allShown(words[1:]), " ")}
		step.Incomplete(sshSettings)
	}
	sent.addRedirected()
	connect(step, words[0], sent.message(shown(words[0])), jumpHosts(call))
}

func jumpHosts(call *allowlist.Call) []allowlist.Arg {
	var hosts []allowlist.Arg
	for _, list := range values(call, program.ViaHost) {
		for host := range strings.SplitSeq(list.Text, ",") {
			hosts = append(hosts, part(list, host))
		}
	}
	return hosts
}

// recordHelper records the program that a flag makes a connection with, unless that is a plain ssh.
func recordHelper(step *effect.Step, use allowlist.Use) {
	value := use.Value.Arg
	words := strings.FieldsFunc(value.Text, func(r rune) bool { return r == ' ' || r == '=' })
	// Such options of ssh are ProxyCommand, LocalCommand, PKCS11Provider and their like.
	namesProgram := slices.ContainsFunc(words, func(word string) bool {
		word = strings.ToLower(word)
		return strings.HasSuffix(word, "command") || strings.HasSuffix(word, "provider")
	})
	if value.Unknown || namesProgram || use.Role == program.ViaProgram && len(words) > 0 && words[0] != "ssh" {
		step.Run(value)
	}
}

// describeMail records a message to each operand. Which server carries it is a setting.
func describeMail(step *effect.Step, call *allowlist.Call) {
	sent := gather(step, call)
	sent.addRedirected()
	recipients := allShown(append(operands(call), values(call, program.GivesURL)...))
	step.Connect("", allowlist.Arg{Span: call.Span}, sent.message(cmp.Or(strings.Join(recipients, ", "), "the recipients that the mail names")))
}
