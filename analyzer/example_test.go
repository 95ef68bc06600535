package analyzer_test

import (
	"context"
	"fmt"
	"os"

	"github.com/rocheck/rocheck/analyzer"
)

// An agent asks before it runs a command. For git, the verdict includes what the
// real git says of the repository. These are the built-in rules alone: package
// policy adds the user's policy and the project's .rocheck.toml.
func Example() {
	dir, _ := os.Getwd()
	req := analyzer.Request{Command: "git diff --output=x.patch | head", Dir: dir, Env: os.Environ()}
	if verdict := analyzer.Check(context.Background(), req); !verdict.Allowed() {
		fmt.Println(verdict.Decision, verdict.Code)
	}
	// Output: ask flag-writes
}
