package pwsh

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/filetools"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// change refuses a cmdlet that is not a read, records its effects, and returns its output.
func (s site) change() value {
	s.expandsOutside = true
	switch s.job {
	case fetches:
		s.Refuse(reason.CommandNetwork.At(s.word.Span, "%s would use the network", s.name))
		s.Hide(s.fetch)
		return value{}
	case evaluates:
		s.Report(reason.ScriptRuns.At(s.word.Span, "%s would run its text as code", s.name))
		if s.step != nil && s.download {
			s.step.Endanger(program.RunsDownload, s.name+" would run code that is downloaded on this line", "To read it first, save it to a file")
		}
		return value{}
	}
	s.Refuse(reason.CommandWrites.At(s.word.Span, "%s would change files", s.name))
	s.Hide(s.changeFiles)
	switch {
	case s.job == tees:
		return s.in.repeated()
	case s.job == creates, s.job == makesFolder, s.has("PassThru"):
		return value{}
	}
	return nothing()
}

func (s site) changeFiles() {
	s.step.Guess = s.findings != nil
	if isOneOfAnyCase("sc", strings.Trim(s.typed(s.word.Span), `'"`)) {
		s.step.Doubt(s.word.Span, "in PowerShell 7, sc is the program that controls services")
	}
	switch {
	case s.has("WhatIf") && !s.step.Guess:
		s.step.Incomplete("with -WhatIf, %s only says what it would do", s.name)
		return
	case !s.has("Path", "LiteralPath", "Name") && (!s.in.piped || s.job == replaces || s.job == appends):
		s.step.Doubt(s.span, "rocheck cannot tell which file %s would change", s.name)
	}
	switch s.job {
	case removes:
		s.remove()
	case creates, makesFolder:
		s.create()
	case copies, moves:
		s.transfer()
	case renames:
		s.rename()
	default:
		s.write()
	}
}

// like records the effects that a command of the catalogue, such as "rm -r", would have on some files.
func (s site) like(command string, operands ...allowlist.Arg) {
	var argv []allowlist.Arg
	for text := range strings.FieldsSeq(command + " --") {
		argv = append(argv, allowlist.Arg{Text: text, Span: s.word.Span})
	}
	for _, operand := range operands {
		operand.Loose = false // if it is absent, no other operand takes its place, as one could for a program
		argv = append(argv, operand)
	}
	call, _ := catalogue.Describe(catalogue.Known(argv[0].Text), argv) // the findings can only be about an unknown operand, and the model records those
	s.step.Model, s.step.Does = call.Behavior.Model, call.Behavior.Does
	if !filetools.Describe(s.step, call) {
		s.step.Values(call)
	}
}

// sources returns the files that a call works on. If there are none, it returns a placeholder, since an earlier command
// of the line may yet create some.
func (s site) sources() []allowlist.Arg {
	words := s.named()
	if len(words) == 0 {
		return []allowlist.Arg{{Text: stream.Placeholder, Span: s.word.Span, Loose: true}}
	}
	return words
}

func (s site) remove() {
	words := s.sources()
	if s.has("Filter", "Include") && !s.has("LiteralPath") { // these select among the matches, or with -Recurse among everything below
		l := s.newLister(true)
		for _, word := range words {
			switch name := path.Base(word.Text); {
			case word.Unknown, !l.isFolder(word) && l.includes(name), l.include.known && l.includes(name), !l.include.known && word.Loose:
				l.add(word)
			case l.recurses:
				l.search(word, "*")
			}
		}
		if words = l.items; l.budget < 0 || !l.include.known && !l.filter.known {
			s.step.Doubt(s.span, "rocheck cannot tell which files %s would pick", s.name)
		}
		s.step.Incomplete("versions of PowerShell differ on what -Filter and -Include pick here")
	}
	if !s.has("Recurse") && !s.step.Guess {
		s.like("rm -d", words...)
		return
	}
	s.like("rm -r", words...)
	for _, word := range words {
		if place := s.step.Entry(word); s.windows && place.Path != "" && s.step.Line().Contents(place.Path).Special {
			s.step.Doubt(word.Span, "PowerShell 5.1 may delete through a link at or below %s", word.Text)
		}
	}
}

func (s site) write() {
	words := s.sources()
	if s.job == appends || s.has("Append") {
		s.like("tee -a", words...)
	} else {
		s.like("tee", words...)
	}
	if s.has("Value", "InputObject") && s.job != tees && !s.step.Echoes { // with a value, the cmdlet acts like echo with a redirection
		s.step.Echoes, s.step.Stdout = true, &effect.Outlet{Sink: effect.Redirected, File: words[0], Dir: s.Dir, Outer: s.step.Stdout}
	}
}

