package archive

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"strings"
	"unicode"
)

const (
	endRecordSize = 22
	entrySize     = 46   // in the index, without its name, extra fields and comment
	unixLink      = 0o12 // the top four bits of a mode
)

// Zip returns the members of a zip file. It reports false if there are more than limit, or if they are not known.
func Zip(data []byte, limit int) ([]Member, bool) {
	var members []Member
	index := zipIndex(data)
	for len(index) >= entrySize && bytes.HasPrefix(index, []byte("PK\x01\x02")) && len(members) < limit {
		nameEnd := entrySize + uint16At(index, 28)
		extraEnd := nameEnd + uint16At(index, 30)
		end := extraEnd + uint16At(index, 32)
		if end > len(index) {
			break
		}
		name, mode := string(index[entrySize:nameEnd]), uint16At(index, 40)
		// unzip recodes a name that is not ASCII, cuts ";1" off one, and prefers one in an extra field.
		if !isPlain(name) || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || r == ';' }) || hasOtherName(index[nameEnd:extraEnd]) {
			break
		}
		member := Member{Name: name, Mode: fs.FileMode(mode).Perm(), Link: mode>>12 == unixLink}
		if strings.HasSuffix(name, "/") {
			member.Mode |= fs.ModeDir
		}
		if members, index = append(members, member), index[end:]; len(index) == 0 {
			return members, true
		}
	}
	return nil, false
}

// zipIndex returns the central directory, which must end where the record that closes the file begins.
func zipIndex(data []byte) []byte {
	end := bytes.LastIndex(data, []byte("PK\x05\x06"))
	if end < 0 || end+endRecordSize > len(data) {
		return nil
	}
	size, offset := binary.LittleEndian.Uint32(data[end+12:]), binary.LittleEndian.Uint32(data[end+16:])
	if int64(offset)+int64(size) != int64(end) {
		return nil
	}
	return data[offset:end]
}

// hasOtherName reports whether the extra fields of a member hold a Unicode path.
func hasOtherName(extra []byte) bool {
	for len(extra) >= 4 {
		if bytes.HasPrefix(extra, []byte("up")) {
			return true
		}
		extra = extra[min(len(extra), 4+uint16At(extra, 2)):]
	}
	return false
}

func uint16At(data []byte, offset int) int {
	return int(binary.LittleEndian.Uint16(data[offset:]))
}
