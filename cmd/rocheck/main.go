// Command rocheck checks the shell commands that coding agents want to run.
package main

import (
	"context"
	"os"

	"github.com/rocheck/rocheck/internal/cli"
	_ "github.com/rocheck/rocheck/internal/headroom" // for a faster start
)

func main() {
	os.Exit(cli.Main(context.Background(), cli.Process(), os.Args[1:]))
}