// single returns the one string that a parameter is given.
func (s site) single(name string) (text string, known bool) {
	b, _ := s.get(name)
	if v := s.asText(b.value); v.isOne() && len(v.texts) == 1 {
		return v.texts[0], true
	}
	return "", false
}

func (s site) create() {
	paths, given := s.get("Path")
	if !given {
		paths.value, paths.at = oneText("."), s.word.Span
	}
	name, named := s.get("Name")
	if paths.value = s.asText(paths.value); named {
		paths.value = paths.value.joined("/", s.asText(name.value))
	}
	if slices.ContainsFunc(paths.value.texts, hasWildcard) || s.in.piped {
		s.step.Doubt(s.span, "rocheck cannot tell what %s would create", s.name)
	}
	kind, known := s.single("ItemType")
	for _, word := range s.targets(paths.value, paths.at, true) {
		switch place := s.step.Follow(word); {
		case s.job == makesFolder, known && kind != "" && abbreviates(kind, "directory"):
			s.like("mkdir -p", word)
		case s.has("ItemType") && (!known || !abbreviates(kind, "file")):
			s.step.Bring(s.step.Entry(word), effect.Links, effect.Place{})
		case s.has("Force"):
			if folder := path.Dir(word.Text); folder != "." {
				s.like("mkdir -p", allowlist.Arg{Text: folder, Span: word.Span})
			}
			s.like("tee", word)
		case place.Exists && !place.Changed: // without -Force, the cmdlet fails on an existing file
			s.step.Write(place, effect.Touches)
		default:
			s.like("tee", word)
		}
	}
}

// transfer records Copy-Item and Move-Item. The first follows links, and the second replaces nothing unless it is forced.
func (s site) transfer() {
	command := "cp -R -L"
	switch {
	case s.job == moves && (s.has("Force") || s.step.Guess):
		command = "mv"
	case s.job == moves:
		command = "mv -n"
	}
	to, given := s.get("Destination")
	if !given {
		to.value, to.at = oneText("."), s.word.Span
	}
	sources := s.sources()
	for _, destination := range s.targets(to.value, to.at, true) {
		folder := s.step.Follow(destination).IsFolder()
		if len(sources) > 1 && folder == world.No || hasWildcard(destination.Text) || s.has("Filter", "Include", "Exclude") {
			s.step.Doubt(s.span, "rocheck cannot tell where %s would put each file", s.name)
		}
		for _, source := range sources {
			s.like(command, source, destination)
		}
	}
}

func (s site) rename() {
	name, known := s.single("NewName")
	if !known || strings.ContainsAny(name, `/\:`) || strings.Trim(name, ". ") == "" {
		s.step.Doubt(s.span, "rocheck cannot tell what the new name is")
		return
	}
	given, _ := s.get("NewName")
	for _, source := range s.sources() {
		renamed := allowlist.Arg{Text: path.Join(path.Dir(source.Text), name), Span: given.at, Unknown: source.Unknown}
		if s.has("Force") {
			s.like("mv -T", source, renamed)
		} else {
			s.like("mv -n -T", source, renamed)
		}
	}
}

// fetch records a request. It is a guess, since the table has only the usual parameters.
func (s site) fetch() {
	s.step.Guess, s.download = true, true
	address, _ := s.single("Uri")
	var host string
	if parsed, err := url.Parse(address); err == nil {
		host = parsed.Hostname()
	}
	var message *effect.Message
	method, _ := s.single("Method")
	if s.has("Body", "InFile") || s.has("Method") && !isOneOfAnyCase(method, "Get Head") {
		message = &effect.Message{To: address}
		message.Text, _ = s.single("Body")
		s.step.Does |= program.Sends
	}
	if sent, given := s.get("InFile"); given {
		for _, word := range s.targets(sent.value, sent.at, true) {
			s.step.Read(s.step.Follow(word), effect.Opens)
			message.Files = append(message.Files, word.Text)
		}
	}
	uri, _ := s.get("Uri")
	s.step.Connect(host, allowlist.Arg{Text: address, Span: uri.at}, message)
	nettools.Request(s.step, method, allowlist.Arg{Text: address, Span: uri.at, Unknown: address == ""})
	if saved, given := s.get("OutFile"); given {
		for _, word := range s.targets(saved.value, saved.at, true) {
			s.step.Write(s.step.Follow(word), effect.Replaces)
		}
	}
}
