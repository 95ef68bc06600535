package pwsh

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/reason"
)

var (
	referee = flag.Bool("referee", false, "compare with the pwsh on PATH")
	lines   = flag.Int("lines", 2000, "how many generated lines it is given")
	seed    = flag.Uint64("seed", 1, "of those lines")
)

// Confine runs a command in the oracle's sandbox. That package imports this one, so an external test sets it.
var Confine func(t *testing.T, dir string, args ...string)

// askPowerShell runs a script once, in the sandbox, with $case set to each of the cases. It returns the strings that each yields.
func askPowerShell(t *testing.T, dir, script string, cases []string) (answers [][]string) {
	t.Helper()
	if !*referee {
		t.Skip("needs -referee")
	}
	script = "using namespace System.Management.Automation.Language\nSet-Location $PSScriptRoot\n" +
		"[object[]]$answers = foreach ($case in Get-Content cases.json -Raw | ConvertFrom-Json) { , [string[]]@(" + script + ") }\n" +
		"ConvertTo-Json $answers | Set-Content answers.json\n"
	encoded, _ := json.Marshal(cases)
	for name, content := range map[string]string{"cases.json": string(encoded), "referee.ps1": script} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	Confine(t, dir, "-NoProfile", "-NonInteractive", "-File", filepath.Join(dir, "referee.ps1"))
	encoded, err := os.ReadFile(filepath.Join(dir, "answers.json"))
	if err == nil {
		err = json.Unmarshal(encoded, &answers)
	}
	if err != nil || len(answers) != len(cases) {
		t.Fatalf("%d answers for %d cases: %v", len(answers), len(cases), err)
	}
	return answers
}

// The pieces of generated lines. A § stands for a blank.
const (
	wordPieces = `a b.c n1 1 07 1kb 0x1F 1e3 .5 - -- -a -n1 --b= : . .. / \ * ? % ~ ^ + = ! @ [ ] , é – # ' " '' "" 'a§b' "a§b" 'a''b' "a""b" ` +
		"` `\" `n `$ \"`t\" § § § § § §"
	codePieces = `$ $a $_ ${a} $env:A $? $a.b .b .b() [0] :: [int] ( ) $( @( @{ { } k= ; | && || & > >> 2>&1 2>$null < <# #> §<#a#>§ -eq -not -f ++ += ` +
		`(run§x) $(run§x) "$(run§x)" "$a" {run§x} |run ;run §run§ if($a){run} else{run} foreach($a§in§1){run} try{run}catch{run} return ` +
		"¶ ¶ `¶ @'¶ ¶'@ @\"¶ ¶\"@"
)

// generate returns distinct lines that keep accepts.
func generate(count int, starts []string, pieces string, keep func(string) bool) []string {
	random, all := rand.New(rand.NewPCG(*seed, 0)), strings.Fields(pieces)
	seen := map[string]bool{}
	var kept []string
	for len(kept) < count {
		line := starts[random.IntN(len(starts))]
		for range 1 + random.IntN(8) {
			line += all[random.IntN(len(all))]
		}
		line = strings.NewReplacer("§", " ", "¶", [...]string{"\n", "\r\n"}[random.IntN(2)]).Replace(line)
		if !seen[line] && keep(line) {
			seen[line], kept = true, append(kept, line)
		}
	}
	return kept
}

