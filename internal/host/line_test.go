package host

import "testing"

func TestHookArgv(t *testing.T) {
	for line, want := range map[string]bool{
		"rocheck hook":                        true,
		`"/a b/rocheck" hook --guard`:         true,
		"~/go/bin/rocheck hook":               true,
		"'C:/bin/rocheck.exe' hook":           true,
		"rocheck status":                      false,
		"my-rocheck hook":                     false,
		"echo rocheck hook":                   false,
		"rocheck hook && notify":              false,
		`rocheck hook --policy "$(find-one)"`: false,
		"rocheck hook 'open":                  false,
	} {
		if got := HookArgv(line, "/h") != nil; got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}

func TestLinesThatOnlyRunTheHook(t *testing.T) {
	for line, want := range map[string]bool{
		"'/a b/rocheck' hook --guard":                                true,
		"command -v rocheck >/dev/null || exit 0; exec rocheck hook": true,
		"rocheck hook | jq .":                                        false,
		"command rewrite; rocheck hook":                              false,
		`rocheck hook "$(rewrite)"`:                                  false,
		"exit 0":                                                     false,
		"exec":                                                       false,
	} {
		if got := onlyRunsHook(line); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
