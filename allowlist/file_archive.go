package allowlist

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	// onlyPrints marks the flags without which an archiver would unpack or replace files.
	onlyPrints Role = "only-prints"
	// examines marks the flags that make a compressor list or test, unless -d overrides them.
	examines Role = "examines"
	// forces marks gzip's -f, which with -c also passes plain files through.
	forces Role = "forces"
	// namesArchive marks tar's -f.
	namesArchive Role = "names-archive"
)

// archiveTools list archives and print compressed files. None prints a member of
// an archive, since a secret in there has a name that no operand shows.
var archiveTools = []*Command{
	{
		Name:    "tar gtar",
		Summary: "list an archive",
		Style:   Leading, // a first word with no dash is a bundle of flags
		Flags: []Flag{
			{Names: "-t --list", Role: onlyPrints},
			{Names: "--help --version", Role: onlyPrints},
			{Names: "-f --file", Value: File, Role: namesArchive},
			{Names: "-z --gzip -j --bzip2 -J --xz --zstd"},
			{Names: "-v --verbose --full-time --numeric-owner --wildcards"},
			{Names: "--exclude", Value: Text},
			{Names: "--strip-components", Value: Number},
		},
		Forbidden: []Forbidden{
			{Names: "-x --extract --get", Code: reason.FlagWrites, Does: "unpack files", Hint: "list them with -t"},
			{Names: "-c --create -r --append -u --update --delete", Code: reason.FlagWrites, Does: "write an archive"},
			{Names: "--index-file -g --listed-incremental", Code: reason.FlagWrites, Does: "write a file"},
			{Names: "-I --use-compress-program --to-command", Code: reason.FlagRuns, Does: "run a program on the data"},
			{Names: "--checkpoint-action -F --info-script --rsh-command", Code: reason.FlagRuns, Does: "run a command"},
			{Names: "-T --files-from", Code: reason.FlagReads, Does: "take names and flags from a file"},
			{Names: "-O --to-stdout", Code: reason.FlagReads, Does: "print members, which may be secrets"},
			{Names: "xf xvf xzf xzvf xvzf", Code: reason.CommandWrites, Does: "unpack files", Hint: "list them with tf"},
			{Names: "cf cvf czf czvf cvzf", Code: reason.CommandWrites, Does: "write an archive"},
		},
		Subcommands: []*Command{{
			Name:     "tf tvf tzf tfz tfv tvfz tfvz tfzv ztf tzvf tvzf ztvf vtf tjf tfj jtf tjvf tvjf jtvf tJf tfJ Jtf tJvf tvJf Jtvf",
			Summary:  "list an archive, with flags in the old style",
			Style:    Verbatim,
			Operands: []Kind{File},
			Rest:     Source,
			Check:    checkOldTar,
		}, {
			Name: "t tv tz tvz tzv zt tj tJ", Summary: "list the archive on standard input, with flags in the old style", Style: Verbatim,
		}},
		Bare:    true,
		Rest:    Source,
		Env:     tarEnv,
		Helpers: tarHelpers,
		Check:   checkTar,
	},
	{
		Name:    "unzip",
		Summary: "list or test a zip archive",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-l -v -t -Z -z", Role: onlyPrints},
			{Names: "-q -1"},
		},
		Forbidden: []Forbidden{
			{Names: "-d -o -n -j -u -f", Code: reason.FlagWrites, Does: "unpack files", Hint: "list them with -l"},
			{Names: "-T", Code: reason.FlagWrites, Does: "set the time of the archive"},
			{Names: "-p -c", Code: reason.FlagReads, Does: "print members, which may be secrets"},
		},
		Operands: []Kind{File},
		Rest:     Source,
		Env:      unzipEnv,
		Check:    checkUnzip,
	},
	{
		Name:     "zipinfo",
		Summary:  "list a zip archive",
		Style:    Leading,
		Flags:    []Flag{{Names: "-1 -2 -s -m -l -v -h -t -T -z"}},
		Operands: []Kind{File},
		Rest:     Source,
		Env:      []string{"ZIPINFO", "ZIPINFOOPT"},
		Check:    checkZipName,
	},
	{
		Name: "7z 7za 7zz", Summary: "list or test an archive", Style: Words,
		Subcommands: []*Command{{
			Name: "l t", Summary: "list or test an archive", Style: Words, Flags: []Flag{{Names: "-slt -ba -bd"}}, Operands: []Kind{Tree}, Check: checkSevenZip,
		}},
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:    "zcat gzcat bzcat xzcat zstdcat",
		Summary: "print compressed files",
		Style:   Leading,
		Flags:   []Flag{{Names: "-f --force -q --quiet"}, {Names: "--help --version"}},
		Rest:    File,
		Env:     compressorEnv,
		Helpers: []string{"gzip"}, // GNU's zcat is a script
		Check:   checkCompressed,
	},
	{
		Name:    "zgrep zegrep zfgrep",
		Summary: "search compressed files",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-E -F -P -i -v -w -x -a -b -c -h -H -l -L -n -o -q -s --ignore-case --count --line-number"},
			{Names: "-e", Value: Source, Role: GivesFirstOperand},
			{Names: "-A -B -C -m", Value: Number},
		},
		Operands: []Kind{Source},
		Rest:     File,
		Env:      []string{"GREP", "GREP_OPTIONS", "GZIP"},
		Helpers:  []string{"gzip", "grep", "sed", "expr", "zgrep"}, // it is a script
		Check:    checkZgrep,
		Behavior: program.Behavior{Does: program.SomeForms},
	},
	{
		Name:    "gzip gunzip",
		Summary: "print, list or test compressed files",
		Style:   Leading,
		Flags:   []Flag{{Names: "-l --list -t --test", Role: onlyPrints}, {Names: "-n --no-name"}, {Names: "-f --force", Role: forces}},
		Shared:  []*Options{&compressorOptions},
		Rest:    File,
		Env:     compressorEnv,
		Helpers: []string{"gzip"},
		Check:   checkCompressor,
	},
	{
		Name:    "bzip2 bunzip2 xz unxz zstd unzstd",
		Summary: "print compressed files",
		Style:   Leading,
		Flags:   []Flag{{Names: "-l --list -t --test", Role: examines}},
		Shared:  []*Options{&compressorOptions},
		Rest:    File,
		Env:     compressorEnv,
		Check:   checkCompressor,
	},
}

