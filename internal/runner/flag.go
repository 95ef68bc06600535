package runner

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// commonFlags go by what a name means to most programs. Whether one takes the next word is not known.
var commonFlags = []program.RunnerFlag{
	{Names: "--no-*"},
	{Names: "-g -t -k --grep --fgrep --filter --*name-pattern --*skip-pattern --match --test-name", Use: program.Filter},
	{
		Names: "--*exec --*execute --*executable --*shell --*command --*cmd --*eval --*require --import --*preload --*loader --*plugin --*plugins " +
			"--*plugin-path --*plugins-relative-to --rulesdir --*runner --*wrapper --*interpreter --*compiler --*linker --*editor --*pager --*program " +
			"--*binary --*executable-path --python --node-option* --*exec-argv --*jvm-args --*global-setup --*global-teardown --setup-file* " +
			"--transform --resolver --*processor --makefile --*registry --*index-url --install-types --custom-* " +
			"--*serializers --inspect --inspect-*",
		Use: program.Swaps,
	},
	{Names: "--*config --*config-file --*config-path --rcfile --settings --env-file", Use: program.Config},
	{
		Names: "-c -p -r -f -R -e --file --project --*reporter --*reporters --*format --*formatter --parser --*env --*environment --preset " +
			"--*script --*rules --package --ui --*sequencer",
		Use: program.Loads,
	},
	{
		Names: "-o --out --out-dir --out-file --out-path --output* --*outfile --*output-file --*output-dir* --dest* --*cache-dir* --cache-location --cache-file " +
			"--*coverage-dir* --*report-dir* --*reports-dir* --*results-dir* --*report-file --*-report --*log-file --*temp-dir* --junit-xml " +
			"--*log-path --*report-path --*reporter-file --*profile-path --*profile-file --*profile-out* --*trace-path --*trace-file --*trace-out* " +
			"--cpu-profile --mem-profile --*results-file --*stats-file --*cache-path --report-log --result-log --*coverage-file " +
			"--*destination --dist-dir --dist-path --build-dir* --build-path --target-dir --*artifacts-dir --metafile --timing-stats --benchmark-json",
		Use: program.Product,
	},
}

func (r *reader) isFlag(word string) bool {
	if r.runner.Style&program.Colons != 0 && strings.HasPrefix(word, "/") {
		name, _, _ := strings.Cut(word[1:], ":")
		return lookUp(r.runner.Flags, "-"+strings.ToLower(name)) != nil
	}
	return text.IsDashed(word)
}

func (r *reader) flag(word allowlist.Arg) {
	if word.Loose {
		r.note(effect.Swap, word.Text)
		return
	}
	spelt, style, separators := "-"+word.Text[1:], r.runner.Style, "="
	if style&program.Colons != 0 {
		separators = "=:"
	}
	name, value, attached := spelt, "", false
	if i := strings.IndexAny(spelt, separators); i >= 0 {
		name, value, attached = spelt[:i], spelt[i+1:], true
	}
	if name == "-" { // -=x, of which a program may make anything
		r.note(effect.Swap, spelt)
		return
	}
	if style&program.Colons != 0 {
		name = strings.ToLower(name)
	}
	if r.outer != nil && len(name) > len("-x") && swaps(r.outer, name) {
		if row := lookUp(r.outer.Flags, name); row != nil && row.Use == program.Member {
			r.use(row, value, attached)
			return
		}
		r.note(effect.Swap, spelt)
	}
	bundled := style&program.Bundles != 0 && spelt[1] != '-'
	row := lookUp(r.runner.Flags, name)
	switch {
	case row != nil && (!bundled || len(name) == len("-x") || text.IsOneOf(name, row.Names) || row.Use == program.Swaps):
		r.use(row, value, attached)
	case style&program.Abbreviates != 0 && len(name) > len("-x") && (!bundled || style&program.Permutes != 0) && swaps(r.runner, name):
		r.note(effect.Swap, spelt)
	case bundled:
		r.bundle(spelt[1:])
	default:
		r.unknownFlag(name, value, attached)
	}
}

// swaps reports whether a name is, or may be short for, one of the runner's flags that need more than a look at their value.
func swaps(runner *program.Runner, name string) bool {
	return slices.ContainsFunc(runner.Flags, func(row program.RunnerFlag) bool {
		harmless := row.Only == "" && (row.Use < program.Replace || row.Use == program.Valued || row.Use == program.Filter)
		return !harmless && slices.ContainsFunc(strings.Fields(row.Names), func(listed string) bool {
			return matches(listed, name) || strings.HasPrefix(fold(listed), fold(name))
		})
	})
}

func lookUp(rows []program.RunnerFlag, name string) *program.RunnerFlag {
	for i, row := range rows {
		for listed := range strings.FieldsSeq(row.Names) {
			if matches(listed, name) {
				return &rows[i]
			}
		}
	}
	return nil
}

