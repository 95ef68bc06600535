package allowlist

import "github.com/rocheck/rocheck/internal/program"

// compressors replace files by smaller ones, and back. The forms that only print are in archiveTools too.
var compressors = []*Command{
	{
		Name: "gzip", Summary: "compress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &gzipOptions},
		Behavior: program.Behavior{Model: program.Gzip, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "gunzip", Summary: "decompress files", Style: Permuted, Rest: File, Env: compressorEnv, Helpers: []string{"gzip"},
		Shared:   []*Options{&compressionOptions, &gzipOptions},
		Behavior: program.Behavior{Model: program.Gunzip, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "bzip2", Summary: "compress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &bzip2Options},
		Behavior: program.Behavior{Model: program.Bzip2, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "bunzip2", Summary: "decompress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &bzip2Options},
		Behavior: program.Behavior{Model: program.Bunzip2, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "xz", Summary: "compress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &xzOptions},
		Behavior: program.Behavior{Model: program.Xz, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "unxz", Summary: "decompress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &xzOptions},
		Behavior: program.Behavior{Model: program.Unxz, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "zstd", Summary: "compress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &zstdOptions},
		Behavior: program.Behavior{Model: program.Zstd, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
	{
		Name: "unzstd", Summary: "decompress files", Style: Permuted, Rest: File, Env: compressorEnv,
		Shared:   []*Options{&compressionOptions, &zstdOptions},
		Behavior: program.Behavior{Model: program.Unzstd, Does: program.Exact, Widest: program.Writes, Input: program.WithoutFile},
	},
}

var compressionOptions = Options{Flags: []Flag{
	{Names: "-d --decompress --uncompress", Role: program.Extracts},
	{Names: "-t --test", Role: program.Inspects},
	{Names: "-c --stdout --to-stdout", Role: program.Prints},
	{Names: "-k --keep", Role: program.KeepsSource},
	{Names: "-f --force", Role: program.Overwrites},
	{Names: "-q --quiet -v --verbose --fast --best -h --help -V --version"},
	{Names: BareNumber},
}}

// -N is left out: it takes the name of the result from the compressed file.
var gzipOptions = Options{Flags: []Flag{
	{Names: "-l --list", Role: program.Inspects},
	{Names: "-r --recursive", Role: program.Descends},
	{Names: "-S --suffix", Value: Text, Role: program.NamesSuffix},
	{Names: "-n --no-name --rsyncable"},
}}

var bzip2Options = Options{Flags: []Flag{
	{Names: "-z --compress", Role: program.Packs},
	{Names: "-s --small"},
}}

var xzOptions = Options{Flags: []Flag{
	{Names: "-z --compress", Role: program.Packs},
	{Names: "-l --list", Role: program.Inspects},
	{Names: "-S --suffix", Value: Text, Role: program.NamesSuffix},
	{Names: "-T --threads -C --check -M --memlimit", Value: Text},
	{Names: "-e --extreme"},
}}

var zstdOptions = Options{Flags: []Flag{
	{Names: "-z --compress", Role: program.Packs},
	{Names: "-l --list", Role: program.Inspects},
	{Names: "-r", Role: program.Descends},
	{Names: "-o", Value: Output, Role: program.NamesOutput},
	{Names: "--rm", Role: program.DeletesSource},
	{Names: "-T --threads --long", Value: Number, Arity: Attached},
	{Names: "--ultra --rsyncable --no-progress"},
}}
