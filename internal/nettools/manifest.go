package nettools

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

const maxManifest = 1 << 20

// publishedPackage names the package that a step publishes and where it goes, or returns "" if that is not plain.
func publishedPackage(step *effect.Step, behavior program.Behavior) string {
	if behavior.Manifest == "" || step.Remote || !publishesOwnFolder(step.Argv) {
		return ""
	}
	place := step.Follow(allowlist.Arg{Text: behavior.Manifest})
	content, err := step.Line().Project.System().ReadFile(place.Path, maxManifest)
	if err != nil || place.Changed {
		return ""
	}
	var name, registry string
	if path.Ext(behavior.Manifest) == ".json" {
		name, registry = gjson.GetBytes(content, "name").Str, gjson.GetBytes(content, "publishConfig.registry").Str
	} else if document, fault := tomldoc.Parse(content); fault == nil && document.Get("package") != nil {
		if value := document.Get("package").Get("name"); value != nil {
			name = value.Text
		}
	}
	if name == "" {
		return ""
	}
	return strings.TrimSpace(behavior.To+" "+redact.Mask(registry)) + ": the package " + name
}

// publishesOwnFolder reports whether a command is a publish with no word that could choose another package or registry.
func publishesOwnFolder(argv []allowlist.Arg) bool {
	if len(argv) < 2 || argv[1].Text != "publish" {
		return false
	}
	for i := 2; i < len(argv); i++ {
		switch flag, _, joined := strings.Cut(argv[i].Text, "="); flag {
		case "--access", "--tag", "--otp", "--token":
			if !joined {
				i++
			}
		case "--provenance", "--ignore-scripts", "--no-git-checks", "--allow-dirty", "--no-verify", "--locked", "--all-features":
		default:
			return false
		}
	}
	return true
}