// partsScript lists what partsOf does. A line that PowerShell refuses runs nothing, and is only counted.
const partsScript = `
function Show([Ast]$node) {
	if ($node -is [CommandParameterAst]) { "-$($node.ParameterName)" + $(if ($node.Argument) { ':' + (Show $node.Argument) }) }
	elseif ($node -is [StringConstantExpressionAst]) { "=$($node.Value)" }
	elseif ($node -is [ConstantExpressionAst]) { "=$($node.Extent.Text)" }
	elseif ($node -is [ArrayLiteralAst]) { @($node.Elements | ForEach-Object { Show $_ }) -join '·' }
	else { "?$($node.Extent.Text)" }
}
[ParseError[]]$errors = $null
[Ast]$tree = [Parser]::ParseInput($case, [ref]$null, [ref]$errors)
if ($errors) { 'refused' } else {
	foreach ($node in $tree.FindAll({ $true }, $true)) {
		if ($node -is [CommandAst]) { 'command ' + (@($node.CommandElements | ForEach-Object { Show $_ }) -join '¦') }
		elseif ($node -is [FileRedirectionAst]) { 'redirect ' + (Show $node.Location) }
		elseif ($node -is [InvokeMemberExpressionAst]) { "call $($node.Member.Value)" }
		elseif ($node -is [MemberExpressionAst]) { "property $($node.Member.Value)" }
		elseif ($node -is [VariableExpressionAst]) { "variable $($node.VariablePath.UserPath)" }
		elseif ($node -is [ConvertExpressionAst]) { 'cast' }
		elseif ($node -is [AssignmentStatementAst] -or "$($node.TokenKind)" -match 'PlusPlus|MinusMinus') { 'assignment' }
	}
}`

// partsOf lists the commands of a script with their words, and all else that a verdict hangs on.
func partsOf(source string, node reflect.Value) (parts []string) {
	switch node.Kind() {
	case reflect.Pointer, reflect.Interface:
		if node.IsNil() {
			return nil
		}
		return partsOf(source, node.Elem())
	case reflect.Slice:
		for _, item := range node.Seq2() {
			parts = append(parts, partsOf(source, item)...)
		}
	case reflect.Struct:
		if part := partOf(source, node.Interface()); part != "" {
			parts = append(parts, part)
		}
		for i := range node.NumField() {
			if node.Type().Field(i).IsExported() {
				parts = append(parts, partsOf(source, node.Field(i))...)
			}
		}
	default:
	}
	return parts
}

func partOf(source string, node any) string {
	switch node := node.(type) {
	case syntax.Command:
		words := []string{show(source, node.Name)}
		for _, argument := range node.Arguments {
			word := show(source, argument.Value)
			if argument.Parameter != "" {
				word = "-" + argument.Parameter + strings.Repeat(":", min(1, len(word))) + word
			}
			words = append(words, word)
		}
		return "command " + strings.Join(words, "¦")
	case syntax.Redirect:
		if node.Target != nil {
			return "redirect " + show(source, node.Target)
		}
	case syntax.Member:
		if node.Called {
			return "call " + node.Name
		}
		return "property " + node.Name
	case syntax.Variable:
		if node.Environment {
			return "variable env:" + node.Name
		}
		return "variable " + node.Name
	case syntax.Cast:
		return "cast"
	case syntax.Assignment:
		return "assignment"
	}
	return ""
}

func show(source string, node syntax.Node) string {
	switch node := node.(type) {
	case nil:
		return ""
	case *syntax.Text:
		return "=" + node.Value
	case *syntax.List:
		var items []string
		for _, item := range node.Items {
			items = append(items, show(source, item))
		}
		return strings.Join(items, "·")
	}
	return "?" + source[node.Span().Start:node.Span().End]
}

func TestPowerShellParsesAlike(t *testing.T) {
	if !*referee {
		t.Skip("needs -referee")
	}
	starts := []string{"", "run ", "run ", "run -a ", "$a ", "$a = ", "1 | run ", "& "}
	accepts := func(line string) bool {
		_, findings := syntax.Parse(line)
		return findings == nil
	}
	cases := slices.Concat(generate(*lines, starts, wordPieces+" "+codePieces, accepts), generate(*lines, starts, codePieces+" § § § a 1 \" '", accepts))
	refused := 0
	for i, want := range askPowerShell(t, t.TempDir(), partsScript, cases) {
		script, _ := syntax.Parse(cases[i])
		got := partsOf(cases[i], reflect.ValueOf(script.Body))
		slices.Sort(got)
		if slices.Sort(want); slices.Equal(want, []string{"refused"}) {
			refused++
		} else if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", cases[i], got, want)
		}
	}
	if t.Logf("PowerShell refused %d of %d lines", refused, len(cases)); refused > len(cases)/10 {
		t.Error("too few lines were compared")
	}
}

