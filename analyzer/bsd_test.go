package analyzer

import (
	"path"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

type macOS struct{ world.System }

func (macOS) OS() string { return "darwin" }

func TestEffectsOfBSDPrograms(t *testing.T) {
	home := testenv.Tree(t, "project/a", "project/work", "project/.env", "project/src/key -> ../.env")
	for command, want := range map[string]string{
		"sed -i '' s/x/y/ a":   "read a, write a",
		"sed -i -e s/x/y/ a":   "read a, write a-e, write a",
		"sed -i s/x/y/ work a": "unknown ., read work, write work, read a, write a",
		"cp -r src new":        "read src, read .env, write new",
		"cp -R src new":        "read src, write new",
	} {
		session := Request{Dir: home + "/project", Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin"}}.session()
		session.System = macOS{world.Local()}
		_, line := walk(t.Context(), session, command, true)
		var got []string
		for _, e := range line.Reported() {
			got = append(got, e.Op.String()+" "+path.Base(e.Target))
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
