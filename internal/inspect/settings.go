package inspect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// checkBat reads bat's settings, which are more arguments.
func (s Site) checkBat(call *allowlist.Call) []reason.Finding {
	own := cmp.Or(s.Env.Get("BAT_CONFIG_PATH"), s.userFile("XDG_CONFIG_HOME", ".config", "bat/config"))
	files := []string{"/etc/bat/config", own}
	if folder := s.Env.Get("BAT_CONFIG_DIR"); folder != "" {
		files = append(files, path.Join(folder, "config"))
	}
	return s.checkSettings(call, stylesBat, files...)
}

// stylesBat reports whether a line is one flag that only changes how the output looks.
func stylesBat(line string) bool {
	end := strings.IndexAny(line, "= ")
	if end < 0 {
		return line == "--plain" || line == "--number"
	}
	flag, value := line[:end], line[end+1:]
	if inner, quoted := strings.CutPrefix(value, `"`); quoted {
		value = strings.ReplaceAll(strings.TrimSuffix(inner, `"`), " ", "")
	}
	styles := []string{"--theme", "--theme-dark", "--theme-light", "--style", "--color", "--italic-text", "--tabs", "--wrap", "--map-syntax"}
	return flag == "--paging" && value == "never" || slices.Contains(styles, flag) && !strings.ContainsAny(value, " \t\"'\\")
}

// checkPager looks for inherited flags, and for key files, which can set an input filter.
func (s Site) checkPager(call *allowlist.Call) []reason.Finding {
	for _, variable := range [...]string{"LESS", "MORE"} {
		if strings.Trim(s.Env.Get(variable), "- FIMNRSXegimqrs") != "" {
			return ask(reason.ToolEnvironment.At(call.Span, "%s is set, and changes what %s would do", variable, call.Name))
		}
	}
	home := s.Env.Home()
	return s.checkSettings(call, func(string) bool { return false },
		home+"/.less", home+"/.lesskey", home+"/.config/lesskey", s.userFile("XDG_CONFIG_HOME", ".config", "lesskey"))
}

// checkShellcheck looks for the setting that stands for -x, above each script and in the home folder.
func (s Site) checkShellcheck(call *allowlist.Call) []reason.Finding {
	folders := []string{s.Env.Home(), s.userFile("XDG_CONFIG_HOME", ".config", "")}
	seen := map[string]bool{}
	for _, script := range call.Operands {
		target, _ := s.Project.Resolve(s.Dir, script.Text)
		for _, file := range [...]string{target.Path, world.Locate(s.Dir, script.Text)} {
			for folder := path.Dir(file); !seen[folder]; folder = path.Dir(folder) {
				seen[folder], folders = true, append(folders, folder)
			}
		}
	}
	var files []string
	for _, folder := range folders {
		files = append(files, path.Join(folder, ".shellcheckrc"), path.Join(folder, "shellcheckrc"))
	}
	for _, file := range files {
		if s.Project.InRoot(file) && s.exists(file) && s.Project.Check(s.Dir, file, call.Span) != nil {
			return ask(reason.ToolEnvironment.At(call.Span, "%s leads to a secret, or out of the project", file))
		}
	}
	return s.checkSettings(call, func(line string) bool { return !strings.Contains(line, "external-sources") }, files...)
}

// checkYq allows for each program named yq: the one in Python imports modules,
// and both may take the expression for a file, if there is one of that name.
func (s Site) checkYq(call *allowlist.Call) []reason.Finding {
	for _, variable := range [...]string{"PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"} {
		if slices.ContainsFunc(world.SplitList(s.Env.Get(variable)), s.inProject) {
			return ask(reason.ShadowedProgram.At(call.Span, "%s lets yq load code from inside the project", variable))
		}
	}
	if len(call.Operands) == 0 {
		return nil
	}
	// The Go program runs the expression in such a file, if its name ends in .yq.
	expression := call.Operands[0]
	if target, err := s.find(expression.Text); err == nil && target.Exists && !target.Mode.IsDir() && expression.Kind != allowlist.File {
		return ask(reason.BadArgument.At(expression.Span, "yq may take %s for the file of that name", expression.Text).
			WithHint("put the expression in round brackets"))
	}
	for _, file := range call.Operands {
		if strings.HasSuffix(file.Text, ".yq") {
			return ask(reason.ScriptFile.At(file.Span, "yq may run the expression in %s", file.Text))
		}
	}
	return nil
}

func (s Site) inProject(name string) bool {
	return s.Project.Controls(s.Dir, name)
}