var (
	tarEnv        = []string{"TAR_OPTIONS", "TAR_READER_OPTIONS", "TAPE", "GZIP", "BZIP", "BZIP2", "XZ_OPT", "XZ_DEFAULTS"}
	tarHelpers    = []string{"gzip", "bzip2", "lbzip2", "xz", "zstd", "lzma", "lzip", "lzop", "lz4", "lrzip", "grzip", "compress"}
	unzipEnv      = []string{"UNZIP", "UNZIPOPT", "ZIPINFO", "ZIPINFOOPT"}
	compressorEnv = []string{"GZIP", "BZIP", "BZIP2", "XZ_OPT", "XZ_DEFAULTS"}
)

var compressorOptions = Options{
	Flags: []Flag{
		{Names: "-c --stdout", Role: onlyPrints},
		{Names: "--help --version"}, // bzip2 goes on to compress
		{Names: "-d --decompress -k --keep -q --quiet -v --verbose"},
		{Names: "-1 -2 -3 -4 -5 -6 -7 -8 -9"},
	},
	Forbidden: []Forbidden{
		{Names: "-r --recursive", Code: reason.FlagReads, Does: "open every file below a folder", Hint: nameTheFiles},
	},
}

func checkTar(call *Call) []reason.Finding {
	findings := slices.Concat(checkOnlyPrints(call, "-t"), checkNoLateFlag(call))
	for _, use := range call.Uses(namesArchive) {
		findings = append(findings, checkLocalArchive(use.Value)...)
	}
	return findings
}

func checkOldTar(call *Call) []reason.Finding {
	if len(call.Flags) > 0 || len(call.Operands) == 0 {
		return ask(reason.BadArgument.At(call.Span, "%s must come first, and be followed by an archive", call.Name))
	}
	return slices.Concat(checkLocalArchive(call.Operands[0]), checkNoLateFlag(call))
}

func checkLocalArchive(archive Value) []reason.Finding {
	if host, _, remote := strings.Cut(archive.Text, ":"); remote && !strings.Contains(host, "/") {
		return ask(reason.FlagNetwork.At(archive.Span, "GNU tar would fetch this archive from the host %s", host).
			WithHint("start a file's name with ./"))
	}
	return nil
}

func checkUnzip(call *Call) []reason.Finding {
	return slices.Concat(checkOnlyPrints(call, "-l"), checkZipName(call))
}

