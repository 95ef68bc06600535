package policy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/policy"
	"github.com/rocheck/rocheck/reason"
)

// An agent judges a command under the user's and the project's policy, before it runs it.
func Example() {
	rules, err := policy.Load(policy.Sources{Dir: "testdata/project", Root: "testdata/project"})
	if err != nil {
		log.Fatal(err) // an agent would show this, and ask for every command
	}
	for _, notice := range rules.Notices() {
		log.Print(notice)
	}
	// The project's .rocheck.toml has secrets = ["*.private"].
	verdict := rules.Check(context.Background(), analyzer.Request{Command: "cat prod.private"})
	fmt.Println(verdict.Decision, verdict.Has(reason.SecretFile))
	// Output: ask true
}

func ExampleParse() {
	_, err := policy.Parse("team.toml", []byte(`ask = "git log"`), policy.Sources{})
	fmt.Println(err)
	// Output: team.toml:1: ask takes a list: write ask = ["git log"]
}
