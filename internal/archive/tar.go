package archive

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"strings"
)

// Tar returns the members of a tar file that is not compressed.
// It reports false if there are more than limit, or if they cannot be told.
func Tar(data []byte, limit int) ([]Member, bool) {
	var members []Member
	reader := tar.NewReader(bytes.NewReader(data))
	for range limit + 1 {
		header, err := reader.Next()
		if err != nil {
			return members, err == io.EOF
		}
		if header.Typeflag == tar.TypeXGlobalHeader && header.PAXRecords["path"] == "" && header.PAXRecords["size"] == "" {
			continue // git archive puts the commit there
		}
		member, plain := tarMember(header)
		if !plain {
			break
		}
		members = append(members, member)
	}
	return nil, false
}

func tarMember(header *tar.Header) (member Member, plain bool) {
	member = Member{Name: header.Name, Mode: header.FileInfo().Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid)}
	switch {
	case header.Typeflag == tar.TypeDir:
		member.Mode = member.Mode.Perm() | fs.ModeDir
	case strings.HasSuffix(header.Name, "/"):
		return member, false
	case header.Typeflag == tar.TypeReg:
		return member, isPlain(header.Name)
	case header.Typeflag == tar.TypeLink, header.Typeflag == tar.TypeSymlink:
		member.Link = true
	default:
		return member, false
	}
	// Unpackers differ on whether data follows a folder or a link that gives a size.
	return member, header.Size == 0 && isPlain(header.Name)
}
