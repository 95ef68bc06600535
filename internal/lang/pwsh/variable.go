package pwsh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

const (
	// plainVariables are PowerShell's own that hold data and no secret.
	plainVariables = "? true false null LASTEXITCODE Matches PID IsWindows IsLinux IsMacOS IsCoreCLR PSEdition PSVersionTable PSScriptRoot"

	// reservedVariables mean something to PowerShell, as do those that start with PS or Maximum, or end in Preference.
	reservedVariables = "_ args ConsoleFileName EnabledExperimentalFeatures Error ErrorView Event EventArgs EventSubscriber ExecutionContext " +
		"foreach FormatEnumerationLimit HOME Host input MyInvocation NestedPromptLevel OFS OutputEncoding PROFILE PWD Sender ShellId " +
		"StackTrace switch this Transcript"

	// folderVariables are the inherited variables that name a folder. Like those in plainEnvironment, they hold no secret.
	folderVariables  = "HOME USERPROFILE TEMP TMP TMPDIR APPDATA LOCALAPPDATA"
	plainEnvironment = "PATH PATHEXT USER USERNAME COMPUTERNAME OS PROCESSOR_ARCHITECTURE SHELL TERM LANG"
)

func variableKey(variable *syntax.Variable) string {
	if variable.Environment {
		return "env:" + strings.ToLower(variable.Name)
	}
	return strings.ToLower(variable.Name)
}

func isVariable(node syntax.Node, names string) bool {
	variable, ok := node.(*syntax.Variable)
	return ok && !variable.Environment && isOneOfAnyCase(variable.Name, names)
}

func (r *runner) variable(variable *syntax.Variable) value {
	name := variableKey(variable)
	if v, set := r.variables[name]; set {
		r.Recall(name, variable.Span())
		return v
	}
	switch {
	case variable.Environment:
		return r.inherited(variable)
	case isOneOfAnyCase(name, "_ PSItem") && r.current != nil:
		return *r.current
	case name == "pwd":
		return r.location()
	case name == "home":
		return r.home()
	case !isOneOfAnyCase(name, plainVariables):
		r.Report(reason.UnknownValue.At(variable.Span(), "$%s is not set on this line, so it may hold anything", variable.Name))
		return value{}
	}
	return anyData()
}

func (r *runner) inherited(variable *syntax.Variable) value {
	name := r.environmentName(variable)
	switch {
	case name != strings.ToUpper(name): // the lists name only the variables in upper case
	case isOneOfAnyCase(name, folderVariables):
		return r.folderIn(name)
	case isOneOfAnyCase(name, plainEnvironment):
		return anyData()
	}
	r.Inherit(name, variable.Span(), true)
	return anyData()
}

func (r *runner) environmentName(variable *syntax.Variable) string {
	if r.windows {
		return strings.ToUpper(variable.Name)
	}
	return variable.Name
}

func (r *runner) home() value {
	// 5.1 takes the home folder from the home drive, and 7 from the user's profile.
	if r.windows && !strings.EqualFold(r.Env.Get("HOME"), r.Env.Get("USERPROFILE")) {
		return anyData()
	}
	return r.folderIn("HOME")
}

func (r *runner) folderIn(variable string) value {
	if folder := r.Env.Get(variable); folder != "" {
		return oneText(r.fullName(folder))
	}
	return anyData()
}

// fullName returns an absolute path as PowerShell would read it back.
func (r *runner) fullName(path string) string {
	if r.windows {
		return world.ToWindows(path)
	}
	return path
}

// location returns $PWD, which is an object that turns into its path.
func (r *runner) location() value {
	v := value{shape: objects, known: true, count: one}
	for _, folder := range r.folders {
		v.texts = append(v.texts, r.fullName(folder.PWD))
	}
	return v
}

func (r *runner) assign(node *syntax.Assignment) {
	if isHarmlessSetting(node) {
		return
	}
	variable, isPlain := node.Target.(*syntax.Variable)
	if !isPlain {
		r.Report(reason.UnsupportedSyntax.At(node.Target.Span(), "assigning to %s may change a file or the shell", r.typed(node.Target.Span())))
		r.captured(node.Value)
		return
	}
	name := variableKey(variable)
	var v value
	r.Keep(name, func() { v = r.captured(node.Value) })
	if node.Operator != "=" {
		v = r.variable(variable).forget().or(v.forget())
	}
	switch {
	case variable.Environment:
		r.export(variable, v, node.Span())
	case name == "null":
	case v.isExact():
		r.set(variable, v)
	default: // if the statement fails, the variable keeps what it had
		r.set(variable, v.atMost(optional).or(r.valueOf(name)))
	}
}

// isHarmlessSetting recognises the assignments with which scripts often start, and which only change what is printed.
func isHarmlessSetting(node *syntax.Assignment) bool {
	pipeline, _ := node.Value.(*syntax.Pipeline)
	if node.Operator != "=" || pipeline == nil || len(pipeline.Stages) > 1 || pipeline.Stages[0].Redirects != nil {
		return false
	}
	to := pipeline.Stages[0].Node
	if word, known := to.(*syntax.Text); known {
		return isVariable(node.Target, "ErrorActionPreference WarningPreference ProgressPreference") && isOneOfAnyCase(word.Value, plainActions)
	}
	return isStatic(node.Target, "console", "OutputEncoding") && (isStatic(to, "text.encoding", "UTF8") || isStatic(to, "text.utf8encoding", "new"))
}

// isStatic reports whether a node is a certain member of a type, with no argument but $true or $false.
func isStatic(node syntax.Node, typeName, name string) bool {
	member, _ := node.(*syntax.Member)
	if member == nil || slices.ContainsFunc(member.Arguments, func(argument syntax.Node) bool { return !isVariable(argument, "true false") }) {
		return false
	}
	of, _ := member.Of.(*syntax.Type)
	return of != nil && of.Name == typeName && strings.EqualFold(member.Name, name)
}

func (r *runner) export(variable *syntax.Variable, v value, at reason.Span) {
	var assigned stream.Value
	if v.isOne() && len(v.texts) == 1 {
		assigned = stream.Text(v.texts[0])
	}
	setting := r.CheckSetting(r.environmentName(variable), assigned, at)
	if r.Export(r.folders[0].Dir, setting); !slices.Contains(r.exports, setting) {
		r.exports = append(r.exports, setting)
	}
}

func (r *runner) set(variable *syntax.Variable, v value) {
	name := variableKey(variable)
	if variable.Environment || isOneOfAnyCase(name, reservedVariables) || isOneOfAnyCase(name, plainVariables) ||
		strings.HasPrefix(name, "ps") || strings.HasPrefix(name, "maximum") || strings.HasSuffix(name, "preference") {
		r.Report(reason.UnsafeAssignment.At(variable.Span(), "$%s means something to PowerShell", variable.Name).WithHint("use another name"))
		return
	}
	// When a block yields an item, it pauses while the later stages handle that item. They could
	// change its variable in the meantime.
	for _, pipeline := range r.pipelines {
		if stage, set := pipeline.setIn[name]; set && stage != pipeline.stage {
			r.Report(reason.UnknownValue.At(variable.Span(), "two stages of one pipeline set $%s", variable.Name).WithHint("use another name in each"))
		}
		pipeline.setIn[name] = pipeline.stage
	}
	r.moveTo(r.with(name, v))
}
