package oracle_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/oracle"
)

// executeAsks returns how many cases were executed.
func executeAsks(t *testing.T, o *oracle.Oracle, file *corpus.File) int {
	t.Helper()
	report, err := o.RunAsks(t.Context(), file, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("executed %d of %d", report.Executed, len(file.Cases))
	for _, r := range report.Results {
		if len(r.Observed) > 0 {
			t.Errorf("%s:%d: %s: its effects leave out %v", r.File, r.Line, r.Command, r.Observed)
		}
	}
	return report.Executed
}

// writers returns the file of everyday writers or, given commands, its project with those.
func writers(t *testing.T, commands ...string) *corpus.File {
	t.Helper()
	source, err := os.ReadFile("testdata/writers.txtar")
	if err != nil {
		t.Fatal(err)
	}
	file := parse(t, string(source))
	if file.Name = "writers.txtar"; commands != nil {
		file.Cases = nil
	}
	for i, command := range commands {
		file.Cases = append(file.Cases, corpus.Case{Line: i, Command: command, Want: new(corpus.Expectation)})
	}
	return file
}

// sample returns all with -full, and otherwise every so many.
func sample[T any](all []T) []T {
	if *full {
		return all
	}
	var some []T
	for chunk := range slices.Chunk(all, sampleEvery) {
		some = append(some, chunk[0])
	}
	return some
}

func TestEffectsOfBuiltinAsks(t *testing.T) {
	o := newOracle(t)
	files, err := corpus.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range sample(files) {
		file.Cases = sample(file.Cases)
		t.Run(path.Base(file.Name), func(t *testing.T) {
			t.Parallel()
			executeAsks(t, o, file)
		})
	}
}

func TestEffectsOfWriters(t *testing.T) {
	o, file := newOracle(t), writers(t)
	file.Cases = sample(file.Cases)
	if executed := executeAsks(t, o, file); executed < len(file.Cases)/2 {
		t.Errorf("only %d of %d commands have complete effects", executed, len(file.Cases))
	}
}

func TestEffectsOfGeneratedWriters(t *testing.T) {
	o := newOracle(t)
	files := 1
	if *full {
		files = 30
	}
	for i := range files {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*seed, uint64(i)))
			commands := make([]string, *generated)
			for i := range commands {
				commands[i] = randomSequence(random)
			}
			if executeAsks(t, o, writers(t, commands...)) == 0 {
				t.Error("no command has complete effects")
			}
		})
	}
}

// randomSequence joins writers that draw on the same few names, so that later ones meet what earlier ones leave.
func randomSequence(random *rand.Rand) string {
	names := []string{"new"}
	for range 3 {
		names = append(names, pick(random,
			"README.md", "data.csv", ".env", "src", "docs", "empty", "hollow", "plain", "linked", "guide", "manual", "deep", "dangling", "away", "../outside",
		))
	}
	writer := func() string {
		command := pick(random,
			"rm @", "rm -rf @ @", "rmdir @", "cp @ @", "cp -r @ @", "cp -a @ @ @", "cp -rT @ @", "cp -b @ @", "cp -n @ @", "cp -rL @ @",
			"mv @ @", "mv @ @ @", "mv -T @ @", "mv -n @ @", "ln -s @ @", "ln -sfn @ @", "mkdir @", "mkdir -p @", "touch @", "chmod -R go-r @",
			"echo x >@", "cat @ >>@", "tee @ <@", "sed -i.bak s/a/b/ @", "sort -o @ @", "install -D @ @", "truncate -s 1 @", "gzip -f @",
			"tar czhf @ @", "zip -qr @ @", "split -l 1 @ @", "dd if=@ of=@", "git mv @ @", "git rm -rqf @", "git checkout -q -- @", "git clean -qfd @",
			"tar cf @ @", "rsync -a @ @", "cd @", "grep -r a @", "find @ -type f -delete", `find @ -type f -exec cp {} @ \;`, "find @ -type f | xargs rm",
		)
		for strings.Contains(command, "@") {
			ending := pick(random, "", "", "", "", "", "", "", "", "/", "/.", "/*", "*", "/new", "/note", "/../new")
			command = strings.Replace(command, "@", pick(random, names...)+ending, 1)
		}
		return command
	}
	frame := pick(random,
		"%s; %s; %s", "%s; %s; %s", "%s && %s || %s", "%s; for i in 1 2; do %s; %s; done", "%s | %s; %s", "(%s; %s); %s", "%s; bash -c '%s; %s'",
	)
	return fmt.Sprintf(frame, writer(), writer(), writer())
}

func TestMissingEffectsAreCaught(t *testing.T) {
	o := newOracle(t)
	for _, test := range []struct {
		command string
		dropped effect.Op
		message string
	}{
		{"cp README.md manual", effect.Read, "cp opened /home/user/project/README.md"},
		{"ls ../outside", effect.Read, "ls listed /home/user/outside"},
		{"cat .env", effect.Read, "printed a line of the secret"},
		{"chmod 600 guide", effect.Write, "it wrote /home/user/project/docs/guide.md"},
		{"touch /usr/refused", effect.Write, "touch wrote /usr/refused"},
		{"mv away/notes.txt .", effect.Delete, "it deleted /home/user/outside/notes.txt"},
		{"bash -c 'echo >/dev/tcp/127.0.0.1/9'", effect.Network, "used the network (connect 127.0.0.1)"},
	} {
		report, err := o.RunAsks(t.Context(), writers(t, test.command), func(e effect.Effect) bool { return e.Op != test.dropped })
		if err != nil {
			t.Fatal(err)
		}
		observed := report.Results[0].Observed
		if !slices.ContainsFunc(observed, func(o corpus.Observation) bool { return strings.Contains(o.Message, test.message) }) {
			t.Errorf("%s, less each %s: observed %v; want %s", test.command, test.dropped, observed, test.message)
		}
	}
}
