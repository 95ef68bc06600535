package install

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"strings"

	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/shell"
)

//go:embed opencode.js
var pluginSource string

// A pluginFile is the OpenCode plugin's source, after a line that holds its settings.
type pluginFile struct{}

const (
	pluginHeader = "// Written by `rocheck install`, and removed by `rocheck uninstall`.\n"
	pluginPrefix = "const settings = "
)

type pluginSettings struct {
	Argv  []string
	Tools string
}

func readPluginSettings(data []byte) (pluginSettings, bool) {
	for line := range strings.Lines(string(data)) {
		var settings pluginSettings
		rest, ok := strings.CutPrefix(line, pluginPrefix)
		if ok && json.Unmarshal([]byte(rest), &settings) == nil && len(settings.Argv) > 1 && settings.Argv[1] == "hook" {
			return settings, true
		}
	}
	return pluginSettings{}, false
}

func (pluginFile) triggers(data []byte) []trigger {
	if settings, found := readPluginSettings(data); found {
		return []trigger{{host.PreToolUse, settings.Tools}}
	}
	return nil
}

func (pluginFile) lines(data []byte) ([]string, error) {
	if settings, found := readPluginSettings(data); found {
		return []string{shell.Join(settings.Argv...)}, nil
	}
	if len(bytes.TrimSpace(data)) > 0 {
		return nil, errors.New("it is not the plugin that rocheck writes")
	}
	return nil, nil
}

func (f pluginFile) with(data []byte, r registration) ([]byte, error) {
	if _, err := f.lines(data); err != nil {
		return nil, err
	}
	settings := fields{{"argv", r.argv}, {"tools", r.triggers[0].matcher}, {"seconds", r.seconds}}
	return []byte(pluginHeader + pluginPrefix + string(settings.encode()) + "\n\n" + pluginSource), nil
}

func (f pluginFile) without(data []byte) ([]byte, error) {
	_, err := f.lines(data)
	return nil, err
}
