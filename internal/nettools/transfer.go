package nettools

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/world"
)

// A transfer is a call of rsync or scp: its last operand receives the others, and any may be on another machine.
type transfer struct {
	step *effect.Step
	*allowlist.Call
	sources []allowlist.Arg
	target  allowlist.Arg
	budget  int // how many more entries of folders are described one by one
}

func describeTransfer(step *effect.Step, call *allowlist.Call) {
	words := operands(call)
	remote := slices.ContainsFunc(words, isRemote)
	if remote || call.Behavior.Model == program.SecureCopy {
		step.Incomplete(sshSettings)
	}
	t := &transfer{step: step, Call: call, sources: words, budget: maxEntries}
	if len(words) < 2 || call.Has(program.SyncsNothing) {
		t.list()
		return
	}
	t.sources, t.target = words[:len(words)-1], words[len(words)-1]
	for _, source := range t.sources {
		switch {
		case isRemote(source):
			t.download(source)
		case isRemote(t.target):
			t.copy(t.open(source), nil, t.nameOf(source))
		default:
			target := t.destination(source, t.open(source).IsFolder())
			t.copy(t.open(source), &target, t.nameOf(source))
		}
	}
	if isRemote(t.target) {
		t.connect(t.target, &effect.Message{To: shown(t.target), Files: allShown(t.sources)})
		if t.deletes() {
			step.Endanger(program.Destroys, call.Name+" would delete the files in "+redact.Mask(strings.ReplaceAll(step.Outline(t.target), effect.Gap, "..."))+" that the source lacks",
				"To see which: add --dry-run")
		}
	}
}

// isRemote reports whether an operand is, or may turn out to be, HOST:PATH or a URL.
func isRemote(word allowlist.Arg) bool {
	i := strings.IndexAny(word.Text, ":/")
	return i > 0 && word.Text[i] == ':' || i < 0 && word.Unknown
}

// splitRemote returns the host and the path of a remote operand.
func splitRemote(word allowlist.Arg) (host allowlist.Arg, file string) {
	if strings.Contains(word.Text, "://") {
		return word, parseAddress(word).rest
	}
	start := strings.Index(word.Text, "]:") + 1 // past the colons of an IPv6 address
	name, file, found := strings.Cut(word.Text[start:], ":")
	return allowlist.Arg{Text: word.Text[:start] + name, Span: word.Span, Unknown: !found}, file
}

func (t *transfer) connect(word allowlist.Arg, message *effect.Message) {
	host, _ := splitRemote(word)
	connect(t.step, host, message, jumpHosts(t.Call))
}

// list records a call that only looks at its operands.
func (t *transfer) list() {
	for _, word := range t.sources {
		if isRemote(word) {
			t.connect(word, nil)
		} else {
			t.step.Read(t.step.Follow(word), effect.Lists)
		}
	}
}

func (t *transfer) download(source allowlist.Arg) {
	var message *effect.Message
	if t.Has(program.SyncMoves) {
		message = &effect.Message{To: shown(source)}
	}
	t.connect(source, message)
	if isRemote(t.target) {
		return
	}
	_, file := splitRemote(source)
	manner, folder := effect.Replaces, world.No
	if t.Has(program.SyncsFolders) {
		manner, folder = effect.Unpacks, world.Maybe
	}
	if source.Unknown || strings.ContainsAny(file, "*?[{") || file == "" || file == "~" {
		file, manner = ".", effect.Unpacks
	}
	target := t.destination(allowlist.Arg{Text: file}, folder)
	if t.step.Write(target, manner); t.deletes() && target.IsFolder() != world.No {
		t.step.Delete(target)
	}
}

// open returns a local source. Of the two programs only rsync copies a link as a link.
func (t *transfer) open(source allowlist.Arg) effect.Place {
	if t.Behavior.Model == program.SecureCopy {
		return t.step.Follow(source)
	}
	return t.step.Entry(source)
}

// nameOf returns the name that a source gets in the target folder, or "" if its contents go there.
func (t *transfer) nameOf(source allowlist.Arg) string {
	name := path.Base(source.Text)
	if name == "." || name == ".." || name == "/" || strings.HasSuffix(source.Text, "/") && t.Behavior.Model == program.Rsync {
		return ""
	}
	return name
}

// destination returns the local place that a source becomes.
func (t *transfer) destination(source allowlist.Arg, isFolder world.Answer) effect.Place {
	target, name := t.step.Follow(t.target), t.nameOf(source)
	t.step.RelyOnKind(target)
	into := target.IsFolder()
	if len(t.sources) > 1 || strings.HasSuffix(t.target.Text, "/") {
		into = world.Yes
	} else if t.Behavior.Model == program.Rsync {
		into = max(into, isFolder)
	}
	if !target.Exists && t.Behavior.Model == program.Rsync {
		makeFolders(t.step, part(t.target, path.Dir(strings.TrimRight(t.target.Text, "/"))))
	}
	switch {
	case into == world.No && name != "":
		return t.open(t.target)
	case name == "" || source.Unknown:
		return target
	case into == world.Maybe && !target.Exists: // it becomes the file, or a folder that holds all
		return target
	case into == world.Maybe && target.Changed && !t.madeFolder(target):
		t.step.Write(target, effect.Replaces)
	case !target.Exists:
		t.step.Write(target, effect.MakesFolder)
	}
	return t.open(effect.Within(t.target, name))
}

// madeFolder reports whether all that earlier steps do to a place is to make it a folder.
func (t *transfer) madeFolder(place effect.Place) bool {
	return !slices.ContainsFunc(t.step.Line().Effects, func(e effect.Effect) bool {
		return e.Step != t.step && e.Changes() && e.Manner != effect.MakesFolder && world.Within(e.Target, place.Path)
	})
}

func (t *transfer) deletes() bool {
	return t.Has(program.SyncDeletes, program.SyncDeletesAll)
}
