// Command rocheck checks the shell commands that coding agents want to run.
package main

import (
	// For a faster start. Imported first, its code lies beside the runtime's, whose pages are read anyway.
	_ "github.com/rocheck/rocheck/internal/headroom"

	"context"
	"os"

	"github.com/rocheck/rocheck/internal/cli"
)

func main() {
	os.Exit(cli.Main(context.Background(), cli.Process(), os.Args[1:]))
}
