package runner

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// ruleFiles say what some runner runs, or hold the programs that it starts. One list serves
// all tasks, since a script of one runner often calls another.
const ruleFiles = `package.json package.json5 package.yaml node_modules .npmrc .yarnrc* .yarn .pnp.* .pnpmfile.* pnpm-workspace.yaml bunfig.toml
	deno.json* turbo.json makefile gnumakefile bsdmakefile makefile.* *.mk *.make justfile .justfile *.just taskfile.* build.ninja cmakelists.txt
	*.cmake cmake*presets.json .bazelrc .bazelversion *.bazel *.bzl
	go.mod go.work cargo.toml build.rs .cargo rust-toolchain* pyproject.toml setup.py setup.cfg tox.ini noxfile.py *pytest.ini *pytest.toml
	uv.toml poetry.toml .python-version .venv venv site-packages pytest.py .pre-commit-config.yaml rakefile gemfile composer.json *.nix
	*proj *.sln *.slnx *.props *.targets *.rsp global.json nuget.config pom.xml .mvn mvnw *.gradle *.gradle.kts gradle.properties
	gradle-wrapper.* gradlew buildsrc *.sbt .tool-versions *mise.toml`

// listedVariables choose a mode, a target or how much is printed. None names a program or a file.
const listedVariables = `CI NODE_ENV FORCE_COLOR NO_COLOR GOOS GOARCH GOARM GOAMD64 GOMAXPROCS CGO_ENABLED RUST_BACKTRACE RUST_LOG
	RUST_TEST_THREADS CARGO_TERM_COLOR CARGO_INCREMENTAL PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED
	DOTNET_NOLOGO DOTNET_CLI_TELEMETRY_OPTOUT`

// IsListed reports whether a task may be given a variable with this value.
func IsListed(name, value string) bool {
	return text.IsOneOf(name, listedVariables) && isPlain(value, "_-") || name == "RUST_LOG" && isPlain(value, "_-=,:")
}

func isPlain(text, punctuation string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
	})
}

// value records what the value of a flag needs.
func (r *reader) value(use program.FlagUse, value string) {
	switch use {
	case program.Filter:
		return
	case program.Replace, program.Swaps, program.Folder, program.Jobs, program.Module, program.Extra, program.Member, program.Members:
		r.note(effect.Swap, value)
	case program.Property:
		if slices.ContainsFunc(strings.Split(value, ";"), func(property string) bool { return !isHarmlessProperty(property) }) {
			r.note(effect.Swap, value)
		}
	case program.Config:
		r.note(effect.Config, value)
	case program.Loads:
		if strings.HasPrefix(value, "./") { // an ending may be added to it
			r.note(effect.Config, value)
		} else {
			r.note(effect.MaybeConfig, value)
		}
		for format := range strings.SplitSeq(value, ",") {
			if _, file, found := strings.Cut(format, ":"); found && file != "" { // as in json:FILE
				r.note(effect.Product, file)
			}
		}
	case program.Product:
		r.note(effect.Product, value[strings.LastIndexByte(value, ':')+1:]) // as in xml:FILE
		r.note(effect.Product, value)
		return
	}
	r.argument(value)
}

// isHarmlessProperty accepts a switch, and the few properties that pick a configuration or tests.
// Any other value may be a program, or be put into a command.
func isHarmlessProperty(property string) bool {
	name, value, valued := strings.Cut(strings.ToLower(property), "=")
	mayPublish := func(word string) bool { return strings.Contains(name, word) }
	switch {
	case !isPlain(name, "._-"), slices.ContainsFunc([]string{"deploy", "publish", "release", "push", "upload", "scan"}, mayPublish):
		return false
	case text.IsOneOf(name, "configuration platform targetframework version test it.test groups"):
		return isPlain(value, "._-#*,+!")
	}
	return !valued || value == "true" || value == "false"
}

func hasOnly(value, patterns string) bool {
	parts := strings.FieldsFunc(strings.ReplaceAll(value, "=-", "= -"), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;'"`, r) })
	return !slices.ContainsFunc(parts, func(part string) bool {
		return !slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
			matched, _ := path.Match(pattern, strings.ReplaceAll(part, "/", "_")) // the patterns are ours
			return matched
		})
	})
}

// plainOperand takes an operand that is not a goal.
func (r *reader) plainOperand(text string) {
	name, value, isSetting := strings.Cut(text, "=")
	switch {
	case isSetting && isPlain(name, "_.-:+?!") && !strings.Contains(name, "::") && !IsListed(name, value):
		r.note(effect.Swap, text)
	case strings.HasPrefix(text, "@"): // a file of further arguments
		r.note(effect.Absent, text[1:])
	}
	r.argument(text)
}

// argument records text that may name a file or an address, as a whole or in a part.
func (r *reader) argument(text string) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`=,:;'"{}|`, r) })
	for i, part := range parts {
		if parts[i] = strings.TrimLeft(part, "@<>"); part[0] == '-' {
			parts[i] = strings.TrimLeftFunc(part[1:], unicode.IsLetter)
		}
	}
	if isAddress(text) || isExpanded(text) || slices.ContainsFunc(parts, isExpanded) {
		r.note(effect.Swap, text)
	} else if text != "" {
		r.note(effect.Name, text, parts...)
	}
}

func isAddress(word string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(word), ":")
	host, rest, _ := strings.Cut(word, "/")
	isModule := strings.Contains(strings.Trim(host, "."), ".") && strings.Contains(rest, "@") // as in example.com/tool@latest
	return isModule || strings.Contains(word, "://") || found && (text.IsOneOf(scheme, "github gitlab bitbucket npm jsr data file http https") || strings.Contains(scheme, "@"))
}

// isExpanded reports whether a program, or a shell that it starts, may make another path or a command of text.
func isExpanded(text string) bool {
	return strings.HasPrefix(text, "~") || strings.Contains(strings.TrimSuffix(text, "$"), "$") || strings.Contains(text, "`")
}
