package filetools

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A compressor follows one call of gzip or its like.
type compressor struct {
	tool
	suffixes []string // that it takes off; the first is the one that it adds
	tarballs []string // that become .tar
	fallback string   // that it adds when it decompresses a file with none of them
	expands  bool
	keeps    bool // the source
}

// compress is the model of the compressors.
func (t tool) compress() {
	c := compressorOf(t)
	if mode := t.last(program.Packs, program.Extracts).Role; mode != "" {
		c.expands = mode == program.Extracts
	}
	if keeping := t.last(program.KeepsSource, program.DeletesSource).Role; keeping != "" {
		c.keeps = keeping == program.KeepsSource
	}
	if suffix := t.text("", program.NamesSuffix); suffix != "" {
		c.suffixes = slices.Insert(c.suffixes, 0, suffix)
	}
	if output, given := t.value(program.NamesOutput); given {
		t.replace(output)
	}
	for _, word := range t.operands() {
		if !effect.IsStream(word) {
			c.operand(word)
		}
	}
}

func compressorOf(t tool) compressor {
	switch model := t.call.Behavior.Model; model {
	case program.Bzip2, program.Bunzip2:
		return compressor{tool: t, suffixes: []string{".bz2", ".bz"}, tarballs: []string{".tbz2", ".tbz"}, fallback: ".out", expands: model == program.Bunzip2}
	case program.Xz, program.Unxz:
		return compressor{tool: t, suffixes: []string{".xz", ".lzma", ".lz"}, tarballs: []string{".txz", ".tlz"}, expands: model == program.Unxz}
	case program.Zstd, program.Unzstd:
		return compressor{
			tool: t, suffixes: []string{".zst", ".zstd", ".gz", ".xz", ".lzma", ".lz4"}, tarballs: []string{".tzst", ".tgz", ".txz", ".tlz4"},
			expands: model == program.Unzstd, keeps: true,
		}
	default: // BSD's gzip also opens what bzip2 and xz make
		return compressor{
			tool: t, suffixes: []string{".gz", ".z", "-gz", "-z", "_z", ".Z", ".bz2", ".xz"}, tarballs: []string{".tgz", ".taz", ".tbz2", ".tbz", ".txz"},
			expands: model == program.Gunzip,
		}
	}
}

func (c compressor) operand(word allowlist.Arg) {
	place := c.step.Follow(word)
	if !isThere(place) && c.expands { // gunzip also tries the name with each suffix
		for _, suffix := range c.suffixes {
			if longer := c.step.Follow(respelt(word, word.Text+suffix)); longer.Exists {
				c.file(longer)
			}
		}
	}
	if place.IsFolder() != world.Yes {
		c.file(place)
	}
	switch {
	case place.IsFolder() == world.No || place.Path == "":
	case !c.call.Has(program.Descends):
		c.step.Read(place, effect.Lists)
	default:
		c.folder(place)
	}
}

func (c compressor) folder(place effect.Place) {
	c.step.Read(place, effect.Lists)
	c.step.RelyOnNames(place.Path, "")
	contents := c.step.Line().Contents(place.Path)
	if contents.Partial || contents.Special || len(contents.Files) > maxMembers {
		c.step.Read(place, effect.Gathers)
		c.step.Write(place, effect.Unpacks)
		c.step.Doubt(place.Word.Span, "rocheck cannot tell which files %s would find below %s", c.call.Name, place.Word.Text)
		return
	}
	for _, file := range contents.Files {
		c.file(c.step.Follow(respelt(place.Word, file)))
	}
}

func (c compressor) file(source effect.Place) {
	c.step.Read(source, effect.Opens)
	name := c.resultName(source.Word.Text)
	switch {
	case c.last(program.Inspects, program.Packs, program.Extracts).Role == program.Inspects:
		return
	case c.call.Has(program.Prints):
		c.checkPrinted(source.Word, name)
		if c.last(program.KeepsSource, program.DeletesSource).Role != program.DeletesSource {
			return
		}
	case c.call.Has(program.NamesOutput):
	case name == "":
		return
	case c.keeps:
		c.step.Bring(c.step.Entry(respelt(source.Word, name)), effect.Copies, source)
	default:
		c.step.Bring(c.step.Entry(respelt(source.Word, name)), effect.Moves, source)
	}
	if !c.keeps {
		c.step.Unlink(c.step.Entry(source.Word))
	}
}

// checkPrinted records the secrets that a decompressed file may show.
func (c compressor) checkPrinted(word allowlist.Arg, inner string) {
	switch {
	case !c.expands:
	case strings.EqualFold(path.Ext(inner), ".tar"), strings.EqualFold(path.Ext(word.Text), ".zip"):
		c.step.Doubt(word.Span, "%s would print every member of %s, and some may be secrets", c.call.Name, word.Text)
	case inner != "" && c.step.Line().Project.IsSecretFile(world.Locate(c.step.Dir, inner)):
		c.step.Object(reason.SecretFile.At(word.Span, "%s holds the secret %s", word.Text, inner))
	}
}

// resultName returns the name of what a file becomes, or "" if the program skips it.
func (c compressor) resultName(name string) string {
	if !c.expands {
		if strings.HasSuffix(name, c.suffixes[0]) && !c.call.Has(program.Overwrites) && !c.keeps {
			return ""
		}
		return name + c.suffixes[0]
	}
	for i, suffix := range slices.Concat(c.suffixes, c.tarballs) {
		// Only gzip ignores case, and only bzip2 has a fallback.
		stem := len(name) - len(suffix)
		if stem <= 0 || name[stem-1] == '/' || name[stem:] != suffix && (c.fallback != "" || !strings.EqualFold(name[stem:], suffix)) {
			continue
		}
		if i >= len(c.suffixes) {
			return name[:stem] + ".tar"
		}
		return name[:stem]
	}
	if c.fallback == "" {
		return ""
	}
	return name + c.fallback
}

// replace records that a program writes a file, by a way that may or may not follow a link.
func (t tool) replace(word allowlist.Arg) {
	place := t.step.Follow(word)
	if t.step.Write(place, effect.Replaces); place.Path != "" {
		if entry := t.step.Entry(word); isLink(entry) {
			t.step.Write(entry, effect.Unpacks)
		}
	}
}
