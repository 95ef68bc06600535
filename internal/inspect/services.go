package inspect

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// checkDocker refuses settings that the project supplies, since they name plugins and credential helpers.
func (s Site) checkDocker(call *allowlist.Call) []reason.Finding {
	if socket, local := strings.CutPrefix(s.Env.Get("DOCKER_HOST"), "unix://"); local && s.inProject(socket) {
		return ask(reason.ToolEnvironment.At(call.Span, "DOCKER_HOST names a socket inside the project"))
	}
	if plugins := s.userFile("DOCKER_CONFIG", ".docker", "cli-plugins"); s.inProject(plugins) {
		return ask(reason.ToolEnvironment.At(call.Span, "docker would take its plugins from %s, inside the project", plugins))
	}
	return s.checkClientSettings(call, s.userFile("DOCKER_CONFIG", ".docker", "config.json"))
}

// checkKube judges each kubeconfig, whose users may get their credentials from any
// program, and the kuberc file, which adds flags.
func (s Site) checkKube(call *allowlist.Call) []reason.Finding {
	files := world.SplitList(s.Env.Get("KUBECONFIG"))
	files = append(slices.DeleteFunc(files, func(file string) bool { return file == "" }), s.Env.Home()+"/.kube/config")
	for _, file := range files {
		if findings := s.checkClientSettings(call, file); findings != nil {
			return findings
		}
	}
	if cache := s.userFile("KUBECACHEDIR", ".kube/cache", ""); s.inProject(cache) {
		return ask(reason.ToolEnvironment.At(call.Span, "kubectl would write its cache to %s, inside the project", cache))
	}
	preferences := []string{s.Env.Home() + "/.kube/kuberc"}
	if file := s.Env.Get("KUBERC"); file != "" {
		preferences = append(preferences, file)
	}
	return s.checkSettings(call, func(string) bool { return false }, preferences...)
}

// checkClientSettings refuses a file of YAML or JSON that lies in the project, names
// a path in it, or has a command that PATH finds there.
func (s Site) checkClientSettings(call *allowlist.Call, file string) []reason.Finding {
	if s.inProject(file) {
		return ask(reason.ToolEnvironment.At(call.Span, "%s would take its settings from %s, inside the project", call.Name, file))
	}
	text, err := s.read(file, maxFile)
	if err != nil {
		return ask(reason.ToolEnvironment.At(call.Span, "%s cannot be read, and may make %s run a program", file, call.Name))
	}
	if s.leadsIntoProject(file, text) {
		return ask(reason.ToolEnvironment.At(call.Span, "%s may make %s run a program from inside the project", file, call.Name))
	}
	return nil
}

func (s Site) leadsIntoProject(file, text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"':,=[]{}", r) })
	for i, word := range words {
		supplied := (path.IsAbs(word) && !strings.HasPrefix(word, "//") || strings.HasPrefix(word, "./")) && s.inProject(word)
		if !supplied && i > 0 && words[i-1] == "command" {
			supplied = s.suppliesCommand(word, path.Dir(file))
		}
		if supplied {
			return true
		}
	}
	return strings.Contains(text, s.Project.Root()+"/") // a path with a space is not one word
}

// suppliesCommand reports whether the project holds a command, whose path counts from the folder of the settings.
func (s Site) suppliesCommand(command, folder string) bool {
	if strings.Contains(command, "/") {
		return s.Project.Controls(folder, command)
	}
	_, supplied := s.Project.FindProgram(s.Env, s.Dir, command)
	return supplied
}

// checkGitHubContents refuses the endpoints that return a secret file, or files whose names the line does not show.
func (s Site) checkGitHubContents(call *allowlist.Call) []reason.Finding {
	for _, endpoint := range call.Operands {
		route, _, _ := strings.Cut(strings.ReplaceAll(endpoint.Text, "#", "?"), "?")
		route, err := url.PathUnescape(route)
		route = path.Clean("/"+route) + "/"
		lower := strings.ToLower(route)
		if err != nil || strings.Contains(lower, "/git/blobs/") || strings.Contains(lower, "/tarball/") || strings.Contains(lower, "/zipball/") {
			return ask(reason.SecretFile.At(endpoint.Span, "%s may return a secret file, whose name it does not show", endpoint.Text))
		}
		// An owner or a repository may be named contents too.
		parts := strings.Split(strings.Trim(route, "/"), "/")
		for i, part := range parts[:len(parts)-1] {
			file := path.Join(parts[i+1:]...)
			if strings.EqualFold(part, "contents") && (s.Project.IsSecretFile(file) || strings.ContainsAny(file, "{:")) {
				return ask(reason.SecretFile.At(endpoint.Span, "%s may return a secret file", endpoint.Text))
			}
		}
	}
	return nil
}

// checkLogCache requires the cache in which gh keeps a run's log to lie outside the project.
func (s Site) checkLogCache(call *allowlist.Call) []reason.Finding {
	if cache := s.userFile("XDG_CACHE_HOME", ".cache", "gh"); call.Has(program.FetchesLog) && s.inProject(cache) {
		return ask(reason.FlagWrites.At(call.Span, "gh would keep the log in %s, inside the project", cache))
	}
	return nil
}
