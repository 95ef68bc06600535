package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
)

// maxInflated bounds how much of a compressed tar file is read.
const maxInflated = 32 << 20

// Tar returns the members of a tar file, which gzip may have compressed.
// It reports false if there are more than limit, or if they cannot be told.
func Tar(data []byte, limit int) ([]Member, bool) {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return plainTar(data, limit)
	}
	// A plain tar file whose first name begins like that is taken for one by some unpackers.
	if _, err := tar.NewReader(bytes.NewReader(data)).Next(); err == nil {
		return nil, false
	}
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	if data, err = io.ReadAll(io.LimitReader(reader, maxInflated+1)); err != nil || len(data) > maxInflated {
		return nil, false
	}
	return plainTar(data, limit)
}

func plainTar(data []byte, limit int) ([]Member, bool) {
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
