package gitwrite_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
)

var sequences = flag.Int("sequences", 5, "how many lines TestSequences runs")

// TestSequences holds the effects of random lines against the real git, where earlier commands change what later ones do.
func TestSequences(t *testing.T) {
	const setup = "echo old >>src/b.go; git stash -q -- src/b.go; mkdir new; echo n >new/n; echo s >staged; git add staged; echo l >a.log"
	commands := strings.Split("git add -A,git add -u,git commit -m x,git commit -am x,git stash,git stash -u,git stash pop,git stash -k,"+
		"git switch topic,git switch main,git switch -f topic,git checkout -b x,git checkout HEAD~1,git checkout .,git checkout topic -- .,"+
		"git restore -s topic .,git restore -SW .,git restore -S .,git reset,git reset --hard,git reset --hard topic,git reset --soft HEAD~1,"+
		"git reset topic,git clean -fd,git rm -rf src,git rm -r --cached docs,git mv docs/guide.md g,git merge --ff-only topic,"+
		"echo e >>docs/guide.md,echo e >fresh,rm src/b.go,rm -r docs", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range *sequences {
		var stages []string
		for range 2 + random.IntN(2) {
			stages = append(stages, commands[random.IntN(len(commands))])
		}
		command := strings.Join(stages, "; ")
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, setup)
			if before, line := f.snapshot(), f.analyze(command); line.Complete() {
				_, _ = f.shell(command) // a refusal is one of the outcomes
				checkCovered(t, line, before, f.snapshot())
			}
		})
	}
}
