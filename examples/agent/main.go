// Agent is the part of a coding agent that decides which commands run unasked.
// Each line of its input stands for a command that the model proposes.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/policy"
)

const shell = "bash"

func main() {
	proposed := bufio.NewScanner(os.Stdin)
	for proposed.Scan() {
		handle(context.Background(), proposed.Text())
	}
	if err := proposed.Err(); err != nil {
		log.Fatal(err)
	}
}

func handle(ctx context.Context, command string) {
	// Loading for each command follows edits to the policy.
	rules, err := policy.Load(policy.Sources{})
	if err != nil {
		fmt.Println("ask:", err)
		return
	}
	verdict := rules.Check(ctx, analyzer.Request{Command: command, Shell: shell})
	if !verdict.Allowed() {
		fmt.Println("ask:", verdict.Findings[0].Message) // a real agent prompts here
		return
	}
	// The verdict holds for this shell, folder and environment.
	run := exec.CommandContext(ctx, shell, "-c", command)
	run.Stdout, run.Stderr = os.Stdout, os.Stderr
	if err := run.Run(); err != nil {
		log.Print(err)
	}
}
