package host

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// configuredShell reads OpenCode's shell setting from its files, for a plugin
// that does not send it. It fails unless all that have the setting agree.
func configuredShell(env environ.Env, dir string) (string, error) {
	sources := [][]byte{[]byte(env.Get("OPENCODE_CONFIG_CONTENT"))}
	for _, file := range opencodeConfigFiles(env, dir) {
		data, err := files.Read(file, jsonread.MaxSettings)
		if err != nil && !files.Missing(err) {
			return "", err
		}
		sources = append(sources, data)
	}
	var found string
	for _, data := range sources {
		setting, err := shellSetting(data)
		switch {
		case err != nil:
			return "", err
		case strings.Contains(setting, "{"): // {env:NAME} or {file:PATH}
			return "", fmt.Errorf("it is set to %s", setting)
		case setting != "" && found != "" && setting != found:
			return "", fmt.Errorf("it is set to both %s and %s", found, setting)
		}
		found = cmp.Or(setting, found)
	}
	return found, nil
}

func shellSetting(data []byte) (string, error) {
	if !bytes.Contains(data, []byte("shell")) && !bytes.Contains(data, []byte(`\u`)) {
		return "", nil
	}
	data, err := jsonread.SettingsText(data)
	if err != nil {
		return "", err
	}
	document, err := jsonread.ParseWithComments(data)
	if err != nil {
		return "", err
	}
	document.Standardize()
	config := jsonread.Parse("the configuration", document.Pack())
	setting := config.Text("shell")
	return setting, config.Err()
}

// opencodeConfigFiles lists every file that OpenCode may take settings from, when started in dir.
func opencodeConfigFiles(env environ.Env, dir string) []string {
	user := agents.OpenCode.Dir(env)
	folders := []string{user, filepath.Join(env.Home(), ".opencode"), env.Get("OPENCODE_CONFIG_DIR"), agents.OpenCode.ManagedDir()}
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		folders = append(folders, dir, filepath.Join(dir, ".opencode"))
	}
	list := []string{filepath.Join(user, "config.json"), env.Get("OPENCODE_CONFIG")}
	for _, folder := range folders {
		list = append(list, filepath.Join(folder, "opencode.json"), filepath.Join(folder, "opencode.jsonc"))
	}
	return list
}