func matches(listed, name string) bool {
	switch {
	case len(listed) == len("-x"):
		return listed == name || "-"+listed == name
	case listed == "--no-*": // folded, it would take --node-options too
		return strings.HasPrefix(name, "--no-")
	}
	matched, _ := path.Match(fold(listed), fold(name)) // the patterns are ours
	return matched
}

// fold makes one name of --out-dir, --outDir and -out_dir.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// bundle reads letters that share a dash.
func (r *reader) bundle(letters string) {
	quiet := true
	for i, letter := range letters {
		row := lookUp(r.runner.Flags, "-"+string(letter))
		switch {
		case !unicode.IsLetter(letter):
			r.argument(letters[i:])
			return
		case row != nil && row.Use != program.Quiet && row.Use != program.Switch:
			if !quiet && (row.Use == program.Folder || row.Use == program.Jobs || row.Use == program.Member || row.Use == program.Members) {
				row = &program.RunnerFlag{Use: program.Swaps} // the word cannot be dropped
			}
			r.use(row, letters[i+1:], i+1 < len(letters))
			return
		}
		quiet = quiet && row != nil && row.Use == program.Quiet
		r.afterUnknown = row == nil
	}
	if quiet {
		r.drop(1)
	}
}

// use applies a flag of the runner's own.
func (r *reader) use(row *program.RunnerFlag, value string, attached bool) {
	words := 1
	takesNext := row.Use >= program.Valued || row.Use == program.Jobs && len(r.rest) > 0 && isNumber(r.rest[0].Text)
	if !attached && takesNext && len(r.rest) > 0 {
		next := r.take()
		value, words = next.Text, 2
		// Some programs take a word with a dash for a flag all the same, and an unknown flag may have taken this one.
		if next.Loose || row.Only == "" && strings.HasPrefix(value, "-") || r.afterUnknown && r.runner.Operands == program.Goals {
			r.note(effect.Swap, value)
			return
		}
	}
	r.afterUnknown = false
	switch {
	case row.Only != "" && !hasOnly(value, row.Only):
		r.note(effect.Swap, value)
	case row.Use == program.Quiet && !attached, row.Use == program.Jobs && (value == "" || isNumber(value)):
		r.drop(words)
	case row.Use == program.Folder && value != "" && !strings.ContainsAny(value, "~$"):
		r.job.Dirs = append(r.job.Dirs, value)
		r.drop(words)
	case row.Use == program.Extra && isPlain(value, "._-"):
		r.drop(words)
	case row.Use == program.Members && !attached, row.Use == program.Member && isMember(value):
		r.job.Members = append(r.job.Members, value)
		r.drop(words)
	case row.Use == program.Mode:
		r.name()
	case row.Use == program.Module && value != "":
		r.module(value)
	case row.Only == "":
		r.value(row.Use, value)
	}
}

// unknownFlag judges a flag by its name. The next word may be its value, and is still read as an operand.
func (r *reader) unknownFlag(name, value string, attached bool) {
	r.afterUnknown = !attached
	if name[1] != '-' && len(name) > len("-x") {
		r.joinedValue(name)
	}
	row := lookUp(commonFlags, name)
	hasNext := !attached && len(r.rest) > 0 && !strings.HasPrefix(r.rest[0].Text, "-")
	switch {
	case row == nil || row.Use == program.Switch:
		if attached {
			r.argument(value)
		}
	case row.Use == program.Filter && attached:
		r.note(effect.LooseFilter, value)
	case row.Use == program.Filter && hasNext && r.runner.Operands != program.Goals && !r.awaits && !r.rest[0].Loose:
		r.note(effect.LooseFilter, r.take().Text)
	case attached:
		r.value(row.Use, value)
	case hasNext:
		from := len(r.job.Args)
		r.value(row.Use, r.rest[0].Text)
		for i := from; i < len(r.job.Args); i++ {
			r.job.Args[i].Word++
		}
	case row.Use == program.Swaps:
		r.note(effect.Swap, name)
	}
}

// joinedValue allows for a value that is joined to a letter, as in -o../out or -vo/tmp/out.
func (r *reader) joinedValue(word string) {
	if row := lookUp(commonFlags, word[:2]); row != nil && row.Use != program.Filter {
		r.value(row.Use, word[2:])
	}
	r.argument(word[2:])
	r.argument(strings.TrimLeftFunc(word[1:], unicode.IsLetter))
}

// module takes a module that an interpreter runs as a program.
func (r *reader) module(name string) {
	if find(name) != nil { // the working folder is searched first
		r.note(effect.Absent, name+".py")
		r.note(effect.Absent, name+"/__main__.py")
	}
	r.job.Rules += " __main__.py " + strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]) + ".py"
	r.job.Starts = true
	r.start(allowlist.Arg{Text: name})
}

// isMember accepts names, patterns and paths that lead downwards. A ... adds the packages that depend on them, or the reverse.
func isMember(value string) bool {
	return value != "" && isPlain(value, "@/._-*!^") && value[0] != '/' && !slices.Contains(strings.Split(value, "/"), "..")
}

func isNumber(word string) bool {
	return word != "" && text.ConsistsOf(word, text.Digits)
}
