package allowlist

import "github.com/rocheck/rocheck/internal/program"

var goRunner = program.Runner{
	Names: "go", Operands: program.Subcommand, Takes: "test,build,vet,fmt,fix,generate,list,doc", Runs: "run,tool",
	Flags: runnerFlags{
		{Names: "-C", Use: program.Folder},
		{Names: "-run -skip -bench -list -fuzz -test.run -test.skip -test.bench", Use: program.Filter},
		{Names: "-p -count -tags -timeout -coverpkg", Use: program.Valued},
		{Names: "-ldflags", Use: program.Valued, Only: "-s -w -X [a-z]*=* -X=[a-z]*=* -buildid="},
		{Names: "-gcflags", Use: program.Valued, Only: "all= -N -l -m -m=[0-9] -e -S"},
		{Names: "-o -*profile -trace -test.trace -*outputdir -pkgdir -test.*file -test.*dir -debug-*", Use: program.Product},
		{Names: "-exec -toolexec -vettool -fixtool -overlay -modfile -compiler -gccgoflags -asmflags", Use: program.Swaps},
	},
}

var cargoRunner = program.Runner{
	Style: program.Bundles, Operands: program.Subcommand, Manifest: "Cargo.toml",
	Same: "t=test,b=build,c=check,d=doc,r=run", Takes: "build,check,clippy,fmt,doc,run,nextest", Filters: "test,bench",
	Flags: runnerFlags{
		{Names: "-q --quiet --locked --frozen --offline", Use: program.Quiet},
		{Names: "-p --package -F --features -j --jobs -A -D -W --bin --test --example --profile --color --manifest-path", Use: program.Valued},
		{Names: "-E --skip", Use: program.Filter},
		{Names: "--target", Use: program.Loads},
		{Names: "--target-dir --artifact-dir --logfile --lockfile-path -o", Use: program.Product},
		// After --, clippy hands flags to the compiler.
		{Names: "--config -Z -C --codegen -L -l --extern --sysroot --emit --index", Use: program.Swaps},
	},
}

var makeRunner = program.Runner{
	Names: "make", Style: program.Bundles | program.Abbreviates, Operands: program.Goals,
	Flags: runnerFlags{
		{Names: "-s --silent --quiet -w --print-directory --no-print-directory -k --keep-going", Use: program.Quiet},
		{Names: "-j --jobs", Use: program.Jobs},
		{Names: "-B --always-make -n --dry-run"},
		{Names: "-C --directory", Use: program.Folder},
		{Names: "-o --old-file --assume-old -W --what-if --new-file --assume-new", Use: program.Valued},
		{Names: "-e --environment-overrides -t --touch", Use: program.Replace},
		// BSD's make defines a variable with -D, expands text with -V and -v, and takes its rules from -m.
		{Names: "-f --file --makefile -E --eval -I --include-dir -D -V -v -m -T -d --jobserver-*", Use: program.Swaps},
	},
}

var justRunner = program.Runner{
	Names: "just", Style: program.Bundles, Operands: program.Goals, Manifest: "justfile",
	Flags: runnerFlags{
		{Names: "-q --quiet --no-highlight", Use: program.Quiet},
		{Names: "-g --global-justfile -e --edit --choose --fmt --init --yes", Use: program.Replace},
		{Names: "-f --justfile -d --working-directory -c -E --set --shell* --chooser --dotenv-* --cygpath", Use: program.Swaps},
	},
}

// goalRunner is any other program that takes a list of goals.
var goalRunner = program.Runner{
	Names: "ninja rake sbt", Style: program.Bundles | program.Abbreviates, Operands: program.Goals, Installable: true,
	Flags: runnerFlags{
		{Names: "-j", Use: program.Jobs},
		{Names: "-C", Use: program.Folder},
		{Names: "-f -t -e -E -p -r -I -R -D -J --rakefile --rakelibdir --libdir --execute*", Use: program.Swaps},
	},
}

// cmakeRunner takes the folder that follows --build or -B, or the name of a preset, for its subcommand.
var cmakeRunner = program.Runner{
	Names: "cmake", Style: program.Bundles, Operands: program.Subcommand,
	Flags: runnerFlags{
		{Names: "-v --verbose", Use: program.Quiet},
		{Names: "-j --parallel", Use: program.Jobs},
		{Names: "--config -G", Use: program.Valued},
		{Names: "-D", Use: program.Property},
		{Names: "-E -P -C -t --target --install --toolchain --project-file", Use: program.Swaps},
	},
}

var ctestRunner = program.Runner{
	Names: "ctest",
	Flags: runnerFlags{
		{Names: "--output-on-failure"},
		{Names: "-R -E -L -LE --*-regex --label-exclude", Use: program.Filter},
		{Names: "-C --build-config --test-dir", Use: program.Valued},
		{Names: "-O --output-log --output-junit", Use: program.Product},
		{Names: "-S* -D* -M -T --script* --dashboard --build-* --test-command --test-action --test-model --overwrite --*submit* --launch", Use: program.Swaps},
	},
}

