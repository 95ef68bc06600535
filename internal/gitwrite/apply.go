package gitwrite

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// The limits on a patch that is read.
const (
	maxPatch   = 4 << 20
	maxPatched = 2000 // files
)

func (v *visit) apply() {
	if v.isDry() {
		v.useWorkTree("")
		return
	}
	patches, known := v.patches()
	if !known {
		v.step.Incomplete("the patch is not known until the command runs")
		v.step.Add(effect.Effect{Op: effect.Write})
		v.undoDiff()
	}
	for _, patch := range patches {
		v.applyPatch(patch)
	}
	hooks := ""
	if v.Has(program.GitIndex, program.GitWorkTree) {
		v.record(0)
		hooks = indexHooks
	}
	v.useWorkTree(hooks)
}

// patches returns the text of those that can be read, and whether that is all of them.
func (v *visit) patches() (patches []string, known bool) {
	var files []allowlist.Arg
	for _, operand := range v.Operands {
		files = append(files, v.located(operand.Arg))
	}
	if stdin := v.step.Stdin; len(files) == 0 || len(files) == 1 && v.operand(0) == "-" {
		if stdin.Relayed != "" {
			stdin.File, stdin.Dir = v.word(stdin.Relayed), v.step.Dir
		}
		if stdin.Known || stdin.File.Text == "" || stdin.Dir != v.step.Dir {
			return []string{stdin.Text}, stdin.Known
		}
		files = []allowlist.Arg{stdin.File}
	}
	project := v.step.Line().Project
	for _, file := range files {
		place := v.step.Follow(file)
		if place.Path == "" || place.Changed || project.IsSecret(place.Path) {
			return patches, false
		}
		text, err := project.System().ReadFile(place.Path, maxPatch)
		if err != nil {
			return patches, false
		}
		v.step.Rely(file)
		patches = append(patches, string(text))
	}
	return patches, true
}

func (v *visit) applyPatch(patch string) {
	if patch == "" {
		return
	}
	// Git lists only the new name of a renamed file, so it is asked in both directions.
	flags := v.repeated()
	opposite := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return flag == "-R" || flag == "--reverse" })
	if len(opposite) == len(flags) {
		opposite = append(opposite, "-R")
	}
	after, before := v.patched(patch, flags), v.patched(patch, opposite)
	if len(after) > maxPatched {
		v.step.Incomplete("the patch changes more than %d files", maxPatched)
		v.step.Add(effect.Effect{Op: effect.Write})
		return
	}
	summary, err := v.repo.Ask(v.ctx, patch, append([]string{"apply", "--summary"}, flags...)...)
	v.check(err)
	removals := linesAfter(summary, " delete ")
	deleted := map[string]bool{}
	for _, name := range append(after, before...) {
		if v.step.MustStop() {
			return
		}
		file := v.past.file(name)
		file.edit()
		file.staged = file.staged || v.Has(program.GitIndex, program.GitWorkTree)
		v.handled = append(v.handled, name)
		if v.Has(program.GitIndex) {
			continue
		}
		place := v.entry(name)
		file.created = file.created || !place.Exists
		switch removed := func(line string) bool { return line == name || strings.HasSuffix(line, " "+name) }; {
		case !slices.Contains(after, name) && strings.Contains(summary, " rename "), slices.ContainsFunc(removals, removed):
			v.step.Delete(place)
			deleted[place.Path], file.absent = true, true
		case !slices.Contains(after, name): // the source of a copy
		default:
			v.patchFile(name, place, summary)
		}
	}
	v.removeEmptied(deleted)
}

func (v *visit) patchFile(name string, place effect.Place, summary string) {
	v.makeFolders(path.Dir(name))
	// What a rename or a copy brings may be a link or a secret.
	if strings.Contains(summary, "120000") || place.Mode&fs.ModeSymlink != 0 || !place.Exists && !strings.Contains(summary, " "+name+"\n") {
		v.step.Write(place, effect.Unpacks)
	} else {
		v.step.Write(place, effect.Edits)
	}
}

// patched returns the files, from the top, that a patch leaves changed.
func (v *visit) patched(patch string, flags []string) []string {
	entries, err := v.repo.List(v.ctx, patch, append([]string{"apply", "--numstat", "-z"}, flags...)...)
	v.check(err)
	var names []string
	for _, entry := range entries {
		fields := strings.SplitN(entry, "\t", 3)
		names = append(names, fields[len(fields)-1])
	}
	return names
}

// undoDiff describes git diff | git apply -R, which discards the changes that the diff shows.
func (v *visit) undoDiff() {
	from, flags := v.step.Stdin.From, v.repeated()
	if from == nil || from.Name != "git diff" || v.Has(program.GitIndex) || !slices.Contains(flags, "-R") && !slices.Contains(flags, "--reverse") {
		return
	}
	diff := from.Invocation()
	if slices.ContainsFunc(diff.Flags, func(flag effect.Flag) bool { return flag.Role == allowlist.GitSelects }) {
		return
	}
	var pathspecs []string
	for _, word := range diff.Words[diff.Subcommands:] {
		if word.Text != "HEAD" {
			pathspecs = append(pathspecs, word.Text) // another revision matches no file
		}
	}
	v.overwrite(overwriting{pathspecs: pathspecs, overlay: true})
}
