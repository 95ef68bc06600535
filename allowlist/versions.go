package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// versionQueries are programs that do more than read, in the one form that prints
// their version. A program is left out if a project's files can make even that form
// run other code or download it: go, cargo, rustc, npm, pnpm, yarn, pip, java, dotnet.
var versionQueries = []*Command{
	{
		Name: "node nodejs", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "python python2 python3 python3.9 python3.10 python3.11 python3.12 python3.13 python3.14", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -V -VV", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "ruby", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v", Role: program.AsksVersion}},
		Env:      []string{"RUBYOPT", "RUBYLIB"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "perl", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v -V:version", Role: program.AsksVersion}},
		Env:      []string{"PERL5OPT", "PERL5LIB", "PERLLIB"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "php", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v", Role: program.AsksVersion}},
		Env:      []string{"PHPRC", "PHP_INI_SCAN_DIR"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "lua luajit", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "-v", Role: program.AsksVersion}},
		Env:      []string{"LUA_INIT", "LUA_INIT_5_2", "LUA_INIT_5_3", "LUA_INIT_5_4"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "bun", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v", Role: program.AsksVersion}},
		Env:      []string{"BUN_OPTIONS"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "deno", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "ld as ar bison m4 patch protoc pkg-config", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "psql pg_dump redis-cli redis-server vim nano", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "gcc g++ cc c++ clang clang++ gfortran", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v -dumpversion -dumpfullversion -dumpmachine", Role: program.AsksVersion}},
		Env:      []string{"GCC_EXEC_PREFIX", "COMPILER_PATH", "CCC_OVERRIDE_OPTIONS"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "make gmake", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -v", Role: program.AsksVersion}},
		Env:      []string{"MAKEFLAGS", "GNUMAKEFLAGS"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "cmake", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "ninja", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "curl", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -V", Role: program.AsksVersion}},
		Env:      []string{"CURL_HOME"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "wget", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version -V", Role: program.AsksVersion}},
		Env:      []string{"WGETRC", "SYSTEM_WGETRC"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "rsync", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "--version", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "ssh", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "-V", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "tmux", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "-V", Role: program.AsksVersion}},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name: "ffmpeg ffprobe", Summary: printsVersion, Pack: PackVersions, Style: Words, Check: checkOneFlag,
		Flags:    []Flag{{Names: "-version", Role: program.AsksVersion}},
		Env:      []string{"FFREPORT"},
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
}

const printsVersion = "print its version"

// checkOneFlag refuses no flag, with which an interpreter runs its input, and two, with which gcc starts its helpers.
func checkOneFlag(call *Call) []reason.Finding {
	if len(call.Flags) != 1 {
		return ask(reason.BadArgument.At(call.Span, "%s passes only with its version flag, and nothing else", call.Name))
	}
	return nil
}
