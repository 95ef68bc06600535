package nettools

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// content collects what a step sends. It records each file as a read.
type content struct {
	step      *effect.Step
	texts     []string
	files     []string
	usesInput bool
}

// gather returns what the flags of a call send.
func gather(step *effect.Step, call *allowlist.Call) *content {
	c := &content{step: step}
	for _, use := range call.Flags {
		switch value := use.Value.Arg; use.Role {
		case program.SendsText:
			c.addText(value)
		case program.SendsFile:
			c.addFile(value)
		case program.SendsData:
			c.addData(value)
		case program.SendsEncoded:
			c.addEncoded(value)
		case program.SendsField:
			c.addField(value)
		}
	}
	return c
}

func (c *content) addText(word allowlist.Arg) {
	c.texts = append(c.texts, shown(word))
}

func (c *content) addFile(word allowlist.Arg) {
	if effect.IsStream(word) || word.Text == "/dev/stdin" {
		c.addInput()
		return
	}
	c.files = append(c.files, shown(word))
	c.step.Read(c.step.Follow(word), effect.Opens)
}

// addData adds TEXT or @FILE.
func (c *content) addData(word allowlist.Arg) {
	if file, found := fileAfterAt(c.step, word); found {
		c.addFile(file)
	} else {
		c.addText(word)
	}
}

// addEncoded adds NAME=TEXT or NAME@FILE. An equals sign anywhere makes it text.
func (c *content) addEncoded(word allowlist.Arg) {
	_, file, found := strings.Cut(word.Text, "@")
	switch {
	case strings.Contains(word.Text, "="), !found && !word.Unknown:
		c.addText(word)
	default:
		c.addFile(part(word, file))
	}
}

// addField adds NAME=TEXT, NAME=@FILE,FILE or NAME=<FILE, each with any ;ATTRIBUTE after it.
func (c *content) addField(word allowlist.Arg) {
	const blanks = " \t\n\v\f\r" // which curl drops around a name
	_, value, _ := strings.Cut(word.Text, "=")
	namesFiles := strings.IndexAny(value, "@<") == 0
	if word.Unknown || strings.Contains(value, "headers=") || namesFiles && strings.ContainsAny(value, `\`+blanks) {
		c.step.Doubt(word.Span, "this field may name a file, and rocheck cannot tell which")
	}
	if !namesFiles {
		c.addText(word)
		return
	}
	if strings.Contains(value, `"`) {
		c.step.Doubt(word.Span, "rocheck does not follow the quotes in this field")
	}
	files := []string{value[1:]}
	if value[0] == '@' {
		files = strings.Split(value[1:], ",")
	}
	for _, file := range files {
		file, _, _ = strings.Cut(file, ";")
		c.addFile(part(word, strings.Trim(file, `"`+blanks)))
	}
}

// addInput adds the standard input. The redirection that opens a file records its read.
func (c *content) addInput() {
	if c.usesInput {
		return
	}
	c.usesInput = true
	switch in := c.step.Stdin; {
	case in.File.Text == "/dev/null":
	case in.File != allowlist.Arg{}:
		c.files = append(c.files, shown(in.File))
	case in.Known:
		c.texts = append(c.texts, in.Text)
	default:
		c.texts = append(c.texts, "(its standard input)")
	}
}

// addRedirected adds the standard input if the line supplies one.
func (c *content) addRedirected() {
	if c.step.Stdin != (effect.Stdin{}) {
		c.addInput()
	}
}

func (c *content) message(to string) *effect.Message {
	return &effect.Message{To: to, Text: strings.TrimSpace(strings.Join(c.texts, "\n")), Files: c.files}
}

// request returns the message of an HTTP request, or nil if it only fetches.
func (c *content) request(call *allowlist.Call, urls []allowlist.Arg) *effect.Message {
	method, given := last(call, program.HTTPMethod)
	for _, url := range urls {
		Request(c.step, method.Text, url)
	}
	changes := given && (method.Unknown || !slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, strings.ToUpper(method.Text)))
	// Other protocols, such as gopher, can carry any bytes in the URL.
	carries := slices.ContainsFunc(urls, func(url allowlist.Arg) bool {
		return !slices.Contains([]string{"", "http", "https", "ftp", "ftps", "file"}, parseAddress(url).scheme)
	})
	if !changes && !carries && c.files == nil && !c.usesInput && (c.texts == nil || call.Has(program.SendsAsQuery)) {
		return nil
	}
	return c.message(strings.Join(allShown(urls), ", "))
}

// fileAfterAt returns the FILE of @FILE.
func fileAfterAt(step *effect.Step, word allowlist.Arg) (allowlist.Arg, bool) {
	if word.Unknown && word.Text == "" {
		step.Doubt(word.Span, "this value is not known until the command runs, and may name a file")
	}
	file, found := strings.CutPrefix(word.Text, "@")
	return part(word, file), found
}

func shown(word allowlist.Arg) string {
	if word.Unknown {
		return word.Text + "(not known until it runs)"
	}
	return word.Text
}

func allShown(words []allowlist.Arg) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = shown(word)
	}
	return texts
}
