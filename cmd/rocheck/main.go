// Command rocheck checks the shell commands that coding agents want to run.
package main

// For a faster start. Imported first, its code lies beside the runtime's, whose pages are read anyway.
import _ "github.com/rocheck/rocheck/internal/headroom"

import (
	"context"
	"os"

	"github.com/rocheck/rocheck/internal/cli"
)

func main() {
	os.Exit(cli.Main(context.Background(), cli.Process(), os.Args[1:]))
}
