package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/files"
)

const byteOrderMark = "\ufeff"

// Update rewrites the corpus file at name so that it expects the verdicts in its
// results. Only expectations that were not met change: every other byte stays.
func Update(name string, results []Result) error {
	if !slices.ContainsFunc(results, Result.Unexpected) {
		return nil
	}
	target, perm, err := files.Target(name)
	if err != nil {
		return err
	}
	data, err := files.Read(target, maxFileSize)
	if err != nil {
		return err
	}
	updated, err := rewrite(name, data, results)
	if err != nil {
		return fmt.Errorf("cannot update %s: %w", name, err)
	}
	return files.Replace(target, []byte(updated), perm)
}

func rewrite(name string, data []byte, results []Result) (string, error) {
	file, err := Parse(name, data)
	if err != nil {
		return "", err
	}
	if !slices.EqualFunc(file.Cases, results, func(c Case, r Result) bool { return c.Line == r.Line && c.Command == r.Command }) {
		return "", errors.New("it has changed since it was read")
	}
	source, marked := strings.CutPrefix(string(data), byteOrderMark)
	if decoded, _ := decode(data); decoded != source {
		return "", errors.New("it is not UTF-8")
	}
	expect := expectInArchive
	if isJSONLines(name, source) {
		expect = expectInRow
	}
	lines := strings.SplitAfter(source, "\n")
	for _, r := range results {
		if r.Unexpected() {
			lines[r.Line-1] = expect(lines[r.Line-1], r)
		}
	}
	if marked {
		lines[0] = byteOrderMark + lines[0]
	}
	return strings.Join(lines, ""), nil
}

func expectInArchive(line string, r Result) string {
	indent := len(line) - len(strings.TrimLeft(line, " "))
	return line[:indent] + r.Got().String() + line[strings.IndexByte(line, ':'):]
}

func expectInRow(line string, r Result) string {
	got := r.Got()
	if got.Outcome == "" {
		got.Code = r.Verdict.Code // an allow has one too
	}
	values := map[string]string{"want": got.word(), "code": string(got.Code)}
	var updated strings.Builder
	copied := 0
	gjson.Parse(line).ForEach(func(key, old gjson.Result) bool {
		if value, ok := values[strings.ToLower(key.Str)]; ok {
			updated.WriteString(line[copied:old.Index] + strconv.Quote(value))
			copied = old.Index + len(old.Raw)
		}
		return true
	})
	return updated.String() + line[copied:]
}
