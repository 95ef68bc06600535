package judge_test

import "testing"

func TestScratchDoesNotTakeTheProject(t *testing.T) {
	req, home := newHome(t, "work/demo/.git/HEAD", "work/other/a")
	req.Dir, req.Root = home+"/work/demo", home+"/work/demo"
	for command, want := range map[string]bool{"rm -r ../other": true, "rm -r ../demo": false} {
		req.Command = command
		if got := inScratch(analyze(t, req), []string{home + "/work"}); got != want {
			t.Errorf("%s: in scratch is %v", command, got)
		}
	}
}
