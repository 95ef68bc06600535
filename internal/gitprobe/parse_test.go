package gitprobe

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

func FuzzScanIndex(f *testing.F) {
	entry := make([]byte, 72)
	binary.BigEndian.PutUint32(entry[24:], 0o160000)
	entry[61] = byte(copy(entry[62:], "a/b/lib"))
	for _, extension := range []string{"", "TREE\x00\x00\x00\x01x", "link\x00\x00\x00\x00"} {
		f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + string(entry) + extension + strings.Repeat("\x00", 20)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		x, err := scanIndex(bytes.NewReader(file), 20)
		if err != nil {
			return
		}
		for _, name := range x.Gitlinks {
			if !x.Folders[name[:strings.LastIndexByte(name, '/')+1]] {
				t.Errorf("the folder of %q is missing from %v", name, x.Folders)
			}
		}
	})
}

func FuzzParseConfig(f *testing.F) {
	f.Add("local\x00file:.git/config\x00diff.a.b.textconv\ntwo\nlines\x00global\x00file:x\x00core.fsmonitor\x00")
	f.Add("local\x00cut short")
	f.Fuzz(func(t *testing.T, listing string) {
		settings, err := parseConfig(listing)
		if err == nil && 3*len(settings) != strings.Count(listing, "\x00") {
			t.Errorf("%d settings from %q", len(settings), listing)
		}
		for _, s := range settings {
			if strings.Count(s.Key, ".") > 1 && strings.Replace(s.Pattern(), ".*.", "."+s.Subsection()+".", 1) != s.Key {
				t.Errorf("%q is taken for %q with %q", s.Key, s.Pattern(), s.Subsection())
			}
		}
	})
}

// A configuration that is read without git includes no other file.
func FuzzParsePlainConfig(f *testing.F) {
	f.Add("[core]\n\tbare = false\n; note\n[remote \"origin\"]\n\turl = ../a\n")
	f.Add("[IncludeIf \"gitdir:a\"]\npath = b\n")
	f.Fuzz(func(t *testing.T, text string) {
		config, _ := parsePlainConfig(text, "file:config")
		for _, s := range config {
			if strings.HasPrefix(strings.ToLower(s.Key), "include") || strings.ContainsAny(s.Key+s.Value, "\n\x00") {
				t.Errorf("got the setting %+v", s)
			}
		}
	})
}

func FuzzParseChange(f *testing.F) {
	for _, entry := range []string{"? a b", "1 .M N... 100644 100644 100644 a1 a1 a b", "u UU N... 1 2 3 4 a b c d e"} {
		f.Add(entry)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		if change, ok := parseChange(entry); ok && !strings.HasSuffix(entry, change.Name) {
			t.Errorf("got the name %q", change.Name)
		}
	})
}
