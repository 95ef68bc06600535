package filetools

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// A destination is where cp, mv, ln or install puts its sources.
type destination struct {
	word allowlist.Arg
	into world.Answer // the sources go into it, and keep their names
}

// sourcesAndDestination divides the operands. There are no sources if the program would refuse them.
func (t tool) sourcesAndDestination() ([]allowlist.Arg, destination) {
	t.checkBSDOperands()
	sources := t.operands()
	if t.call.Has(program.TrimsSlashes) {
		for i := range sources {
			sources[i] = trimmed(sources[i])
		}
	}
	if folder, given := t.value(program.IntoFolder); given {
		return sources, destination{folder, world.Yes}
	}
	if len(sources) == 0 {
		return nil, destination{}
	}
	sources, to := sources[:len(sources)-1], destination{word: t.call.Operands[len(sources)-1].Arg}
	t.needOne(to.word)
	certain := len(slices.DeleteFunc(slices.Clone(sources), func(word allowlist.Arg) bool { return word.Loose }))
	switch {
	case t.call.Has(program.OntoName):
		to.into = world.No
	case certain > 1:
		to.into = world.Yes
	case t.call.Has(program.OntoLink):
		to.into = t.takeKind(t.step.Entry(to.word))
	default:
		to.into = t.takeKind(t.step.Follow(to.word))
	}
	return sources, to
}

// takeKind reports whether a place is a folder, where the effects depend on that.
func (t tool) takeKind(place effect.Place) world.Answer {
	t.step.RelyOnKind(place)
	return place.IsFolder()
}

// checkBSDOperands records a doubt where a BSD program would find other sources, or another destination.
func (t tool) checkBSDOperands() {
	disputed := words(t.call.Stray)
	for _, use := range t.call.Uses(program.SuffixInGNU) {
		disputed = append(disputed, use.Value.Arg)
	}
	folder, given := t.value(program.IntoFolder)
	for _, word := range disputed {
		if word != folder && (len(t.call.Operands) < 2 && !given || t.step.Entry(word).Exists) {
			t.step.Doubt(word.Span, "versions of %s differ on whether %s is a file", t.call.Name, word.Text)
		}
	}
}

// names returns the names that a source may get.
func (to destination) names(source allowlist.Arg, isFolder world.Answer) []allowlist.Arg {
	inside := to.inside(source, path.Base(source.Text))
	switch {
	// Only a folder can get a name that ends in a slash.
	case to.into == world.Yes, isFolder == world.No && strings.HasSuffix(to.word.Text, "/"), to.word.Unknown:
		return []allowlist.Arg{inside}
	case to.into == world.No:
		return []allowlist.Arg{trimmed(to.word)}
	}
	return []allowlist.Arg{trimmed(to.word), inside}
}

// inside returns the word for a name in the destination that is made from a source's.
func (to destination) inside(source allowlist.Arg, name string) allowlist.Arg {
	if name = strings.TrimLeft(name, "/"); name == ".." || name == "" {
		name = "." // cp copies what is in such a folder
	}
	word := effect.Within(to.word, name)
	word.Unknown = word.Unknown || source.Unknown
	return word
}

// keeps reports whether the program leaves alone what is in the way, and records that.
func (t tool) keeps(inTheWay effect.Place) bool {
	keeps := isThere(inTheWay) && t.keepsExisting()
	if keeps {
		t.leave(inTheWay)
	}
	return keeps
}

// backUp records the other name that a file in the way gets, if the flags ask for that.
func (t tool) backUp(old effect.Place) {
	if !t.call.Has(program.BacksUp, program.BackupSuffix, program.SuffixInGNU) {
		return
	}
	if t.step.MayRepeat() {
		t.step.Doubt(old.Word.Span, "which backups %s makes depends on how often it runs", t.call.Name)
	}
	if !old.Exists {
		return
	}
	suffix := t.text("~", program.BackupSuffix, program.SuffixInGNU)
	if strings.Contains(suffix, "/") || suffix == "" {
		suffix = "~"
	}
	if t.backUpAs(old, t.backupSuffix(old, suffix)); old.IsFolder() != world.No && t.call.Behavior.Model == program.Move {
		t.step.Delete(old) // all that was in it goes with it
	}
}

func (t tool) backUpAs(old effect.Place, suffix string) {
	if suffix != "" {
		t.step.Bring(t.step.Entry(respelt(old.Word, old.Word.Text+suffix)), effect.Copies, old)
	}
}

// backupSuffix chooses between a plain suffix and a numbered one such as .~2~, as GNU's programs do.
func (t tool) backupSuffix(old effect.Place, plain string) string {
	method := "existing"
	for _, use := range t.call.Uses(program.BacksUp) {
		if t.needKnown(use.Value.Arg); use.Value.Text != "" {
			method = use.Value.Text
		}
	}
	means := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, method) })
	}
	switch highest := t.highestBackup(old); {
	case means("none", "off"):
		return ""
	case means("numbered", "t"), means("existing", "nil") && highest > 0:
		return ".~" + strconv.Itoa(highest+1) + "~"
	}
	return plain
}

func (t tool) highestBackup(old effect.Place) (highest int) {
	names, known := t.step.Names(t.step.Follow(respelt(old.Word, path.Dir(old.Path))))
	if !known {
		t.step.Doubt(old.Word.Span, "rocheck cannot tell the name of the backup of %s", old.Word.Text)
	}
	for _, name := range names {
		if rest, found := strings.CutPrefix(name, path.Base(old.Path)+".~"); found && strings.HasSuffix(rest, "~") {
			number, _ := strconv.Atoi(strings.TrimSuffix(rest, "~"))
			highest = max(highest, number)
		}
	}
	return highest
}

// keepsExisting reports whether the program leaves a file that is in its way: with -n, or with --update=none and no flag that may undo that.
func (t tool) keepsExisting() bool {
	if role := t.last(program.KeepsExisting, program.Overwrites).Role; role != "" {
		return role == program.KeepsExisting
	}
	updates := slices.DeleteFunc(slices.Clone(t.call.Flags), func(use allowlist.Use) bool { return use.Name != "--update" && use.Name != "-u" })
	return len(updates) == 1 && updates[0].Value.Text == "none" && !updates[0].Value.Unknown &&
		!t.call.Has(program.BacksUp, program.BackupSuffix, program.SuffixInGNU, program.ClearsWay)
}
