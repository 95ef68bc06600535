package gitprobe

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
)

// The modes that git gives to what is not an ordinary file.
const (
	GitlinkMode = "160000"
	NoMode      = "000000" // there is no such file
	LinkMode    = "120000"
)

// AttributesFile is the name of the files that give attributes to paths.
const AttributesFile = ".gitattributes"

// An Index holds the few facts about the tracked files that rocheck needs.
type Index struct {
	Gitlinks   []string        // the submodules
	Folders    map[string]bool // each that holds a tracked file, with its closing slash; "" is the top
	Attributes []string        // the tracked .gitattributes files
	Unwatched  []string        // the files whose changes git does not look for: assume-unchanged and skip-worktree

	lastFolder string
}

func newIndex() *Index {
	return &Index{Folders: map[string]bool{"": true}}
}

func (x *Index) add(name []byte, gitlink, unwatched bool) {
	if unwatched {
		x.Unwatched = append(x.Unwatched, string(name))
	}
	if gitlink {
		x.Gitlinks = append(x.Gitlinks, string(name))
	}
	cut := bytes.LastIndexByte(name, '/') + 1
	if string(name[cut:]) == AttributesFile {
		x.Attributes = append(x.Attributes, string(name))
	}
	if string(name[:cut]) == x.lastFolder {
		return
	}
	x.lastFolder = string(name[:cut])
	for folder := x.lastFolder; !x.Folders[folder]; folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1] {
		x.Folders[folder] = true
	}
}

// ReadIndex reads the index file itself, which in a large repository is many
// times cheaper than having git print it. Anything unusual is left to git.
func (r *Repository) ReadIndex(ctx context.Context) (*Index, error) {
	if r.index != nil {
		return r.index, nil
	}
	x, err := r.scanIndexFile()
	if err != nil {
		x, err = r.listIndex(ctx)
	}
	if err == nil {
		r.index = x
	}
	return x, err
}

// ScanIndex reads the index ahead of time, if that needs no process.
func (r *Repository) ScanIndex() {
	if x, err := r.scanIndexFile(); err == nil {
		r.index = x
	}
}

func (r *Repository) scanIndexFile() (*Index, error) {
	file, err := files.Open(r.Disk.Native(path.Join(r.GitDir, "index")))
	if errors.Is(err, fs.ErrNotExist) {
		return newIndex(), nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if r.SHA256 {
		return scanIndex(file, 32)
	}
	return scanIndex(file, 20)
}

func (r *Repository) listIndex(ctx context.Context) (*Index, error) {
	x := newIndex()
	return x, r.Fields(ctx, Inert("ls-files", "--stage", "-v", "-z", "--full-name", ":/"), func(entry string) error {
		tag, entry, _ := strings.Cut(entry, " ")
		_, name, _ := strings.Cut(entry, "\t")
		x.add([]byte(name), strings.HasPrefix(entry, GitlinkMode), tag != "H" && tag != "M")
		return nil
	})
}

var errUnusualIndex = errors.New("not a plain index")

// scanIndex reads versions 2 and 3 of the format in gitformat-index(5).
func scanIndex(file io.Reader, hashSize int) (*Index, error) {
	r := bufio.NewReaderSize(file, 64<<10)
	var header struct {
		Magic            [4]byte
		Version, Entries uint32
	}
	if binary.Read(r, binary.BigEndian, &header) != nil || string(header.Magic[:]) != "DIRC" || header.Version != 2 && header.Version != 3 {
		return nil, errUnusualIndex
	}
	x := newIndex()
	for range header.Entries {
		if err := scanEntry(r, hashSize, x); err != nil {
			return nil, err
		}
	}
	return x, scanExtensions(r, hashSize)
}

func scanEntry(r *bufio.Reader, hashSize int, x *Index) error {
	const (
		modeAt, statSize = 24, 40
		extended         = 0x4000 // two more bytes of flags follow
		assumeValid      = 0x8000
		skipWorkTree     = 0x40  // in the first of those bytes
		lengthMask       = 0xfff // all ones if the name is too long for it
		typeMask         = 0o170000
	)
	nameAt := statSize + hashSize + 2
	fixed, err := r.Peek(nameAt)
	if err != nil {
		return err
	}
	mode, flags := binary.BigEndian.Uint32(fixed[modeAt:]), binary.BigEndian.Uint16(fixed[nameAt-2:])
	if flags&extended != 0 {
		nameAt += 2
	}
	length := int(flags & lengthMask)
	entry, err := r.Peek((nameAt + length + 8) &^ 7) // padded with one to eight NULs
	if err != nil {
		return err
	}
	if length == 0 || length == lengthMask || bytes.IndexByte(entry[nameAt:], 0) != length {
		return errUnusualIndex
	}
	unwatched := flags&assumeValid != 0 || flags&extended != 0 && entry[nameAt-2]&skipWorkTree != 0
	x.add(entry[nameAt:nameAt+length], mode&typeMask == 0o160000, unwatched)
	_, err = r.Discard(len(entry))
	return err
}

// scanExtensions accepts only the extensions that neither add nor move entries. Those of a split or sparse index do.
func scanExtensions(r *bufio.Reader, hashSize int) error {
	for {
		next, err := r.Peek(hashSize + 1)
		if len(next) == hashSize && errors.Is(err, io.EOF) {
			return nil // only the checksum is left
		}
		if err != nil || !text.IsOneOf(string(next[:4]), "TREE REUC UNTR FSMN EOIE") {
			return errUnusualIndex
		}
		if _, err := io.CopyN(io.Discard, r, 8+int64(binary.BigEndian.Uint32(next[4:]))); err != nil {
			return err
		}
	}
}
