package inspect

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/sql"
	"github.com/rocheck/rocheck/reason"
)

// The layout of a database is that of https://www.sqlite.org/fileformat.html.
const (
	maxDatabase = 64 << 20

	sqliteMagic                                       = "SQLite format 3\x00"
	headerSize                                        = 100
	pageSizeAt, readVersionAt, reservedAt, encodingAt = 16, 19, 20, 59
	leafPage                                          = 13
)

// checkSQLite judges the shell's start-up file and the database. Even for reading, SQLite
// creates two files beside a database in WAL mode, and a view can call the shell's edit().
func (s Site) checkSQLite(call *allowlist.Call) []reason.Finding {
	findings := s.checkSettings(call, stylesSQLite, s.Env.Home()+"/.sqliterc", s.userFile("XDG_CONFIG_HOME", ".config", "sqlite3/sqliterc"))
	if findings != nil || len(call.Operands) == 0 || !s.mayRead(call.Operands[0]) {
		return findings
	}
	file := call.Operands[0]
	data, err := s.read(file.Text, maxDatabase)
	if err != nil || len(data) < headerSize || !strings.HasPrefix(data, sqliteMagic) || data[encodingAt] > 1 {
		return ask(reason.BadArgument.At(file.Span, "%s is not a UTF-8 database of at most %d MiB", file.Text, maxDatabase>>20))
	}
	if target, _ := s.find(file.Text); data[readVersionAt] != 1 || s.exists(target.Path+"-wal") {
		return ask(reason.OperandWrites.At(file.Span, "%s is in WAL mode, so sqlite3 would write files beside it", file.Text))
	}
	if schema, whole := readSchema([]byte(data)); !whole || slices.ContainsFunc(schema, reachesOutside) {
		return ask(reason.CommandRuns.At(file.Span, "the schema of %s may make a query reach outside the database", file.Text))
	}
	return nil
}

func stylesSQLite(line string) bool {
	return slices.Contains([]string{".header", ".headers", ".mode", ".nullvalue", ".timer", ".width", ".changes"}, strings.Fields(line)[0])
}

// reachesOutside judges a row of the schema. A plain table may have a column named edit.
func reachesOutside(row string) bool {
	row = strings.ToLower(row)
	return (strings.Contains(row, "view") || strings.Contains(row, "virtual")) && sql.Reaches(row) != ""
}

// A database is the pages of a file.
type database struct {
	data         []byte
	size, usable int
	visited      map[int]bool

	rows []string // of the schema, so far
	room int      // the bytes of the file that they have not taken up
}

// readSchema returns the rows of the schema table, and whether the file was well formed.
func readSchema(data []byte) (rows []string, whole bool) {
	defer func() { whole = recover() == nil }() // a bad offset or page number is out of range
	db := &database{data: data, room: len(data), size: uint16At(data, pageSizeAt), visited: map[int]bool{}}
	if db.size == 1 {
		db.size = 1 << 16
	}
	db.usable = db.size - int(data[reservedAt])
	db.readRows(1)
	return db.rows, true
}

// page returns each page once, so that a cycle ends.
func (db *database) page(number int) []byte {
	if db.visited[number] {
		return nil
	}
	db.visited[number] = true
	return db.data[(number-1)*db.size : number*db.size : len(db.data)]
}

func (db *database) readRows(number int) {
	page := db.page(number)
	header := page
	if number == 1 {
		header = page[headerSize:]
	}
	for i := range uint16At(header, 3) {
		if header[0] == leafPage {
			db.keep(db.payload(page[uint16At(header, 8+2*i):]))
		} else {
			db.readRows(uint32At(page, uint16At(header, 12+2*i)))
		}
	}
	if header[0] != leafPage {
		db.readRows(uint32At(header, 8))
	}
}

// keep adds a row. The rows of a sound file fit into it, but cells that overlap could fill the memory.
func (db *database) keep(row string) {
	const leastCell = 4 // its pointer, its length and its id
	if db.room -= leastCell + len(row); db.room < 0 {
		panic("the cells overlap")
	}
	db.rows = append(db.rows, row)
}

// payload joins the part of a row that is in its cell to those on overflow pages.
func (db *database) payload(cell []byte) string {
	length, cell := varint(cell)
	_, cell = varint(cell) // the row's id
	most, least := db.usable-35, (db.usable-12)*32/255-23
	if length <= most {
		return string(cell[:length])
	}
	local := least + (length-least)%(db.usable-4)
	if local > most {
		local = least
	}
	row := slices.Clone(cell[:local])
	for next := uint32At(cell, local); len(row) < length; {
		page := db.page(next)
		row, next = append(row, page[4:db.usable]...), uint32At(page, 0)
	}
	return string(row[:length])
}

// varint reads at most four bytes, which hold any length or id that a schema needs.
func varint(data []byte) (value int, rest []byte) {
	for i := 0; ; i++ {
		b := data[:4][i]
		if value = value<<7 | int(b&0x7f); b < 0x80 {
			return value, data[i+1:]
		}
	}
}

func uint16At(data []byte, at int) int { return int(binary.BigEndian.Uint16(data[at:])) }
func uint32At(data []byte, at int) int { return int(binary.BigEndian.Uint32(data[at:])) }
