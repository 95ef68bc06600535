package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/text"
)

// keptOfCommand is how much of a command is held in memory. It is well past the
// analyzer's limit, so one that was cut here asks for being too long.
const keptOfCommand = 16 << 10

func checkCommand() command {
	return command{
		name:     "check",
		operands: "['COMMAND']",
		summary:  "Judge a shell command, without running it",
		details: `Prints allow if the command provably only reads inside the project, and otherwise
ask, with every reason. Without COMMAND, all of standard input is the command.
Exits 0 for allow and 1 for ask.`,
		examples: []string{
			"rocheck check 'git log --oneline | head'",
			"rocheck check --json -C src 'sort -o out data.csv'",
			`echo '{"command": "ls"}' | rocheck check --batch`,
		},
		setup: func(flags *pflag.FlagSet) action {
			c := &checker{flags: flags}
			flags.BoolVar(&c.json, "json", false, "print the verdict as one line of JSON")
			flags.BoolVar(&c.batch, "batch", false, `read JSON lines {"command": ...}, and print a JSON verdict for each`)
			flags.StringVarP(&c.dir, "directory", "C", "", "judge the command as if it started in `DIR`")
			flags.StringVar(&c.shell, "shell", "", "judge it for the shell `NAME`: bash, zsh, sh or dash; any other asks (default bash and zsh)")
			c.root = addRootFlag(flags)
			c.judge = addJudgeFlags(flags)
			flags.SetInterspersed(false)
			return c.run
		},
	}
}

type checker struct {
	flags       *pflag.FlagSet
	judge       *judgeFlags
	json, batch bool
	dir, shell  string
	root        *string
}

func (c *checker) run(ctx context.Context, sys *System, operands []string) error {
	// Flags may follow the command, but those of a command left unquoted are not ours.
	if len(operands) > 1 && (c.flags.Parse(operands[1:]) != nil || c.flags.NArg() > 0) {
		return fmt.Errorf("the command must be one argument, so put it in quotes: rocheck check %s",
			text.ShellQuote(strings.Join(operands, " ")))
	}
	if c.batch && len(operands) > 0 {
		return errors.New("--batch reads its commands from standard input, and takes no COMMAND")
	}
	req := analyzer.Request{Env: sys.Env, Profile: c.judge.profile, Shell: c.shell}
	var err error
	if req.Root, req.Dir, err = locate(*c.root, c.dir); err != nil {
		return err
	}
	if c.batch {
		warnOfTerminal(sys)
		return (&batch{sys: sys, judge: c.judge, base: req, rootIsFixed: *c.root != ""}).run(ctx)
	}
	rules, err := c.judge.load(sys, req.Root, req.Dir)
	if err != nil {
		return err
	}
	sys.warn("check", rules.Warnings...)
	if len(operands) > 0 {
		req.Command = operands[0]
	} else if req.Command, err = readCommand(sys); err != nil {
		return err
	}
	return c.print(sys, req.Command, rules.Check(ctx, req))
}

func warnOfTerminal(sys *System) {
	if isTerminal(sys.Stdin) {
		sys.warn("check", "reading standard input; end it with Ctrl-D")
	}
}

func (c *checker) print(sys *System, command string, verdict analyzer.Verdict) error {
	if !c.json {
		sys.printer().Verdict(command, verdict)
	} else if err := jsonEncoder(sys.Stdout).Encode(verdict); err != nil {
		return err
	}
	if !verdict.Allowed() {
		return errNegative
	}
	return nil
}

// readCommand returns standard input less the newline that ends it. Carriage
// returns stay, since a shell would take them for part of a word.
func readCommand(sys *System) (string, error) {
	warnOfTerminal(sys)
	data, err := io.ReadAll(io.LimitReader(text.NewReader(sys.Stdin), keptOfCommand))
	if err != nil {
		return "", fmt.Errorf("reading the command: %w", err)
	}
	command := string(data)
	if strings.Contains(command, "\r") {
		sys.warn("check", "the command has carriage returns (CRLF line endings), which a shell does not ignore: save it with LF")
	}
	if strings.HasSuffix(command, "\\\n") {
		return command, nil
	}
	return strings.TrimSuffix(command, "\n"), nil
}