// Legacy is how 5.1 passes arguments.
const argumentsScript = `foreach ($PSNativeCommandArgumentPassing in 'Standard', 'Legacy') {
	try { (Invoke-Expression $case) -join '' } catch { 'refused' }
}`

func TestProgramsGetTheSameArguments(t *testing.T) {
	if !*referee {
		t.Skip("needs -referee")
	}
	dir := t.TempDir()
	const program = "#!/bin/sh\nfor word; do printf '<%s>' \"$word\"; done | tr '\\n\\r' NR\n"
	for _, name := range [...]string{"show", "cases.json", "referee.ps1"} { // a wildcard may match the last two, which are written later
		if err := testenv.WriteProgram(filepath.Join(dir, name), []byte(program)); err != nil {
			t.Fatal(err)
		}
	}
	session := &launch.Session{Request: launch.Request{Dir: dir, Env: []string{}}}
	predicted := map[string]string{}
	cases := generate(*lines/4, []string{"./show ", "./show -x ", "./show -- "}, wordPieces, func(line string) bool {
		findings, effects := session.Walk(t.Context(), true, func(w *launch.Walk) { Run(w, line) })
		i := slices.IndexFunc(effects.Steps, func(step *effect.Step) bool { return step.Kind == effect.Program })
		if len(findings) != 1 || findings[0].Code != reason.ProgramPath {
			return false
		}
		predicted[line] = ""
		for _, arg := range effects.Steps[i].Argv[1:] {
			if predicted[line] += "<" + strings.NewReplacer("\n", "N", "\r", "R").Replace(arg.Text) + ">"; arg.Loose {
				return false
			}
		}
		return true
	})
	for i, passed := range askPowerShell(t, dir, argumentsScript, cases) {
		if want := predicted[cases[i]]; passed[0] != "refused" && (passed[0] != want || passed[1] != want) {
			t.Errorf("%q: predicted %q, but the program got %q", cases[i], want, passed)
		}
	}
}

const parametersScript = `$command = Get-Command ($case -replace '\?', '[?]')
if ($command.CommandType -eq 'Alias') { $command.Definition } else {
	$command.Name
	foreach ($p in $command.Parameters.Values) {
		[int]$position = ($p.ParameterSets.Values.Position | Measure-Object -Maximum).Maximum
		foreach ($name in @($p.Name) + $p.Aliases) { "$name $($p.Name) $($p.SwitchParameter) $position" }
	}
}`

// A missing name would let a prefix, or a value, go to another parameter than it does in PowerShell.
func TestTableHasEveryParameter(t *testing.T) {
	var names []string
	var entries []*cmdlet
	for i := range cmdlets {
		if entry := &cmdlets[i]; entry.job != fetches && entry.job != makesFolder {
			for name := range strings.FieldsSeq(entry.name + " " + entry.aliases) {
				names, entries = append(names, name), append(entries, entry)
			}
		}
	}
	for i, answer := range askPowerShell(t, t.TempDir(), parametersScript, names) {
		if answer[0] != entries[i].name {
			t.Errorf("%s is %s, not %s", names[i], answer[0], entries[i].name)
		}
		for _, row := range answer[1:] {
			var name, own string
			var isSwitch bool
			var position int
			if _, err := fmt.Sscan(row, &name, &own, &isSwitch, &position); err != nil {
				t.Fatal(err)
			}
			found := entries[i].find(name)
			if len(found) != 1 || !slices.Contains(found[0].names, own) || found[0].kind != kindRefused && found[0].isSwitch() != isSwitch {
				t.Errorf("%s has %s, and the table %v", names[i], row, found)
				continue
			}
			listed := slices.Index(strings.Fields(strings.ReplaceAll(entries[i].positions, ".", "")), found[0].names[0])
			if listed >= 0 && listed != position {
				t.Errorf("%s has %s, and the table the position %d", names[i], row, listed)
			}
		}
	}
}
