package tomldoc_test

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/tomldoc"
)

// outline writes a value as key(items), or as its text.
func outline(v *tomldoc.Value) string {
	if v.Kind == tomldoc.String || v.Kind == tomldoc.Bool {
		return v.Text
	}
	var items []string
	for _, item := range v.Items {
		items = append(items, outline(item))
	}
	return v.Key + "(" + strings.Join(items, " ") + ")"
}

func TestAFaultSpoilsOnlyItsOwnStatement(t *testing.T) {
	tests := []struct {
		content string
		line    int
		want    string
	}{
		{"a = ['1']\n???\nb = ['2']", 2, "(a(1) b(2))"},
		{"<<<<<<< ours\na = ['1']\n=======\na = ['2']\n>>>>>>> theirs", 1, "(a(1) a(2))"},
		{"a = [\n'1' # 'no'\n'2',\n]\nb = true", 3, "(a(1 2) true)"},
		{"a = ['1',\nb = ['2']", 2, "(a(1) b(2))"},
		{"a = [\"1]\r\nb = True", 1, "(a(1) true)"},
		{"a = [“1”, ‘2’]", 1, "(a(1 2))"},
		{`a = ["x\keys"]`, 1, `(a(x\keys))`},
		{"a: ['1']\n[[t]]\nb = ['2']", 1, "(a(1) t(t(b(2))))"},
		{"# caf\xe9\na = ['1']", 1, "(a(1))"},
		{"a = ['1']\na = ['2']", 2, "(a(1) a(2))"},
	}
	for _, test := range tests {
		root, fault := tomldoc.Parse([]byte(test.content))
		if got := outline(root); got != test.want || fault == nil || fault.Line != test.line {
			t.Errorf("%q: got %s, %+v; want %s and a fault on line %d", test.content, got, fault, test.want, test.line)
		}
	}
}

func TestAStringKnowsItsPlace(t *testing.T) {
	const content = "# é\n[t]\n  key = 'value' # note\n"
	root, fault := tomldoc.Parse([]byte(content))
	if v := root.Get("t").Get("key"); fault != nil || v.Line != 3 || content[v.Start:v.End] != "key = 'value'" {
		t.Errorf("got %+v, %+v", v, fault)
	}
}