// bazelRunner lists the flags that pass, since dozens of the others name a program.
var bazelRunner = program.Runner{
	Names: "bazel bazelisk", Operands: program.Subcommand, Filters: "test,build,coverage", Runs: "run",
	Flags: runnerFlags{
		{Names: "-k --keep_going --verbose_failures --noshow_progress --nocache_test_results", Use: program.Quiet},
		{Names: "-j --jobs", Use: program.Jobs},
		{Names: "--test_filter --test_tag_filters", Use: program.Filter},
		{Names: "-c --compilation_mode --test_output --test_summary --test_timeout --runs_per_test --color", Use: program.Valued},
		{Names: "--*", Use: program.Swaps},
	},
}

// compilerRunner takes the first source file for its subcommand, so that an entry names what is compiled.
var compilerRunner = program.Runner{
	Names: "cc gcc clang", Operands: program.Subcommand,
	Flags: runnerFlags{
		{Names: "-o -MF -MJ", Use: program.Product},
		{Names: "-wrapper -f*plugin* -specs -B* -X* -Wl,* -Wp,* -Wa,* -fuse-ld --ld-path --config", Use: program.Swaps},
	},
}

var dotnetRunner = program.Runner{
	Style: program.Colons, Operands: program.Subcommand, Takes: "test,build,run,format,restore,clean,pack,publish", Fetches: "exec,dnx,tool,tool exec",
	Flags: runnerFlags{
		{Names: "--nologo", Use: program.Quiet},
		{Names: "--filter", Use: program.Filter},
		{Names: "-c --configuration -f --framework -r --runtime -v --verbosity --project --collect -clp -consoleLoggerParameters", Use: program.Valued},
		{Names: "-l --logger", Use: program.Valued, Only: "console trx html junit verbosity=*"},
		{Names: "-s --settings", Use: program.Config},
		{Names: "-o --output --results-directory --artifacts-path -d --diag", Use: program.Product},
		{Names: "-p --property -rp -restoreProperty", Use: program.Property},
		{
			Names: "-t -target -targets -getTargetResult -getResultOutputFile -ts -dl -distributedLogger -pp -preprocess -bl -binaryLogger -flp* " +
				"-fileLoggerParameters* -profileEvaluation -orc -outputResultsCache -e --environment --test-adapter-path --source --configfile --packages",
			Use: program.Swaps,
		},
	},
}

var gradleRunner = program.Runner{
	Names: "gradle gradlew", Style: program.Bundles, Operands: program.Goals,
	Flags: runnerFlags{
		{Names: "-q --quiet -i --info -s --stacktrace --no-daemon --offline --continue --parallel", Use: program.Quiet},
		{Names: "--rerun --rerun-tasks --fail-fast --no-build-cache"},
		{Names: "-p --project-dir", Use: program.Folder},
		{Names: "--tests", Use: program.Filter},
		{Names: "-x --exclude-task --console --warning-mode --max-workers", Use: program.Valued},
		{Names: "-D -P --system-prop --project-prop", Use: program.Property},
		{Names: "--scan", Use: program.Replace},
		{Names: "-I --init-script -b --build-file -c --settings-file -g --gradle-user-home --include-build --project-cache-dir", Use: program.Swaps},
	},
}

var mavenRunner = program.Runner{
	Names: "mvn mvnw", Style: program.Bundles | program.Abbreviates, Operands: program.Goals,
	Flags: runnerFlags{
		{Names: "-q --quiet -B --batch-mode -ntp --no-transfer-progress -e --errors -o --offline", Use: program.Quiet},
		{Names: "-am -amd -fae -ff -fn -U -X -nsu"},
		{Names: "-pl --projects -rf --resume-from -T --threads", Use: program.Valued},
		{Names: "-l --log-file", Use: program.Product},
		{Names: "-D --define", Use: program.Property},
		// A profile can bind further goals to a phase.
		{Names: "-f --file -s --settings -gs -is -ps -t --toolchains -gt -it --*-settings --*-toolchains -af --at-file -P --activate-profiles", Use: program.Swaps},
	},
}

var nixRunner = program.Runner{
	Names: "nix", Operands: program.Subcommand, Takes: "fmt", Runs: "run", Fetches: "shell,develop,repl,eval",
	Flags: runnerFlags{
		{Names: "--quiet -L --print-build-logs", Use: program.Quiet},
		{Names: "-f --file -E --expr -I --include --arg* --option --override-* --inputs-from --*builders --*store --*substituters --*hook --extra-* --stdin", Use: program.Swaps},
	},
}