func checkZipName(call *Call) []reason.Finding {
	if len(call.Operands) == 0 {
		return nil
	}
	archive := call.Operands[0]
	if strings.ContainsAny(archive.Text, `*?[\`) {
		return ask(reason.FlagReads.At(archive.Span, "%s would expand %s itself", call.Name, archive.Text).WithHint("name one archive"))
	}
	call.mayOpen(archive, ".zip", ".ZIP")
	return checkNoLateFlag(call)
}

// checkSevenZip requires one plain name, since 7z expands patterns and @LIST itself.
func checkSevenZip(call *Call) []reason.Finding {
	return checkOperands(call, "the plain name of an archive", func(name string) bool {
		return !strings.ContainsAny(name, `*?[\`) && !strings.HasPrefix(name, "@")
	})
}

func checkCompressor(call *Call) []reason.Finding {
	if len(call.Operands) == 0 {
		return nil // a filter, from standard input to standard output
	}
	has := func(names string) bool {
		return slices.ContainsFunc(call.Flags, func(use Use) bool { return text.IsOneOf(use.Name, names) })
	}
	unpacks := has("-d --decompress")
	if has("-l --list -t --test") && !unpacks && !has("-c --stdout") {
		return checkCompressedFiles(call) // it prints nothing of an archive's members
	}
	if call.Has(examines) && !unpacks {
		return checkCompressed(call)
	}
	if uses := call.Uses(examines, forces); uses != nil && !call.Has(onlyPrints) {
		return ask(reason.UnknownFlag.At(uses[0].Span, "with %s and these flags, %s may write files", uses[0].Name, call.Name).WithHint("add -c"))
	}
	return slices.Concat(checkOnlyPrints(call, "-c"), checkCompressed(call))
}

// checkZgrep refuses a line break, with which an older zgrep's script can be made to write and run.
func checkZgrep(call *Call) []reason.Finding {
	for _, operand := range call.Values() {
		if strings.Contains(operand.Text, "\n") || text.IsDashed(operand.Text) && operand.Kind == Source && call.Has(GivesFirstOperand) {
			return ask(reason.BadArgument.At(operand.Span, "zgrep may take part of this for commands or flags"))
		}
	}
	return checkCompressed(call)
}

// checkCompressed is for a call that prints what it unpacks.
func checkCompressed(call *Call) []reason.Finding {
	findings := checkCompressedFiles(call)
	for _, file := range call.Operands {
		name := strings.ToLower(file.Text)
		suffix := path.Ext(name)
		if file.Kind == File && (path.Ext(strings.TrimSuffix(name, suffix)) == ".tar" || text.IsOneOf(suffix, ".tgz .tbz2 .txz .zip")) {
			return append(ask(reason.FlagReads.At(file.Span, "%s would unpack every member of %s, and some may be secrets", call.Name, file.Text).
				WithHint(program.ListMembers)), findings...)
		}
	}
	return findings
}

func checkCompressedFiles(call *Call) []reason.Finding {
	for _, file := range call.Operands {
		if file.Kind != File {
			continue
		}
		if inner, suffix := file, path.Ext(file.Text); text.IsOneOf(strings.ToLower(suffix), ".gz .z .bz2 .xz .lzma .zst") {
			inner.Text = strings.TrimSuffix(file.Text, suffix)
			call.Stray = append(call.Stray, inner) // id_rsa.gz is as secret as id_rsa
		}
		if file.Text != "-" {
			call.mayOpen(file, ".gz", ".z", "-z", ".Z")
		}
	}
	return checkNoLateFlag(call)
}

// mayOpen has the files checked that a program tries by adding a suffix to a name.
func (c *Call) mayOpen(file Value, suffixes ...string) {
	for _, suffix := range suffixes {
		longer := file
		longer.Text += suffix
		c.Stray = append(c.Stray, longer)
	}
}

func checkOnlyPrints(call *Call, flag string) []reason.Finding {
	if call.Has(onlyPrints) {
		return nil
	}
	return ask(reason.CommandWrites.At(call.Span, "without %s before its operands, %s may write files", flag, call.Name))
}

// checkNoLateFlag refuses an operand that a program which permutes its arguments takes for a flag.
func checkNoLateFlag(call *Call) []reason.Finding {
	for _, operand := range call.Operands {
		if text.IsDashed(operand.Text) {
			return ask(reason.BadArgument.At(operand.Span, "%s may take %s for a flag", call.Name, operand.Text).
				WithHint("put the flags first"))
		}
	}
	return nil
}
