package audit

import (
	"bufio"
	"context"
	"fmt"
	"hash/maphash"
	"io"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/transcript"
	"github.com/rocheck/rocheck/reason"
)

// The limits keep a corpus within what `rocheck test` reads.
const (
	maxCorpusRows    = 100_000
	maxCorpusBytes   = 64 << 20
	maxCorpusCommand = 4 << 10 // a longer one only shows that it is too long
)

// A corpusRow is one line of a corpus file.
type corpusRow struct {
	Command string      `json:"command"`
	Cwd     string      `json:"cwd,omitempty"`
	Shell   string      `json:"shell,omitempty"`
	Want    string      `json:"want,omitempty"`
	Code    reason.Code `json:"code,omitempty"`
}

// A CorpusWriter writes each distinct command as a row of a corpus, masked and
// moved to the corpus's own project. A row wants the verdict that it gets
// there, which is what `rocheck test` will compare.
type CorpusWriter struct {
	out     *bufio.Writer
	home    string
	options corpus.Options
	seed    maphash.Seed
	seen    map[uint64]bool
	waiting []corpusRow
	leftOut int // calls beyond the limits
	bytes   int // of all rows
	err     error
}

// NewCorpusWriter returns a writer that must be flushed. Paths below home become those of [corpus.Home].
func NewCorpusWriter(out io.Writer, home string, options corpus.Options) *CorpusWriter {
	return &CorpusWriter{out: bufio.NewWriter(out), home: home, options: options, seed: maphash.MakeSeed(), seen: map[uint64]bool{}}
}

// Add takes one call.
func (c *CorpusWriter) Add(ctx context.Context, call transcript.Record) {
	row := c.portable(call)
	key := maphash.Comparable(c.seed, row)
	if c.seen[key] {
		return
	}
	if len(c.seen) == maxCorpusRows || c.bytes >= maxCorpusBytes || len(call.Command) > maxCorpusCommand {
		c.leftOut++
		return
	}
	c.seen[key] = true
	c.bytes += len(row.Command) + len(row.Cwd)
	if c.waiting = append(c.waiting, row); len(c.waiting) == chunkCommands {
		c.err = c.Flush(ctx)
	}
}

func (c *CorpusWriter) portable(call transcript.Record) corpusRow {
	const root = "\x00" // holds the place, as the project is often in the home
	at := placeOf(call)
	command := replaceFolder(replaceFolder(redact.Mask(call.Command), at.root, root), c.home, corpus.Home)
	row := corpusRow{Shell: call.Shell, Command: strings.ToValidUTF8(strings.ReplaceAll(command, root, corpus.Root), "\uFFFD")}
	if below, _ := at.below(); below != "." && isPortable(below) {
		row.Cwd = filepath.ToSlash(redact.Mask(below))
	}
	return row
}

// isPortable reports whether a corpus can make a folder of this name in its project.
func isPortable(dir string) bool {
	return len(dir) <= maxShown && dir[0] != '~' && !strings.Contains(dir, "\x00")
}

// Flush judges and writes the rows that are waiting.
func (c *CorpusWriter) Flush(ctx context.Context) error {
	rows := c.waiting
	c.waiting = nil
	if c.err != nil || len(rows) == 0 {
		return c.err
	}
	var draft strings.Builder
	if err := writeRows(&draft, rows); err != nil {
		return err
	}
	file, err := corpus.Parse("corpus.jsonl", []byte(draft.String()))
	if err != nil {
		return err
	}
	results, err := file.Run(ctx, c.options)
	if err != nil {
		return err
	}
	for i, result := range results {
		want := corpus.Exactly(result.Verdict)
		rows[i].Want, rows[i].Code = want.Decision.String(), want.Code
	}
	if err := writeRows(c.out, rows); err != nil {
		return err
	}
	return c.out.Flush()
}

// Summary says what has been written.
func (c *CorpusWriter) Summary() string {
	summary := text.Counted(len(c.seen), "distinct command")
	if c.leftOut > 0 {
		summary += fmt.Sprintf(", leaving out %s beyond the limits", text.Counted(c.leftOut, "call"))
	}
	return summary + "; read it before you share it"
}

func writeRows(w io.Writer, rows []corpusRow) error {
	encoder := text.JSONEncoder(w)
	for _, row := range rows {
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}
